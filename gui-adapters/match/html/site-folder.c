#include "match/html/site-folder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static gboolean is_ours(const char *path) {
  /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
  int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0)
    return FALSE;
  char start[100 + sizeof SITE_MARK];
  gssize length = read(fd, start, sizeof start);
  close(fd);
  return length > 0 && g_strstr_len(start, length, SITE_MARK) != NULL;
}

gboolean site_folder_check(const char *folder, const char *name, GError **error) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return !g_file_test(path, G_FILE_TEST_EXISTS) || is_ours(path) ||
         input_error(error,
                     "-html would replace %s, which it did not write; move that file, or name "
                     "another folder",
                     path);
}

gboolean site_folder_write(const char *folder, const char *name, const GString *text,
                           GError **error) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return site_folder_check(folder, name, error) &&
         g_file_set_contents_full(path, text->str, (gssize)text->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

gboolean site_folder_remove_stale(const char *folder, const char *prefix, GPtrArray *current,
                                  GError **error) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
  if (listing == NULL)
    return FALSE;
  for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_str_has_prefix(name, prefix) &&
        !g_ptr_array_find_with_equal_func(current, name, g_str_equal, NULL) && is_ours(path) &&
        unlink(path) != 0) {
      int failure = errno;
      return host_error(error, "cannot remove %s: %s", path, g_strerror(failure));
    }
  }
  return TRUE;
}
