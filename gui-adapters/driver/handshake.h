/* What an engine says of itself, and the `setoption` lines that follow from it. */
#pragma once

#include "game/rules.h"

#define HANDSHAKE_MAX_OPTIONS 1000

typedef struct {
  char *name, *value;
  gboolean optional; /* an engine that does not list it just goes without */
} Setting;

/* An array that owns its Settings. A later one replaces an earlier of the same name. */
GPtrArray *settings_new(void);
void settings_add(GPtrArray *settings, const char *name, const char *value, gboolean optional);

typedef struct {
  char *name;          /* printable, or NULL */
  GHashTable *options; /* from a name in lower case to what its line says */
} Handshake;

void handshake_init(Handshake *handshake);
void handshake_clear(Handshake *handshake);

/* Takes note of `id name` and `option` lines. */
void handshake_read_line(Handshake *handshake, const char *line);

gboolean handshake_has_option(const Handshake *handshake, const char *option);

/* An option by which the engine would play some game other than plain Nim or this one, or NULL. */
const char *handshake_find_conflicting_default(const Handshake *handshake, const Rules *rules);

/* The commands that give the engine these rules and settings. NULL if it lacks an option or a value
 * is out of its range; the error then reads on from the engine's name. */
GStrv handshake_setup_commands(const Handshake *handshake, const Rules *rules,
                               const GPtrArray *settings, GError **error);
