/* What the command lines of all our programs share: the options' flags, --help, --version, and how
 * errors are told. */
#pragma once

#include "io/diagnostic.h"
#include "options/options.h"

typedef struct {
  const char *name;      /* as typed: "bouton solve" */
  const char *arguments; /* for the usage line */
  const char *summary;
  const char *examples;
  OptionGroup option_groups; /* which of the options have a flag */
  /* Values should be G_OPTION_ARG_FILENAME: GLib's other types depend on the locale or read 010
   * as 8. */
  const GOptionEntry *entries;
  gboolean stop_at_argument; /* all from the first argument on is left as it is */
} Usage;

/* Parses into `options`, and leaves the other arguments in `arguments`, to free with g_strfreev.
 * FALSE means that the program should exit with `status`, its help or error printed. */
gboolean flags_parse(const Usage *usage, char **argv, Options *options, GStrv *arguments,
                     int *status);

/* Reads a flag's value, unless that is NULL. */
gboolean flags_read_number(const char *value, const char *flag, guint64 min, guint64 max,
                           guint64 *number, GError **error);
