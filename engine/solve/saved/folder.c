#include "solve/saved/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Another process holds a lock only while it writes one file, unless it has been suspended. */
#define LOCK_TRIES 200
#define LOCK_PAUSE (10 * G_TIME_SPAN_MILLISECOND)

char *folder_path_of(const Folder *folder, TableId id, guint name) {
  g_autoptr(GString) file = g_string_new(folder->game.file_stem);
  g_string_append_printf(file, "-%s", table_kind_name(id.kind));
  if (id.kind == TABLE_VALUES)
    g_string_append_printf(file, "-%" G_GUINT64_FORMAT, id.first_heap);
  if (name > 0)
    g_string_append_printf(file, ".%u", name + 1);
  g_string_append(file, ".table");
  return g_build_filename(folder->path, file->str, NULL);
}

static gboolean system_error(GError **error) {
  return host_error(error, "%s", g_strerror(errno));
}

/* Whether the path still names the open file, which has no other name. */
static gboolean is_still_at(int fd, const char *path) {
  struct stat opened, named;
  return fstat(fd, &opened) == 0 && lstat(path, &named) == 0 && opened.st_dev == named.st_dev &&
         opened.st_ino == named.st_ino && opened.st_nlink == 1;
}

/* Opens and locks the draft, the file in which a table is written before it gets its name. The lock
 * gives the right to replace that table. It ends with the process, so the draft of one that was
 * killed is simply used again. Returns -1 on failure. */
static int lock_draft(const char *path, GError **error) {
  for (guint i = 0; i < LOCK_TRIES; i++) {
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    gboolean is_locked = fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0;
    /* The last holder may have renamed or removed the file since we opened it. */
    if (is_locked && is_still_at(fd, path))
      return fd;
    gboolean has_failed = !is_locked && (fd < 0 || errno != EWOULDBLOCK);
    if (has_failed && (errno == EISDIR || errno == ELOOP || errno == ENXIO))
      (void)host_error(error, "%s is in the way, and is not a regular file", path);
    else if (has_failed)
      system_error(error);
    if (fd >= 0)
      close(fd);
    if (has_failed)
      return -1;
    g_usleep(LOCK_PAUSE);
  }
  (void)host_error(error, "another process keeps %s locked", path);
  return -1;
}

/* Returns the path of a file that holds the table with at least this reach, and passes every check.
 * Returns NULL if there is none. */
static char *find_good_file(const Folder *folder, TableId id, guint64 min_reach) {
  for (guint name = 0; name < MAX_FILE_NAMES; name++) {
    g_autofree char *path = folder_path_of(folder, id, name);
    g_autoptr(TableReader) reader = table_reader_open(path, &folder->game, id, G_MAXSSIZE, NULL);
    if (reader == NULL || table_reader_reach(reader) < min_reach)
      continue;
    g_auto(Table) table = {0};
    while (table_reader_step(reader, &table, NULL) > 0)
      continue;
    if (table.reach > 0)
      return g_steal_pointer(&path);
  }
  return NULL;
}

/* Returns NULL if files have taken all the table's names. */
static char *find_free_path(const Folder *folder, TableId id) {
  for (guint name = 0; name < MAX_FILE_NAMES; name++) {
    g_autofree char *path = folder_path_of(folder, id, name);
    struct stat status;
    if (lstat(path, &status) != 0 && errno == ENOENT)
      return g_steal_pointer(&path);
  }
  return NULL;
}

static gboolean has_one_as_good(const Folder *folder, const Table *table) {
  /* There is only one period, whatever its proof rested on. */
  g_autofree char *path =
      find_good_file(folder, table->id, table->id.kind == TABLE_PERIOD ? 0 : table->reach);
  return path != NULL;
}

/* Writes the draft, which must be locked, and makes it the table's file. */
static gboolean replace(const Folder *folder, const Table *table, int fd, const char *draft,
                        GError **error) {
  g_autofree char *path = find_good_file(folder, table->id, 0);
  if (path == NULL)
    path = find_free_path(folder, table->id);
  if (path == NULL)
    return input_error(error, "files that cannot be used have taken all the names of a table");
  /* Without the sync, a power cut could leave the new name on a file that is not yet written. */
  return (ftruncate(fd, 0) == 0 && table_write(fd, &folder->game, table) && fsync(fd) == 0 &&
          rename(draft, path) == 0) ||
         system_error(error);
}

gboolean folder_save(const Folder *folder, const Table *table, GError **error) {
  if (has_one_as_good(folder, table))
    return TRUE;
  if (g_mkdir_with_parents(folder->path, 0777) != 0)
    return system_error(error);
  g_autofree char *first_path = folder_path_of(folder, table->id, 0);
  g_autofree char *draft = g_strconcat(first_path, ".draft", NULL);
  int fd = lock_draft(draft, error);
  if (fd < 0)
    return FALSE;
  /* Another process may have saved it while we waited. */
  gboolean is_needless = has_one_as_good(folder, table);
  gboolean is_renamed = !is_needless && replace(folder, table, fd, draft, error);
  if (!is_renamed)
    unlink(draft);
  close(fd);
  return is_needless || is_renamed;
}
