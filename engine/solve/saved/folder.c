#include "solve/saved/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A draft is the file in which a table is written before it gets its name. */
#define DRAFT_PREFIX ".bouton-draft-"
#define STALE_DRAFT_SECONDS 3600
/* Another process holds the lock only while it renames one file, unless it has been suspended. */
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

/* Whether the file holds the table with at least this reach, and passes every check. */
static gboolean is_good_file(const Folder *folder, const char *path, TableId id,
                             guint64 min_reach) {
  g_autoptr(TableReader) reader = table_reader_open(path, &folder->game, id, G_MAXSSIZE, NULL);
  if (reader == NULL || table_reader_reach(reader) < min_reach)
    return FALSE;
  g_auto(Table) table = {0};
  while (table_reader_step(reader, &table, NULL) > 0)
    continue;
  return table.reach > 0;
}

static gboolean has_one_as_good(const Folder *folder, const Table *table) {
  /* There is only one period, whatever its proof rested on. */
  guint64 min_reach = table->id.kind == TABLE_PERIOD ? 0 : table->reach;
  for (guint name = 0; name < MAX_FILE_NAMES; name++) {
    g_autofree char *path = folder_path_of(folder, table->id, name);
    if (is_good_file(folder, path, table->id, min_reach))
      return TRUE;
  }
  return FALSE;
}

/* Renames the draft to the first of the table's names that is free, or holds a good file. */
static gboolean give_name(const Folder *folder, TableId id, const char *draft, GError **error) {
  for (guint name = 0; name < MAX_FILE_NAMES; name++) {
    g_autofree char *path = folder_path_of(folder, id, name);
    struct stat status;
    if (lstat(path, &status) == 0 && !is_good_file(folder, path, id, 0))
      continue;
    if (rename(draft, path) == 0)
      return TRUE;
    /* In a folder with the sticky bit, another user's file cannot be replaced. */
    if (errno != EPERM && errno != EACCES)
      return system_error(error);
  }
  return input_error(error, "files that cannot be replaced have taken all the names of a table");
}

/* Returns the folder's descriptor, or -1, and holds its lock if that can be had soon. The lock
 * keeps two processes that save at the same moment from leaving the shorter table. Either table is
 * right, so saving goes on without it. */
static int try_lock_folder(const Folder *folder) {
  int fd = open(folder->path, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
  for (guint i = 0; i < LOCK_TRIES && flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       i++)
    g_usleep(LOCK_PAUSE);
  return fd;
}

/* Makes the draft the table's file, unless another process has saved one as good meanwhile. */
static gboolean publish(const Folder *folder, const Table *table, const char *draft,
                        GError **error) {
  int lock = try_lock_folder(folder);
  gboolean is_saved = has_one_as_good(folder, table) || give_name(folder, table->id, draft, error);
  if (lock >= 0)
    close(lock);
  return is_saved;
}

gboolean folder_save(const Folder *folder, const Table *table, GError **error) {
  if (has_one_as_good(folder, table))
    return TRUE;
  if (g_mkdir_with_parents(folder->path, 0777) != 0)
    return system_error(error);
  g_autofree char *draft = g_build_filename(folder->path, DRAFT_PREFIX "XXXXXX", NULL);
  int fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
  if (fd < 0)
    return system_error(error);
  /* Without the sync, a power cut could leave the new name on a file that is not yet written. */
  gboolean is_written =
      (table_write(fd, &folder->game, table) && fsync(fd) == 0) || system_error(error);
  close(fd);
  gboolean is_saved = is_written && publish(folder, table, draft, error);
  unlink(draft);
  return is_saved;
}

void folder_remove_stale_drafts(const Folder *folder) {
  g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
    if (!g_str_has_prefix(name, DRAFT_PREFIX))
      continue;
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    struct stat status;
    if (lstat(path, &status) == 0 && time(NULL) - status.st_mtime > STALE_DRAFT_SECONDS)
      unlink(path);
  }
}
