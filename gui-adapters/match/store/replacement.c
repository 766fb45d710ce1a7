#include "match/store/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "io/diagnostic.h"

#define BLOCK_BYTES 16384

void replacement_init(Replacement *replacement, Journal *journal) {
  const char *path = journal->path;
  /* If FILE is a symbolic link, it is the file behind it that must be replaced. */
  char *target = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;
  if (target != NULL)
    path = target;
  *replacement = (Replacement){.list_path = g_strconcat(path, ".replaying", NULL),
                               .paths = {g_strdup(path), g_strconcat(path, ".replaced", NULL)}};
  replacement->journal = journal;
  for (Destination i = 0; i < N_DESTINATIONS; i++)
    replacement->next_paths[i] = g_strconcat(replacement->paths[i], ".next", NULL);
  free(target);
}

void replacement_clear(Replacement *replacement) {
  for (Destination i = 0; i < N_DESTINATIONS; i++) {
    if (replacement->streams[i] != NULL)
      (void)fclose(replacement->streams[i]);
    g_free(replacement->paths[i]);
    g_free(replacement->next_paths[i]);
  }
  g_free(replacement->list_path);
}

/* Puts the making, renaming or removal of a file on the disk, where the file system can. */
static void sync_folder_of(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  int fd = open(folder, O_RDONLY | O_CLOEXEC);
  if (fd >= 0) {
    (void)fsync(fd);
    close(fd);
  }
}

static gboolean put_in_place(const Replacement *replacement, Destination which, GError **error) {
  if (rename(replacement->next_paths[which], replacement->paths[which]) != 0)
    return file_error("replace", replacement->paths[which], error);
  sync_folder_of(replacement->paths[which]);
  return TRUE;
}

static gboolean remove_file(const char *path, GError **error) {
  if (unlink(path) != 0)
    return file_error("remove", path, error);
  sync_folder_of(path);
  return TRUE;
}

gsize replacement_parse_list(const char *list, gboolean *replayed, guint n_entrants) {
  const char *line = list;
  for (const char *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
    guint64 place;
    if (word_to_number((Word){line, (gsize)(end - line)}, &place) && place - 1 < n_entrants)
      replayed[place - 1] = TRUE;
  }
  return (gsize)(line - list);
}

gboolean replacement_recover(Replacement *replacement, gboolean *replayed, guint n_entrants,
                             GError **error) {
  if (!g_file_test(replacement->list_path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_autofree char *list = NULL;
  gsize length;
  if (!g_file_get_contents(replacement->list_path, &list, &length, error))
    return FALSE;
  gsize whole_length = replacement_parse_list(list, replayed, n_entrants);
  if (whole_length == 0)
    return remove_file(replacement->list_path, error);
  /* The list will be appended to, and a torn "1" must not turn a later "2" into "12". */
  if (whole_length < length && truncate(replacement->list_path, (off_t)whole_length) != 0)
    return file_error("write", replacement->list_path, error);
  print_note("%s: finishing a -replay that was interrupted", replacement->paths[GAMES_KEPT]);
  return g_file_test(replacement->next_paths[GAMES_KEPT], G_FILE_TEST_EXISTS) ||
         !g_file_test(replacement->next_paths[GAMES_REPLACED], G_FILE_TEST_EXISTS) ||
         put_in_place(replacement, GAMES_REPLACED, error);
}

static gboolean sync_stream(FILE *stream, const char *path, GError **error) {
  return (fflush(stream) == 0 && !ferror(stream) && fsync(fileno(stream)) == 0) ||
         file_error("write", path, error);
}

/* It appends, so that a list which an earlier run left is never lost. */
static gboolean write_list(const char *path, const gboolean *replayed, guint n_entrants,
                           GError **error) {
  FILE *stream = fopen(path, "ae");
  if (stream == NULL)
    return file_error("open", path, error);
  for (guint i = 0; i < n_entrants; i++)
    if (replayed[i])
      (void)fprintf(stream, "%u\n", i + 1);
  gboolean ok = sync_stream(stream, path, error);
  (void)fclose(stream);
  sync_folder_of(path);
  return ok;
}

/* The new file gets the permissions of FILE. */
static gboolean open_next(Replacement *replacement, Destination which, GError **error) {
  const char *path = replacement->next_paths[which];
  struct stat status;
  int fd = open(path, O_RDWR | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (fd < 0)
    return file_error("open", path, error);
  if (fstat(replacement->journal->fd, &status) == 0) {
    G_GNUC_UNUSED int ignored = fchown(fd, (uid_t)-1, status.st_gid);
    (void)fchmod(fd, status.st_mode & 0777);
  }
  replacement->streams[which] = fdopen(fd, "a");
  if (replacement->streams[which] == NULL) {
    close(fd);
    return file_error("open", path, error);
  }
  sync_folder_of(path);
  return TRUE;
}

static gboolean copy_earlier_replaced_games(Replacement *replacement, GError **error) {
  const char *path = replacement->paths[GAMES_REPLACED];
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return errno == ENOENT || file_error("read", path, error);
  char block[BLOCK_BYTES];
  gssize length;
  while ((length = read(fd, block, sizeof block)) > 0)
    (void)fwrite(block, 1, (gsize)length, replacement->streams[GAMES_REPLACED]);
  gboolean ok = length == 0 || file_error("read", path, error);
  close(fd);
  return ok;
}

gboolean replacement_begin(Replacement *replacement, const gboolean *replayed, guint n_entrants,
                           GError **error) {
  /* Without a list, such a file is not ours to overwrite. */
  if (!g_file_test(replacement->list_path, G_FILE_TEST_EXISTS))
    for (Destination i = 0; i < N_DESTINATIONS; i++)
      if (g_file_test(replacement->next_paths[i], G_FILE_TEST_EXISTS))
        return input_error(error, "-replay needs the name %s; move that file away",
                           replacement->next_paths[i]);
  return write_list(replacement->list_path, replayed, n_entrants, error) &&
         open_next(replacement, GAMES_KEPT, error) &&
         open_next(replacement, GAMES_REPLACED, error) &&
         copy_earlier_replaced_games(replacement, error);
}

/* Copies the game that has begun, which ends at the offset `end`. A failure to write shows later,
 * in sync_stream. */
static gboolean copy_game(Replacement *replacement, guint64 end, GError **error) {
  gsize length = end - replacement->offset;
  g_autoptr(GString) text = g_string_set_size(g_string_new(NULL), length);
  if (!journal_read_at(replacement->journal, replacement->offset, text->str, length, error))
    return FALSE;
  if (replacement->destination == GAMES_REPLACED && !g_str_has_suffix(text->str, "\n"))
    text_append(text, "\n\n");
  (void)fwrite(text->str, 1, text->len, replacement->streams[replacement->destination]);
  return TRUE;
}

gboolean replacement_add_game(Replacement *replacement, guint64 offset, Destination destination,
                              GError **error) {
  if (!copy_game(replacement, offset, error))
    return FALSE;
  replacement->offset = offset;
  replacement->destination = destination;
  replacement->n_replaced += destination == GAMES_REPLACED;
  return TRUE;
}

gboolean replacement_finish(Replacement *replacement, GError **error) {
  const char *path = replacement->paths[GAMES_KEPT];
  if (!copy_game(replacement, journal_size(replacement->journal), error))
    return FALSE;
  for (Destination i = 0; i < N_DESTINATIONS; i++)
    if (!sync_stream(replacement->streams[i], replacement->next_paths[i], error))
      return FALSE;
  int fd = fcntl(fileno(replacement->streams[GAMES_KEPT]), F_DUPFD_CLOEXEC, 0);
  if (fd < 0)
    return file_error("open", path, error);
  int old_fd = journal_switch_to(replacement->journal, fd);
  gboolean is_in_place = put_in_place(replacement, GAMES_KEPT, error);
  close(old_fd);
  if (!is_in_place)
    return FALSE;
  gboolean ok = replacement->n_replaced > 0
                    ? put_in_place(replacement, GAMES_REPLACED, error)
                    : remove_file(replacement->next_paths[GAMES_REPLACED], error);
  if (ok && replacement->n_replaced > 0)
    print_note("moved %" G_GUINT64_FORMAT " games to %s", replacement->n_replaced,
               replacement->paths[GAMES_REPLACED]);
  return ok && remove_file(replacement->list_path, error);
}
