#include "match/store/folder.h"

#include <errno.h>

gboolean make_folder(const char *path, GError **error) {
  return g_mkdir_with_parents(path, 0777) == 0 || file_error("make the folder", path, error);
}

gboolean file_error(const char *verb, const char *path, GError **error) {
  int errno_value = errno;
  return bouton_error(error, bouton_error_from_errno(errno_value), "cannot %s %s: %s", verb, path,
                      g_strerror(errno_value));
}
