/* The engine's options. One table drives `setoption`, the handshake and the flags. */
#pragma once

#include "game/rules.h"

typedef struct {
  Rules rules;
  guint64 skill;
  guint64 seed;
  guint64 multipv;
  guint64 threads, hash_mib, overhead_ms;
} Options;

typedef enum { OPTION_CHECK, OPTION_SPIN, OPTION_RULES } OptionType;

/* What an option bears on, so that each program offers only the flags that it heeds. */
typedef enum {
  OPTIONS_RULES = 1,
  OPTIONS_SKILL = 2,
  OPTIONS_SEED = 4,
  OPTIONS_RESOURCES = 8
} OptionGroup;

typedef struct {
  const char *name;
  OptionType type;
  OptionGroup group;
  gsize offset; /* in Options */
  const char *initial;
  guint64 min, max;
  const char *flag; /* or NULL */
  const char *help;
} Option;

/* Ends with a row that has no name. */
extern const Option option_table[];

void options_init(Options *options);

/* Ignores case, and how many blanks part the words. */
const Option *option_find(Word name, GError **error);

/* On failure the option keeps its value. */
gboolean option_set(const Option *option, Options *options, Word value, GError **error);

/* Its value as `setoption` writes it. */
char *option_get(const Option *option, const Options *options);

/* The handshake's `option` lines, with these values as the defaults. */
void options_write(const Options *options, GString *out);
