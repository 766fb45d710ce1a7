#include "match/store/pgn-file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/diagnostic.h"
#include "io/text-file.h"

#define GAME_START "[Event \""

static void write_share(guint64 part, guint64 whole, GString *out) {
  text_clear(out);
  if (whole == 0)
    return;
  text_append_number(out, part);
  g_string_append_c(out, '/');
  text_append_number(out, whole);
}

void pgn_file_label(const Plan *plan, const Fixture *fixture, Record *record) {
  const Config *config = plan->config;
  g_autofree char *event = text_printable(word_of(config->event), 200);
  g_string_assign(record->tags[TAG_EVENT], event);
  g_string_assign(record->tags[TAG_SITE], RECORD_SITE);
  text_append_number(text_clear(record->tags[TAG_ROUND]), fixture->round);
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    const Entrant *entrant = config->entrants->pdata[fixture->players[side]];
    g_string_assign(record->tags[side == SIDE_P1 ? TAG_WHITE : TAG_BLACK], entrant->name);
  }
  g_string_assign(record->tags[TAG_TOURNAMENT], plan->identity);
  text_append_number(text_clear(record->tags[TAG_ROUNDS]), config->rounds);
  write_share(fixture->number + 1, plan_total(plan), record->tags[TAG_GAME]);
  write_share(config->shard, config->n_shards, record->tags[TAG_SHARD]);
}

typedef struct {
  PgnFile *pgn_file;
  const Plan *plan;
  Loader *loader;
  gboolean at_end;
  gint64 torn_at; /* or -1 */
  GError *error;
} Reading;

static gboolean is_zeros_from(const PgnFile *pgn_file, guint64 offset) {
  char block[4096];
  gssize length;
  for (; (length = pread(pgn_file->fd, block, sizeof block, (off_t)offset)) > 0;
       offset += (guint64)length)
    for (gssize i = 0; i < length; i++)
      if (block[i] != '\0')
        return FALSE;
  return length == 0;
}

/* Only what could be the start of one of our games is ever cut off, or the zeros that a power cut
 * can leave in its place. */
static gboolean is_our_torn_game(const Reading *reading, const PgnGame *game) {
  const Record *record = &game->record;
  const char *site = record_tag(record, TAG_SITE), *identity = record_tag(record, TAG_TOURNAMENT);
  char start[sizeof GAME_START - 1];
  gssize length = pread(reading->pgn_file->fd, start, sizeof start, (off_t)game->offset);
  if (!reading->at_end || length <= 0)
    return FALSE;
  gsize n_written = strnlen(start, (gsize)length);
  return memcmp(start, GAME_START, n_written) == 0 &&
         (n_written > 0 || is_zeros_from(reading->pgn_file, game->offset)) &&
         (g_str_equal(site, RECORD_SITE) || (*site == '\0' && record->tags[TAG_WHITE]->len == 0)) &&
         (g_str_equal(identity, reading->plan->identity) ||
          (*identity == '\0' && record->moves->len == 0));
}

static gboolean check_game(const Plan *plan, const PgnGame *game, gboolean is_first,
                           GError **error) {
  const Record *record = &game->record;
  const char *identity = record_tournament_id(record);
  if (!g_str_equal(identity, plan->identity) && (is_first || *identity != '\0'))
    return input_error(error,
                       "is not from this tournament: the engines, their options and limits, the "
                       "rules, the openings and the seed must all be the same");
  guint64 number, total;
  Side winner;
  if (*identity == '\0' || !game->whole || game->fault != NULL || !record_winner(record, &winner) ||
      !text_to_fraction(record_tag(record, TAG_GAME), &number, &total))
    return input_error(error, "is damaged; mend it or delete it, and it will be played again");
  Fixture fixture;
  return (plan_find(plan, number - 1, &fixture) && fixture.number == number - 1) ||
         input_error(error, "lies outside the -rounds or the -shard asked for");
}

static void on_game(const PgnGame *game, gpointer data) {
  Reading *reading = data;
  if (reading->error != NULL)
    return;
  if (is_our_torn_game(reading, game))
    reading->torn_at = (gint64)game->offset;
  else if (check_game(reading->plan, game, reading->loader->standings.n_games == 0,
                      &reading->error))
    loader_add(reading->loader, game, reading->pgn_file->path);
  else
    g_prefix_error(&reading->error, "cannot resume %s: the game at line %" G_GUINT64_FORMAT " ",
                   reading->pgn_file->path, game->line);
}

static gboolean read_games(Reading *reading, GError **error) {
  g_auto(TextFile) file;
  g_auto(PgnParser) parser;
  pgn_parser_init(&parser, on_game, reading);
  if (!text_file_open(&file, reading->pgn_file->path, error))
    return FALSE;
  for (Line line; reading->error == NULL && text_file_next(&file, &line, &reading->error);)
    pgn_parser_feed(&parser, &line);
  reading->at_end = TRUE;
  pgn_parser_finish(&parser);
  if (reading->error != NULL) {
    g_propagate_error(error, reading->error);
    return FALSE;
  }
  return !line_reader_is_utf16(file.reader) ||
         input_error(error, "cannot resume %s: it has been saved as UTF-16; save it as UTF-8",
                     file.name);
}

static gboolean refuse_io(const PgnFile *pgn_file, const char *verb, int code, GError **error) {
  return input_error(error, "cannot %s %s: %s", verb, pgn_file->path, g_strerror(code));
}

static gboolean resume(PgnFile *pgn_file, const Plan *plan, Loader *loader, GError **error) {
  Reading reading = {pgn_file, plan, loader, FALSE, -1, NULL};
  if (!read_games(&reading, error))
    return FALSE;
  if (reading.torn_at >= 0) {
    if (ftruncate(pgn_file->fd, reading.torn_at) != 0)
      return refuse_io(pgn_file, "shorten", errno, error);
    print_note("%s: dropped a last game that was cut short", pgn_file->path);
  }
  char end[2] = "\n\n";
  off_t size = lseek(pgn_file->fd, 0, SEEK_END);
  if (size >= 2 && pread(pgn_file->fd, end, 2, size - 2) < 0)
    return refuse_io(pgn_file, "read", errno, error);
  return pgn_file_append(pgn_file, "\n\n", end[1] != '\n' ? 2 : end[0] != '\n', error);
}

gboolean pgn_file_open(PgnFile *pgn_file, const Plan *plan, Loader *loader, GError **error) {
  const Config *config = plan->config;
  *pgn_file = (PgnFile){config->pgn, -1};
  if (config->pgn == NULL)
    return TRUE;
  gboolean resuming = config->resume || config->n_shards > 0;
  pgn_file->fd =
      open(config->pgn, (resuming ? O_RDWR : O_WRONLY) | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  struct stat status;
  if (pgn_file->fd < 0 || fstat(pgn_file->fd, &status) != 0)
    return refuse_io(pgn_file, "open", errno, error);
  if (!S_ISREG(status.st_mode))
    return TRUE;
  /* A file system without locks is no reason to input_error. */
  if (flock(pgn_file->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return input_error(error, "another match is writing to %s", config->pgn);
  if (resuming)
    return resume(pgn_file, plan, loader, error);
  return status.st_size == 0 ||
         input_error(error, "%s already exists; add -resume to carry on, or name another file",
                     config->pgn);
}

void pgn_file_close(PgnFile *pgn_file) {
  if (pgn_file->fd >= 0)
    close(pgn_file->fd);
}

gboolean pgn_file_append(PgnFile *pgn_file, const char *text, gsize length, GError **error) {
  for (gsize done = 0; pgn_file->fd >= 0 && done < length;) {
    gssize written = write(pgn_file->fd, text + done, length - done);
    if (written >= 0) {
      done += (gsize)written;
    } else if (errno != EINTR) {
      int code = errno;
      if (ftruncate(pgn_file->fd, lseek(pgn_file->fd, 0, SEEK_END) - (off_t)done) != 0)
        g_debug("the torn game stays until the match is resumed");
      return refuse_io(pgn_file, "write", code, error);
    }
  }
  return TRUE;
}

gboolean pgn_file_sync(PgnFile *pgn_file, GError **error) {
  return pgn_file->fd < 0 || fsync(pgn_file->fd) == 0 || errno == EINVAL ||
         refuse_io(pgn_file, "write", errno, error);
}
