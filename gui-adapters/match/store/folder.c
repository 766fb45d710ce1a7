#include "match/store/folder.h"

#include <errno.h>

gboolean make_folder(const char *path, GError **error) {
  if (g_mkdir_with_parents(path, 0777) == 0)
    return TRUE;
  int errno_value = errno;
  return bouton_error(error, bouton_error_from_errno(errno_value), "cannot make the folder %s: %s",
                      path, g_strerror(errno_value));
}
