#include "match/store/pgn-file.h"

#include "io/diagnostic.h"
#include "match/store/replacement.h"
#include "match/store/seating.h"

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

void pgn_file_set_tags(PgnFile *pgn_file, const ScheduledGame *scheduled, Record *record) {
  const Plan *plan = pgn_file->plan;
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
    g_string_assign(
        record->tags[side == SIDE_P1 ? TAG_WHITE_FILES : TAG_BLACK_FILES],
        program_files_digest(entrant_files_get(plan->files, scheduled->entrants[side])));
  }
  set_named_by_tag(plan, scheduled, record->tags[TAG_NAMED_BY]);
  g_string_assign(record->tags[TAG_TOURNAMENT], plan->tournament_id);
  plan_write_digests(plan, scheduled, text_clear(record->tags[TAG_DIGESTS]));
  g_string_assign(record->tags[TAG_SCHEDULE], plan->schedule_tag);
  text_append_number(text_clear(record->tags[TAG_ROUNDS]), config->rounds);
  set_fraction_tag(scheduled->number + 1, plan_total_games(plan), record->tags[TAG_GAME]);
  set_fraction_tag(config->shard, config->n_shards, record->tags[TAG_SHARD]);
  versions_add_game(pgn_file->versions, record);
}

/* One reading of the file, which checks each game. */
typedef struct {
  PgnFile *pgn_file;
  ResumeCheck *check;
  Replacement *replacement; /* NULL, or where the games go. */
  const gboolean *replayed; /* With `replacement`: the seats whose games are moved. */
  Loader *loader;           /* NULL, or where the games go. */
  guint64 least_offset;   /* A game that begins before this shares a line with the previous one. */
  guint64 unmovable_line; /* That of the first game that -replay could not copy alone, or 0. */
  gboolean at_end;     /* The whole file has been read, so a game that comes now is unfinished. */
  gboolean is_torn;    /* The last game is, */
  guint64 torn_offset; /* and begins here. */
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
static void check_movable(ResumeState *state, const PgnGame *game) {
  gboolean is_first = state->least_offset == 0;
  if (!is_first && state->unmovable_line == 0 &&
      (game->offset < state->least_offset || !starts_like_our_game(state->pgn_file, game->offset)))
    state->unmovable_line = game->line;
  state->least_offset = game->offset + 1;
}

static void keep_or_replace(ResumeState *state, const PgnGame *game,
                            const ScheduledGame *scheduled) {
  const gboolean *replayed = state->replayed;
  gboolean stays =
      !replayed[scheduled->entrants[SIDE_P1]] && !replayed[scheduled->entrants[SIDE_P2]];
  replacement_add_game(state->replacement, game->offset, stays ? GAMES_KEPT : GAMES_REPLACED,
                       &state->error);
}

static void load_game(ResumeState *state, const PgnGame *game, const ScheduledGame *scheduled) {
  Plan *plan = state->check->plan;
  loader_add(state->loader, game, state->pgn_file->journal.path);
  plan->n_withdrawn_games += schedule_is_vacant(&plan->schedule, scheduled->entrants[SIDE_P1]) ||
                             schedule_is_vacant(&plan->schedule, scheduled->entrants[SIDE_P2]);
}

static void on_game(const PgnGame *game, gpointer data) {
  ResumeState *state = data;
  if (state->error != NULL)
    return;
  ScheduledGame scheduled;
  if (is_our_torn_game(state, game)) {
    state->is_torn = TRUE;
    state->torn_offset = game->offset;
    if (state->replacement != NULL)
      replacement_add_game(state->replacement, game->offset, GAMES_KEPT, &state->error);
  } else if (!resume_check_game(state->check, game, &scheduled, &state->error)) {
    g_prefix_error(&state->error, "cannot resume %s: the game at line %" G_GUINT64_FORMAT " ",
                   state->pgn_file->journal.path, game->line);
  } else if (state->replacement != NULL) {
    keep_or_replace(state, game, &scheduled);
  } else if (state->loader != NULL) {
    load_game(state, game, &scheduled);
  } else {
    check_movable(state, game);
  }
}

static gboolean read_games(ResumeState *state, GError **error) {
  g_auto(TextFile) file;
  g_auto(PgnParser) parser;
  pgn_parser_init(&parser, on_game, state);
  if (!journal_read_lines(&state->pgn_file->journal, &file, error))
    return FALSE;
  for (Line line; state->error == NULL && text_file_next(&file, &line, &state->error);) {
    pgn_parser_feed(&parser, &line);
    versions_add_line(state->loader != NULL ? &state->loader->versions : &state->check->versions,
                      line.text);
  }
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

static gboolean move_games(PgnFile *pgn_file, Plan *plan, Replacement *replacement,
                           const gboolean *replayed, GError **error) {
  g_auto(ResumeCheck) check;
  resume_check_init(&check, plan);
  ResumeState state = {pgn_file, &check, .replacement = replacement, .replayed = replayed};
  return replacement_begin(replacement, replayed, MAX_ENTRANTS, error) &&
         read_games(&state, error) && replacement_finish(replacement, error);
}

/* Checks the whole file before anything is changed. Then it carries out -replay, and any that an
 * earlier run left unfinished, and makes the plan continue the games that stay. */
static gboolean take_over(PgnFile *pgn_file, Plan *plan, GError **error) {
  gboolean replayed[MAX_ENTRANTS] = {0};
  g_auto(Replacement) replacement;
  replacement_init(&replacement, &pgn_file->journal);
  g_auto(ResumeCheck) check;
  resume_check_init(&check, plan);
  ResumeState state = {.pgn_file = pgn_file, .check = &check};
  if (!replacement_recover(&replacement, replayed, MAX_ENTRANTS, error) ||
      !read_games(&state, error))
    return FALSE;
  g_auto(Seating) seating;
  seating_init(&seating, &check, replayed);
  if (!seating_check(&seating, error)) {
    g_prefix_error(error, "cannot resume %s: ", pgn_file->journal.path);
    return FALSE;
  }
  gboolean has_replay = FALSE;
  for (guint seat = 0; seat < MAX_ENTRANTS; seat++)
    has_replay |= replayed[seat];
  if (has_replay && state.unmovable_line > 0)
    return input_error(error,
                       "cannot resume %s: the game at line %" G_GUINT64_FORMAT
                       " must begin a line with its Event tag, for -replay",
                       pgn_file->journal.path, state.unmovable_line);
  if (has_replay && !move_games(pgn_file, plan, &replacement, replayed, error))
    return FALSE;
  seating_apply(&seating);
  return TRUE;
}

static gboolean resume(PgnFile *pgn_file, Plan *plan, Loader *loader, GError **error) {
  g_auto(ResumeCheck) check;
  resume_check_init(&check, plan);
  ResumeState state = {pgn_file, &check, .loader = loader};
  if (!take_over(pgn_file, plan, error) || !read_games(&state, error))
    return FALSE;
  if (state.is_torn) {
    if (!journal_cut(&pgn_file->journal, state.torn_offset, error))
      return FALSE;
    print_note("%s: dropped a last game that was cut short", pgn_file->journal.path);
  }
  return journal_end_lines(&pgn_file->journal, 2, error);
}

gboolean pgn_file_open(PgnFile *pgn_file, Plan *plan, Loader *loader, GError **error) {
  const Config *config = plan->config;
  *pgn_file = (PgnFile){.plan = plan, .versions = &loader->versions};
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
  g_clear_error(&pgn_file->refusal);
}

gboolean pgn_file_admit_game(PgnFile *pgn_file, const ScheduledGame *scheduled) {
  for (Side side = SIDE_P1; side <= SIDE_P2 && pgn_file->refusal == NULL; side++)
    entrant_files_check(pgn_file->plan->files, scheduled->entrants[side], &pgn_file->refusal);
  return pgn_file->refusal == NULL;
}

gboolean pgn_file_finish(PgnFile *pgn_file, GError **error) {
  Journal *journal = &pgn_file->journal;
  if (journal->is_regular) {
    g_autoptr(GString) lines = g_string_new(NULL);
    versions_write_corrections(pgn_file->versions, pgn_file->plan, lines);
    if (!journal_append(journal, lines->str, lines->len, error) || !journal_sync(journal, error))
      return FALSE;
  }
  return pgn_file->refusal == NULL || input_error(error, "%s", pgn_file->refusal->message);
}
