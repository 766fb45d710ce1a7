#include "match/store/folder.h"

#include "journal/journal.h"

gboolean make_folder(const char *path, GError **error) {
  return g_mkdir_with_parents(path, 0777) == 0 || file_error("make the folder", path, error);
}
