#include "driver/process/open-files.h"

#include <sys/stat.h>

/* The permissions of a link in /proc/PID/fd say how the file was opened. */
static void add_written_files(const char *pid, GPtrArray *paths) {
  g_autofree char *folder = g_build_filename("/proc", pid, "fd", NULL);
  g_autoptr(GDir) descriptors = g_dir_open(folder, 0, NULL);
  for (const char *fd; descriptors != NULL && (fd = g_dir_read_name(descriptors)) != NULL;) {
    g_autofree char *link = g_build_filename(folder, fd, NULL);
    struct stat status;
    if (lstat(link, &status) != 0 || (status.st_mode & S_IWUSR) == 0)
      continue;
    g_autofree char *path = g_file_read_link(link, NULL);
    if (path != NULL && g_path_is_absolute(path))
      g_ptr_array_add(paths, g_steal_pointer(&path));
  }
}

static void add_children(const char *pid, GPtrArray *pids) {
  g_autofree char *folder = g_build_filename("/proc", pid, "task", NULL);
  g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
  for (const char *thread; threads != NULL && (thread = g_dir_read_name(threads)) != NULL;) {
    g_autofree char *file = g_build_filename(folder, thread, "children", NULL), *text = NULL;
    if (!g_file_get_contents(file, &text, NULL, NULL))
      continue;
    g_auto(GStrv) children = g_strsplit(g_strstrip(text), " ", -1);
    for (GStrv child = children; *child != NULL; child++)
      g_ptr_array_add(pids, g_strdup(*child));
  }
}

GPtrArray *open_files_of_descendants(void) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) pids = g_ptr_array_new_with_free_func(g_free);
  add_children("self", pids);
  for (guint i = 0; i < pids->len; i++) {
    add_written_files(pids->pdata[i], paths);
    add_children(pids->pdata[i], pids);
  }
  return paths;
}
