#include "pages/shell-syntax.h"

/* An & that starts a background job, unlike those in &&, 2>&1, &>file and |&. */
#define BACKGROUND "(?<![&<>|])&(?![&>])"

/* Returns `script` without the text that the shell takes literally: escaped characters, comments,
 * and quoted strings. A string in double quotes stays if it holds a command substitution. */
static char *without_literal_text(const char *script) {
  g_autoptr(GRegex) literal = g_regex_new("\\\\.|'[^']*'|(?<!\\S)#[^\\n]*"
                                          "|\"(?:\\\\.|\\$(?!\\()|[^\"\\\\$`])*\""
                                          "|(\"(?:\\\\.|[^\"\\\\])*\")",
                                          G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  return g_strstrip(g_regex_replace(literal, script, -1, 0, "\\1", 0, NULL));
}

static gboolean contains(const char *code, const char *pattern) {
  return g_regex_match_simple(pattern, code, G_REGEX_DOTALL | G_REGEX_RAW, 0);
}

const char *shell_syntax_find_hidden_failure(const char *script) {
  g_autofree char *code = without_literal_text(script);
  /* A plain list `a && b` is safe, because the status of a failed `a` is that of the whole. */
  if (contains(code, "&&") && contains(code, "[;(`\\n]|" BACKGROUND))
    return "a failure before && would go unnoticed here; use ; which stops at a failure too";
  if (contains(code, "(^|[;({\\n]|\\b(do|then|else))\\s*!\\s"))
    return "a failure after ! would go unnoticed; use 'exits 1 COMMAND'";
  if (contains(code, BACKGROUND "(?!((?!" BACKGROUND ").)*\\bwait \\$!)"))
    return "a background job could fail unnoticed; follow each with 'wait $!'";
  return NULL;
}

gboolean shell_syntax_is_one_pipeline(const char *script) {
  g_autofree char *code = without_literal_text(script);
  return !contains(code, "[;\\n]|&&|\\|\\||" BACKGROUND);
}
