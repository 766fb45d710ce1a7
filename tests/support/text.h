/* Checking and searching what a program printed or stored.
 *
 * A pattern is the expected text itself, as in the manual's examples: three dots within a line
 * stand for any text on that line, and a line of three dots stands for any number of lines.
 * A regex is a GRegex in which ^ and $ match at each line. */
#pragma once

#include <glib.h>

/* Whether the pattern describes the whole text, including its last newline. */
gboolean text_matches(const char *text, const char *pattern);

/* Whether the pattern describes some whole, consecutive lines. Its last newline is optional. */
gboolean text_has_lines(const char *text, const char *pattern);

/* The number of matches of a regex. */
guint text_count(const char *text, const char *regex);

/* Every match of a regex, or its first group if it has one, each followed by a newline. */
char *text_find_all(const char *text, const char *regex);

/* The lines in byte order. If `unique`, each comes only once. */
char *text_sort_lines(const char *text, gboolean unique);

/* Prints a text under a title on standard error, leaving out the middle of a long one. */
void text_show(const char *title, const char *text);

/* These abort like g_assert, after showing the text and the pattern. */
#define assert_matches(text, pattern) text_assert(G_STRLOC, text_matches, text, pattern)
#define assert_has_lines(text, pattern) text_assert(G_STRLOC, text_has_lines, text, pattern)

typedef gboolean (*TextTest)(const char *text, const char *pattern);
void text_assert(const char *location, TextTest test, const char *text, const char *pattern);

/* Aborts the test program with a one-line reason. `location` is the caller's G_STRLOC. */
G_NORETURN void fail_at(const char *location, const char *format, ...) G_GNUC_PRINTF(2, 3);
