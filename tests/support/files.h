/* The files in a test's scratch folder. Names are relative to it. An error aborts the test. */
#pragma once

#include "support/shell.h"
#include "support/text.h"

char *scratch_path(const Scratch *scratch, const char *name);
gboolean scratch_has(const Scratch *scratch, const char *name);

/* The size in bytes, or 0 if there is no such file yet. */
gsize scratch_size(const Scratch *scratch, const char *name);

/* The whole file, which must exist. If it may hold NUL, scratch_size gives its length. */
char *scratch_read(const Scratch *scratch, const char *name);

/* These create or replace a file, and make the folders above it. */
void scratch_write(const Scratch *scratch, const char *name, const char *text);
void scratch_write_bytes(const Scratch *scratch, const char *name, const void *bytes, gsize size);
void scratch_link(const Scratch *scratch, const char *name, const char *target);

void scratch_make_folder(const Scratch *scratch, const char *name);

/* The names in a folder, sorted, each followed by a newline. */
char *scratch_list(const Scratch *scratch, const char *name);

/* The number of matches of a regex (see text.h), or 0 if there is no such file yet. */
guint scratch_count(const Scratch *scratch, const char *name, const char *regex);

/* Like assert_matches and assert_has_lines, for the contents of a file. */
#define assert_file(scratch, name, pattern)                                                        \
  scratch_assert(G_STRLOC, text_matches, scratch, name, pattern)
#define assert_file_has(scratch, name, pattern)                                                    \
  scratch_assert(G_STRLOC, text_has_lines, scratch, name, pattern)

void scratch_assert(const char *location, TextTest test, const Scratch *scratch, const char *name,
                    const char *pattern);
