#include "match/store/pgn-file.h"

#include "io/diagnostic.h"
#include "match/store/replacement.h"
#include "match/store/resume-check.h"

#define DEFAULT_EVENT "Bouton match"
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

/* The tag lets a report keep a command's arguments off its site. Names of one plain word need none.
 */
static void set_named_by_tag(const Plan *plan, const ScheduledGame *scheduled, GString *out) {
  const Entrant *white = plan->config->entrants->pdata[scheduled->entrants[SIDE_P1]];
  const Entrant *black = plan->config->entrants->pdata[scheduled->entrants[SIDE_P2]];
  text_clear(out);
  if (strpbrk(white->name, " =/") != NULL || strpbrk(black->name, " =/") != NULL)
    g_string_printf(out, "%s %s", white->has_explicit_name ? NAMED_BY_USER : NAMED_BY_COMMAND,
                    black->has_explicit_name ? NAMED_BY_USER : NAMED_BY_COMMAND);
}

void pgn_file_set_tags(const Plan *plan, const ScheduledGame *scheduled, Record *record) {
  const Config *config = plan->config;
  g_autofree char *event = text_printable(
      word_of(config->event != NULL ? config->event : DEFAULT_EVENT), MAX_EVENT_BYTES);
  g_string_assign(record->tags[TAG_EVENT], event);
  g_autofree char *site = text_printable(word_of(config->site), MAX_EVENT_BYTES);
  g_string_assign(record->tags[TAG_SITE], site);
  text_append_number(text_clear(record->tags[TAG_ROUND]), scheduled->round);
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    const Entrant *entrant = config->entrants->pdata[scheduled->entrants[side]];
    g_string_assign(record->tags[side == SIDE_P1 ? TAG_WHITE : TAG_BLACK], entrant->name);
  }
  set_named_by_tag(plan, scheduled, record->tags[TAG_NAMED_BY]);
  g_string_assign(record->tags[TAG_TOURNAMENT], plan->tournament_id);
  plan_write_digests(plan, scheduled, text_clear(record->tags[TAG_DIGESTS]));
  g_string_assign(record->tags[TAG_SCHEDULE], plan->schedule_tag);
  text_append_number(text_clear(record->tags[TAG_ROUNDS]), config->rounds);
  set_fraction_tag(scheduled->number + 1, plan_total_games(plan), record->tags[TAG_GAME]);
  set_fraction_tag(config->shard, config->n_shards, record->tags[TAG_SHARD]);
}

/* One reading of the file, which checks each game and passes it to whichever of `loader` and
 * `replacement` is not NULL. */
typedef struct {
  PgnFile *pgn_file;
  ResumeCheck *check;
  Loader *loader;
  Replacement *replacement;
  guint64 least_offset; /* A game that begins before this shares a line with the previous one. */
  gboolean at_end;      /* The whole file has been read, so a game that comes now is unfinished. */
  gint64 torn_offset;   /* Where a torn last game begins, or -1. */
  GError *error;
} ResumeState;

static gboolean starts_like_our_game(const PgnFile *pgn_file, guint64 offset) {
  return journal_may_hold_record(&pgn_file->journal, offset, GAME_START);
}

/* A torn game will be removed, so it must be one that this tournament could have written. Its
 * digests must be ours. If the text ends before the Tournament tag, the Site tag must be ours,
 * unless the text ends before that too. */
static gboolean is_our_torn_game(const ResumeState *state, const PgnGame *game) {
  if (!state->at_end || !starts_like_our_game(state->pgn_file, game->offset))
    return FALSE;
  const Record *record = &game->record;
  const char *site = record_tag(record, TAG_SITE), *id = record_tag(record, TAG_TOURNAMENT);
  gboolean ends_before_site = *site == '\0' && record->tags[TAG_WHITE]->len == 0;
  gboolean ends_before_id = *id == '\0' && record->moves->len == 0;
  g_autofree char *our_site =
      text_printable(word_of(state->check->plan->config->site), MAX_EVENT_BYTES);
  if (!resume_check_torn_game(state->check, record))
    return FALSE;
  if (!ends_before_id)
    return *id != '\0';
  return ends_before_site || g_str_equal(site, our_site) || g_str_equal(site, RECORD_SITE);
}

/* The file is divided at the starts of lines, so each game must begin one. */
static gboolean check_movable(ResumeState *state, const PgnGame *game) {
  gboolean is_first = state->least_offset == 0;
  if (!is_first &&
      (game->offset < state->least_offset || !starts_like_our_game(state->pgn_file, game->offset)))
    return input_error(&state->error, "must begin a line with its Event tag, for -replay");
  state->least_offset = game->offset + 1;
  return TRUE;
}

static void keep_or_replace(ResumeState *state, const PgnGame *game,
                            const ScheduledGame *scheduled) {
  const gboolean *replayed = state->check->replayed;
  gboolean stays =
      !replayed[scheduled->entrants[SIDE_P1]] && !replayed[scheduled->entrants[SIDE_P2]];
  replacement_add_game(state->replacement, game->offset, stays ? GAMES_KEPT : GAMES_REPLACED,
                       &state->error);
}

static void on_game(const PgnGame *game, gpointer data) {
  ResumeState *state = data;
  if (state->error != NULL)
    return;
  ScheduledGame scheduled;
  if (is_our_torn_game(state, game)) {
    state->torn_offset = (gint64)game->offset;
    if (state->replacement != NULL)
      replacement_add_game(state->replacement, game->offset, GAMES_KEPT, &state->error);
  } else if (!resume_check_game(state->check, game, &scheduled, &state->error) ||
             (state->check->replayed != NULL && !check_movable(state, game))) {
    g_prefix_error(&state->error, "cannot resume %s: the game at line %" G_GUINT64_FORMAT " ",
                   state->pgn_file->journal.path, game->line);
  } else if (state->replacement != NULL) {
    keep_or_replace(state, game, &scheduled);
  } else if (state->loader != NULL) {
    loader_add(state->loader, game, state->pgn_file->journal.path);
  }
}

static gboolean read_games(ResumeState *state, GError **error) {
  g_auto(TextFile) file;
  g_auto(PgnParser) parser;
  pgn_parser_init(&parser, on_game, state);
  if (!journal_read_lines(&state->pgn_file->journal, &file, error))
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

/* Carries out -replay, and any that an earlier run left unfinished. The file is read once just to
 * check it, so that a refusal changes nothing. */
static gboolean replace_games(PgnFile *pgn_file, Plan *plan, GError **error) {
  const Config *config = plan->config;
  guint n_entrants = config->entrants->len, n_replayed = 0;
  g_autofree gboolean *replayed = g_new0(gboolean, n_entrants);
  for (guint i = 0, index; i < config->replay_names->len; i++)
    if (config_find_entrant(config, config->replay_names->pdata[i], &index))
      replayed[index] = TRUE;
  g_auto(Replacement) replacement;
  replacement_init(&replacement, &pgn_file->journal);
  if (!replacement_recover(&replacement, replayed, n_entrants, error))
    return FALSE;
  for (guint i = 0; i < n_entrants; i++)
    n_replayed += replayed[i];
  if (n_replayed == 0)
    return TRUE;
  g_auto(ResumeCheck) check;
  resume_check_init(&check, plan, replayed);
  ResumeState checking = {.pgn_file = pgn_file, .check = &check};
  ResumeState moving = {.pgn_file = pgn_file, .check = &check, .replacement = &replacement};
  return read_games(&checking, error) &&
         replacement_begin(&replacement, replayed, n_entrants, error) &&
         read_games(&moving, error) && replacement_finish(&replacement, error);
}

static gboolean resume(PgnFile *pgn_file, Plan *plan, Loader *loader, GError **error) {
  if (!replace_games(pgn_file, plan, error))
    return FALSE;
  g_auto(ResumeCheck) check;
  resume_check_init(&check, plan, NULL);
  ResumeState state = {.pgn_file = pgn_file, .check = &check, .loader = loader, .torn_offset = -1};
  if (!read_games(&state, error))
    return FALSE;
  resume_check_finish(&check);
  if (state.torn_offset >= 0) {
    if (!journal_cut(&pgn_file->journal, (guint64)state.torn_offset, error))
      return FALSE;
    print_note("%s: dropped a last game that was cut short", pgn_file->journal.path);
  }
  return journal_end_lines(&pgn_file->journal, 2, error);
}

gboolean pgn_file_open(PgnFile *pgn_file, Plan *plan, Loader *loader, GError **error) {
  const Config *config = plan->config;
  *pgn_file = (PgnFile){0};
  if (config->pgn_path == NULL)
    return TRUE;
  if (!journal_open(&pgn_file->journal, config->pgn_path, error))
    return FALSE;
  if (pgn_file->journal.is_regular && (config->resume || config->n_shards > 0))
    return resume(pgn_file, plan, loader, error);
  return journal_size(&pgn_file->journal) == 0 ||
         input_error(error, "%s already exists; add -resume to carry on, or name another file",
                     config->pgn_path);
}

void pgn_file_close(PgnFile *pgn_file) {
  journal_close(&pgn_file->journal);
}
