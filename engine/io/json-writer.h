/* Writes JSON into a GString, and takes care of commas, quotes and escapes.
 *
 * Inside an object, call json_write_key before each value, or write both with json_add_*. */
#pragma once

#include "base/uint128.h"
#include "base/word.h"

/* Start from {.out = text}. The writer borrows the string, and needs no clean-up. */
typedef struct {
  GString *out;
  gboolean is_indented; /* For people to read: each member gets a line. Otherwise it is compact. */
  guint depth;
  gboolean follows_key;
  gboolean needs_comma; /* A value has just ended, so the next key or value follows a comma. */
} JsonWriter;

void json_begin_object(JsonWriter *json);
void json_end_object(JsonWriter *json);
void json_begin_array(JsonWriter *json);
void json_end_array(JsonWriter *json);

void json_write_key(JsonWriter *json, const char *key);

void json_write_null(JsonWriter *json);
void json_write_boolean(JsonWriter *json, gboolean value);

/* The text must be valid UTF-8. */
void json_write_word(JsonWriter *json, Word text);
void json_write_string(JsonWriter *json, const char *text);

/* A number from 2^53 up is written as a string, because most readers would round it. */
void json_write_number(JsonWriter *json, guint64 number);
void json_write_uint128(JsonWriter *json, UInt128 number);

/* Writes 15 significant digits, or null if the number is not finite. */
void json_write_double(JsonWriter *json, double number);

/* Each of these writes a member of an object: the key, and the value as above. A NULL text is
 * written as null. */
void json_add_string(JsonWriter *json, const char *key, const char *text);
void json_add_boolean(JsonWriter *json, const char *key, gboolean value);
void json_add_number(JsonWriter *json, const char *key, guint64 number);
void json_add_double(JsonWriter *json, const char *key, double number);
void json_add_null(JsonWriter *json, const char *key);

/* Each of these writes a key and begins its value, which the caller must end. */
void json_add_object(JsonWriter *json, const char *key);
void json_add_array(JsonWriter *json, const char *key);
