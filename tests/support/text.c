#include "support/text.h"

#include <stdlib.h>

#define SHOWN_AT_EACH_END 3000 /* bytes */

static GRegex *compile(const char *regex) {
  g_autoptr(GError) error = NULL;
  GRegex *compiled = g_regex_new(regex, G_REGEX_RAW | G_REGEX_MULTILINE, 0, &error);
  g_assert_no_error(error);
  return compiled;
}

static gboolean has_pattern(const char *text, const char *start, const char *pattern,
                            const char *end) {
  g_autofree char *escaped = g_regex_escape_string(pattern, -1);
  g_autoptr(GString) regex = g_string_new(escaped);
  /* With a newline before both pattern and text, the first line is like any other. */
  g_string_prepend_c(regex, '\n');
  g_string_replace(regex, "\n\\.\\.\\.\n", "\n(?:[^\n]*\n)*?", 0);
  g_string_replace(regex, "\\.\\.\\.", "[^\n]*", 0);
  g_string_prepend(regex, start);
  g_string_append(regex, end);
  g_autoptr(GRegex) compiled = compile(regex->str);
  g_autofree char *subject = g_strconcat("\n", text, NULL);
  return g_regex_match(compiled, subject, 0, NULL);
}

gboolean text_matches(const char *text, const char *pattern) {
  return has_pattern(text, "\\A", pattern, "\\z");
}

gboolean text_has_lines(const char *text, const char *pattern) {
  g_assert_cmpstr(pattern, !=, "");
  return has_pattern(text, "", pattern, g_str_has_suffix(pattern, "\n") ? "" : "(?:\n|\\z)");
}

/* Returns the number of matches, and appends them to `found` unless that is NULL. */
static guint search(const char *text, const char *regex, GString *found) {
  g_autoptr(GRegex) compiled = compile(regex);
  int group = MIN(g_regex_get_capture_count(compiled), 1);
  g_autoptr(GMatchInfo) match = NULL;
  g_autoptr(GError) error = NULL;
  guint count = 0;
  g_regex_match_full(compiled, text, -1, 0, 0, &match, &error);
  for (; error == NULL && g_match_info_matches(match); g_match_info_next(match, &error)) {
    count++;
    if (found != NULL) {
      g_autofree char *part = g_match_info_fetch(match, group);
      g_string_append_printf(found, "%s\n", part);
    }
  }
  g_assert_no_error(error);
  return count;
}

guint text_count(const char *text, const char *regex) {
  return search(text, regex, NULL);
}

char *text_find_all(const char *text, const char *regex) {
  GString *found = g_string_new(NULL);
  search(text, regex, found);
  return g_string_free(found, FALSE);
}

static int compare_lines(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *text_sort_lines(const char *text, gboolean unique) {
  g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
  guint count = g_strv_length(lines) - (g_str_has_suffix(text, "\n") ? 1 : 0);
  qsort(lines, count, sizeof *lines, compare_lines);
  GString *sorted = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    if (!unique || i == 0 || !g_str_equal(lines[i], lines[i - 1]))
      g_string_append_printf(sorted, "%s\n", lines[i]);
  }
  return g_string_free(sorted, FALSE);
}

void text_show(const char *title, const char *text) {
  gsize length = strlen(text);
  g_printerr("--- %s\n", title);
  if (length > 2 * SHOWN_AT_EACH_END) {
    g_printerr("%.*s\n[the middle is left out]\n", SHOWN_AT_EACH_END, text);
    text += length - SHOWN_AT_EACH_END;
  }
  g_printerr("%s%s", text, length == 0 || g_str_has_suffix(text, "\n") ? "" : "\n");
}

void text_assert(const char *location, TextTest test, const char *text, const char *pattern) {
  if (test(text, pattern))
    return;
  text_show("expected", pattern);
  text_show("got", text);
  fail_at(location, "the text is not as expected");
}

void fail_at(const char *location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_error("%s: %s", location, reason);
}
