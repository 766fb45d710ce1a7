/* Writes compact JSON into a GString, and takes care of commas, quotes and escapes. The engine
 * links GLib alone, so it cannot use JSON-GLib.
 *
 * Inside an object, call json_write_key before each value. */
#pragma once

#include "base/uint128.h"
#include "base/word.h"

/* Start from {.out = text}. The writer borrows the string, and needs no clean-up. */
typedef struct {
  GString *out;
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
