/* Bash reports most failures to strict.bash, but not those before `&&`, after `!` or in the
 * background. These functions find such syntax, so that a page which uses it can be refused. They
 * do not parse the shell's language, and refuse what they are unsure of. */
#pragma once

#include <glib.h>

/* Returns a constant message if a failure in `script` could go unnoticed, and otherwise NULL. */
const char *shell_syntax_find_hidden_failure(const char *script);

/* Whether `script` is one command or one pipeline, and not a list of them. */
gboolean shell_syntax_is_one_pipeline(const char *script);
