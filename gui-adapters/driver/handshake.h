/* Reads what an engine says about itself in the handshake, and works out the `setoption` commands
 * that it needs. */
#pragma once

#include "game/rules.h"

#define HANDSHAKE_MAX_OPTIONS 1000

/* A value that the user wants for one of the engine's options. */
typedef struct {
  char *name;
  char *value;       /* NULL presses a button. */
  gboolean optional; /* If the engine lacks the option, skip it instead of failing. */
} Setting;

/* Returns an empty array that owns the Settings put in it. */
GPtrArray *settings_new(void);

/* Adds a copy of a setting, in place of any earlier one with the same name. */
void settings_add(GPtrArray *settings, const char *name, const char *value, gboolean optional);

typedef struct {
  char *name;          /* From `id name`, made safe to print, or NULL. */
  gboolean has_author; /* It sent `id author` with some text. */
  GHashTable *options; /* The `option` lines, by the option's name in lower case. */
} Handshake;

void handshake_init(Handshake *handshake);
void handshake_clear(Handshake *handshake);

/* Records an `id name`, `id author` or `option` line, and ignores any other. */
void handshake_read_line(Handshake *handshake, const char *line);

gboolean handshake_has_option(const Handshake *handshake, const char *option);

/* Looks for a rules option whose default in this engine is neither that of plain Nim nor what
 * `rules` asks for, as when its command has --misere and the match does not. Returns the option's
 * name, or NULL. */
const char *handshake_find_conflicting_default(const Handshake *handshake, const Rules *rules);

/* Returns the `setoption` commands that give the engine these rules and settings, to free with
 * g_strfreev. Returns NULL if it lacks an option or a value is out of range. The error message is
 * then a predicate, such as "does not list the option 'Misere'". */
GStrv handshake_setup_commands(const Handshake *handshake, const Rules *rules,
                               gboolean are_rules_optional, const GPtrArray *settings,
                               GError **error);
