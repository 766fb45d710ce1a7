/* Command-line parsing that our programs share: the flags that set engine options, --help and
 * --version, and the reporting of usage errors. */
#pragma once

#include "io/diagnostic.h"
#include "options/options.h"

/* Replaces what --help says about the flag of an engine option. */
typedef struct {
  const char *flag; /* Without its dashes. */
  const char *help; /* NULL leaves the flag out of --help, but it is still accepted. */
} FlagHelp;

/* Describes the command line of one program or subcommand. */
typedef struct {
  const char *name;          /* The command as the user types it, such as "bouton solve". */
  const char *arguments;     /* What follows the flags in the usage line. */
  const char *summary;       /* The text that --help prints above the flags. */
  const char *examples;      /* The text that --help prints below them. */
  OptionGroup option_groups; /* The groups of options that get a flag, joined with |. */
  const FlagHelp *flag_help; /* NULL, or a list that ends with a NULL flag. */
  /* The program's own flags. One that takes a value should be G_OPTION_ARG_FILENAME, because GLib's
   * other types depend on the locale or read 010 as 8. */
  const GOptionEntry *entries;
  gboolean stop_at_argument; /* Nothing after the first argument is parsed as a flag. */
} Usage;

/* Parses `argv`, and sets the program's name for later messages. The flags of engine options go
 * into `options`, which must be initialized. What is not a flag goes into `arguments`, which the
 * caller frees with g_strfreev.
 *
 * Returns FALSE after printing the help, the version or an error. The program should then exit with
 * `status`, and `arguments` is not set. */
gboolean flags_parse(const Usage *usage, char **argv, Options *options, GStrv *arguments,
                     int *status);

/* Parses the value of `flag` as a whole number from `min` to `max`. A NULL value means that the
 * flag was not given: that succeeds, and leaves `number` unchanged. */
gboolean flags_parse_number(const char *value, const char *flag, guint64 min, guint64 max,
                            guint64 *number, GError **error);
