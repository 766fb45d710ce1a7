#include "support/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

char *scratch_path(const Scratch *scratch, const char *name) {
  return g_build_filename(scratch, name, NULL);
}

gboolean scratch_has(const Scratch *scratch, const char *name) {
  g_autofree char *path = scratch_path(scratch, name);
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

gsize scratch_size(const Scratch *scratch, const char *name) {
  g_autofree char *path = scratch_path(scratch, name);
  GStatBuf status;
  return g_stat(path, &status) == 0 ? (gsize)status.st_size : 0;
}

char *scratch_read(const Scratch *scratch, const char *name) {
  g_autofree char *path = scratch_path(scratch, name);
  g_autoptr(GError) error = NULL;
  char *text = NULL;
  g_file_get_contents(path, &text, NULL, &error);
  g_assert_no_error(error);
  return text;
}

void scratch_make_folder(const Scratch *scratch, const char *name) {
  g_autofree char *path = scratch_path(scratch, name);
  g_assert_no_errno(g_mkdir_with_parents(path, 0777));
}

/* Returns a path at which a new file can be made. */
static char *prepare_path(const Scratch *scratch, const char *name) {
  g_autofree char *parent = g_path_get_dirname(name);
  scratch_make_folder(scratch, parent);
  char *path = scratch_path(scratch, name);
  g_assert_true(g_unlink(path) == 0 || errno == ENOENT);
  return path;
}

void scratch_write_bytes(const Scratch *scratch, const char *name, const void *bytes, gsize size) {
  g_autofree char *path = prepare_path(scratch, name);
  g_autoptr(GError) error = NULL;
  g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, &error);
  g_assert_no_error(error);
}

void scratch_write(const Scratch *scratch, const char *name, const char *text) {
  scratch_write_bytes(scratch, name, text, strlen(text));
}

void scratch_link(const Scratch *scratch, const char *name, const char *target) {
  g_autofree char *path = prepare_path(scratch, name);
  g_assert_no_errno(symlink(target, path));
}

char *scratch_list(const Scratch *scratch, const char *name) {
  g_autofree char *path = scratch_path(scratch, name);
  g_autoptr(GError) error = NULL;
  g_autoptr(GDir) folder = g_dir_open(path, 0, &error);
  g_assert_no_error(error);
  g_autoptr(GString) names = g_string_new(NULL);
  for (const char *entry; (entry = g_dir_read_name(folder)) != NULL;)
    g_string_append_printf(names, "%s\n", entry);
  return text_sort_lines(names->str, FALSE);
}

guint scratch_count(const Scratch *scratch, const char *name, const char *regex) {
  if (!scratch_has(scratch, name))
    return 0;
  g_autofree char *text = scratch_read(scratch, name);
  return text_count(text, regex);
}

void scratch_assert(const char *location, TextTest test, const Scratch *scratch, const char *name,
                    const char *pattern) {
  if (!scratch_has(scratch, name))
    fail_at(location, "there is no file '%s'", name);
  g_autofree char *text = scratch_read(scratch, name);
  text_assert(location, test, text, pattern);
}
