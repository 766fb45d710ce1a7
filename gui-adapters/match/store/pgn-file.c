#include "match/store/pgn-file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/diagnostic.h"
#include "io/text-file.h"

#define MAX_EVENT_BYTES 200

/* Every game that we write begins with this. */
#define GAME_START "[Event \""

/* Sets a tag to a value like "3/8". If `whole` is 0, the tag is left empty, and so is not written.
 */
static void set_fraction_tag(guint64 part, guint64 whole, GString *out) {
  text_clear(out);
  if (whole == 0)
    return;
  text_append_number(out, part);
  g_string_append_c(out, '/');
  text_append_number(out, whole);
}

void pgn_file_set_tags(const Plan *plan, const ScheduledGame *scheduled, Record *record) {
  const Config *config = plan->config;
  g_autofree char *event = text_printable(word_of(config->event), MAX_EVENT_BYTES);
  g_string_assign(record->tags[TAG_EVENT], event);
  g_autofree char *site = text_printable(word_of(config->site), MAX_EVENT_BYTES);
  g_string_assign(record->tags[TAG_SITE], site);
  text_append_number(text_clear(record->tags[TAG_ROUND]), scheduled->round);
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    const Entrant *entrant = config->entrants->pdata[scheduled->entrants[side]];
    g_string_assign(record->tags[side == SIDE_P1 ? TAG_WHITE : TAG_BLACK], entrant->name);
  }
  g_string_assign(record->tags[TAG_TOURNAMENT], plan->tournament_id);
  text_append_number(text_clear(record->tags[TAG_ROUNDS]), config->rounds);
  set_fraction_tag(scheduled->number + 1, plan_total_games(plan), record->tags[TAG_GAME]);
  set_fraction_tag(config->shard, config->n_shards, record->tags[TAG_SHARD]);
}

typedef struct {
  PgnFile *pgn_file;
  const Plan *plan;
  Loader *loader;
  gboolean at_end;    /* The whole file has been read, so a game that comes now is unfinished. */
  gint64 torn_offset; /* Where a torn last game begins, or -1. */
  GError *error;
} ResumeState;

/* Whether the file holds only zero bytes from `offset` to its end. */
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

/* Whether the bytes at `offset` could be the beginning of one of our games, or are the zeros that a
 * power cut can leave in its place. */
static gboolean starts_like_our_game(const PgnFile *pgn_file, guint64 offset) {
  char start[sizeof GAME_START - 1];
  gssize length = pread(pgn_file->fd, start, sizeof start, (off_t)offset);
  if (length <= 0)
    return FALSE;
  gsize n_written = strnlen(start, (gsize)length);
  if (n_written == 0)
    return is_zeros_from(pgn_file, offset);
  return memcmp(start, GAME_START, n_written) == 0;
}

/* A torn game will be removed, so it must be one that this tournament could have written. Its
 * Tournament tag must be ours. If the text ends before that tag, the Site tag must be ours, unless
 * the text ends before that too. */
static gboolean is_our_torn_game(const ResumeState *state, const PgnGame *game) {
  if (!state->at_end || !starts_like_our_game(state->pgn_file, game->offset))
    return FALSE;
  const Record *record = &game->record;
  const char *site = record_tag(record, TAG_SITE), *id = record_tag(record, TAG_TOURNAMENT);
  gboolean ends_before_site = *site == '\0' && record->tags[TAG_WHITE]->len == 0;
  gboolean ends_before_id = *id == '\0' && record->moves->len == 0;
  g_autofree char *our_site = text_printable(word_of(state->plan->config->site), MAX_EVENT_BYTES);
  if (!ends_before_id)
    return g_str_equal(id, state->plan->tournament_id);
  return ends_before_site || g_str_equal(site, our_site) || g_str_equal(site, RECORD_SITE);
}

/* Checks that a stored game is intact and is one that this run would play. The error message is a
 * predicate, such as "is damaged"; the caller puts the game's place in the file before it. */
static gboolean check_game(const Plan *plan, const PgnGame *game, gboolean is_first,
                           GError **error) {
  const Record *record = &game->record;
  const char *tournament_id = record_tournament_id(record);
  /* A game with no ID that follows games of ours is more likely damaged than foreign. */
  if (!g_str_equal(tournament_id, plan->tournament_id) && (is_first || *tournament_id != '\0'))
    return input_error(error,
                       "is not from this tournament: the engines, their options and limits, the "
                       "rules, the openings and the seed must all be the same");
  guint64 number, total;
  Side winner;
  if (*tournament_id == '\0' || !game->has_end || game->syntax_error != NULL ||
      !record_winner(record, &winner) ||
      !text_to_fraction(record_tag(record, TAG_GAME), &number, &total))
    return input_error(error, "is damaged; mend it or delete it, and it will be played again");
  ScheduledGame scheduled;
  return (plan_next_game(plan, number - 1, &scheduled) && scheduled.number == number - 1) ||
         input_error(error, "lies outside the -rounds or the -shard asked for");
}

static void on_game(const PgnGame *game, gpointer data) {
  ResumeState *state = data;
  if (state->error != NULL)
    return;
  if (is_our_torn_game(state, game))
    state->torn_offset = (gint64)game->offset;
  else if (check_game(state->plan, game, state->loader->standings.n_games == 0, &state->error))
    loader_add(state->loader, game, state->pgn_file->path);
  else
    g_prefix_error(&state->error, "cannot resume %s: the game at line %" G_GUINT64_FORMAT " ",
                   state->pgn_file->path, game->line);
}

static gboolean read_games(ResumeState *state, GError **error) {
  g_auto(TextFile) file;
  g_auto(PgnParser) parser;
  pgn_parser_init(&parser, on_game, state);
  if (!text_file_open(&file, state->pgn_file->path, error))
    return FALSE;
  for (Line line; state->error == NULL && text_file_next(&file, &line, &state->error);)
    pgn_parser_feed(&parser, &line);
  state->at_end = TRUE;
  pgn_parser_finish(&parser);
  if (state->error != NULL) {
    g_propagate_error(error, state->error);
    return FALSE;
  }
  return !line_reader_is_utf16(file.reader) ||
         input_error(error, "cannot resume %s: it has been saved as UTF-16; save it as UTF-8",
                     file.name);
}

static gboolean io_error(const PgnFile *pgn_file, const char *verb, int errno_value,
                         GError **error) {
  return bouton_error(error, bouton_error_from_errno(errno_value), "cannot %s %s: %s", verb,
                      pgn_file->path, g_strerror(errno_value));
}

/* Makes sure that a blank line will separate the next game from the last one. */
static gboolean end_with_blank_line(PgnFile *pgn_file, GError **error) {
  char end[2] = {'\n', '\n'};
  off_t size = lseek(pgn_file->fd, 0, SEEK_END);
  if (size >= 2 && pread(pgn_file->fd, end, 2, size - 2) < 0)
    return io_error(pgn_file, "read", errno, error);
  gsize n_missing = 2;
  if (end[1] == '\n')
    n_missing = end[0] == '\n' ? 0 : 1;
  if (write(pgn_file->fd, "\n\n", n_missing) < 0)
    return io_error(pgn_file, "write", errno, error);
  return TRUE;
}

static gboolean resume(PgnFile *pgn_file, const Plan *plan, Loader *loader, GError **error) {
  ResumeState state = {.pgn_file = pgn_file, .plan = plan, .loader = loader, .torn_offset = -1};
  if (!read_games(&state, error))
    return FALSE;
  if (state.torn_offset >= 0) {
    if (ftruncate(pgn_file->fd, state.torn_offset) != 0)
      return io_error(pgn_file, "shorten", errno, error);
    print_note("%s: dropped a last game that was cut short", pgn_file->path);
  }
  return end_with_blank_line(pgn_file, error);
}

gboolean pgn_file_open(PgnFile *pgn_file, const Plan *plan, Loader *loader, GError **error) {
  const Config *config = plan->config;
  *pgn_file = (PgnFile){config->pgn_path, -1};
  if (config->pgn_path == NULL)
    return TRUE;
  gboolean resuming = config->resume || config->n_shards > 0;
  pgn_file->fd =
      open(config->pgn_path, (resuming ? O_RDWR : O_WRONLY) | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  struct stat status;
  if (pgn_file->fd < 0 || fstat(pgn_file->fd, &status) != 0)
    return io_error(pgn_file, "open", errno, error);
  /* A pipe or a device can be neither locked nor read back. */
  if (!S_ISREG(status.st_mode))
    return TRUE;
  /* Any other failure is ignored, because some file systems have no locks. */
  if (flock(pgn_file->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return input_error(error, "another match is writing to %s", config->pgn_path);
  if (resuming)
    return resume(pgn_file, plan, loader, error);
  return status.st_size == 0 ||
         input_error(error, "%s already exists; add -resume to carry on, or name another file",
                     config->pgn_path);
}

void pgn_file_close(PgnFile *pgn_file) {
  if (pgn_file->fd >= 0)
    close(pgn_file->fd);
}

gboolean pgn_file_sync(PgnFile *pgn_file, GError **error) {
  /* EINVAL means a pipe or a device, which has nothing to sync. */
  if (pgn_file->fd >= 0 && fsync(pgn_file->fd) != 0 && errno != EINVAL)
    return io_error(pgn_file, "write", errno, error);
  return TRUE;
}
