#include "match/run/tournament.h"

#include "match/run/progress.h"
#include "match/run/referee.h"
#include "pgn/writer.h"

#define SIGNAL_PATIENCE_MS 200
#define LAST_LINES 10

/* How often we have been suspended, as by Ctrl-Z. A signal handler can reach nothing else. */
static volatile sig_atomic_t n_suspensions;

static void on_continue(G_GNUC_UNUSED int number) {
  n_suspensions++;
}

typedef struct Tournament Tournament;

typedef struct {
  Tournament *tournament;
  Referee referee;
  Fixture fixture;
  sig_atomic_t n_suspensions; /* when its game began */
  guint timer;
  GString *last_words; /* of an engine that abandoned it */
} Table;

struct Tournament {
  Plan *plan;
  Roster *roster;
  PgnFile *pgn_file;
  Loader *loader;
  Progress progress;
  GPtrArray *free_tables;
  GQueue finished;  /* tables whose games wait to be stored */
  GThread *grading; /* while it is set, it has the loader's grader */
  const Table *grading_table;
  atomic_bool graded;
  guint64 next_game;
  gboolean exhausted, decided;
  Record record;
  GString *pgn;
  GError *error;
};

static Member *member_of(const Table *table, Side side) {
  return &table->tournament->roster->members[table->fixture.players[side]];
}

static gboolean is_stopping(const Tournament *tournament) {
  return tournament->decided || tournament->error != NULL;
}

static void check_sprt(Tournament *tournament) {
  const Sprt *sprt = &tournament->plan->config->sprt;
  tournament->decided =
      standings_sprt(&tournament->loader->standings, sprt).decision != SPRT_UNDECIDED;
}

static void tell_forfeit(const Table *table) {
  Tournament *tournament = table->tournament;
  g_autoptr(GString) text = g_string_new(tournament->record.comment->str);
  if (table->referee.termination == TERMINATION_ABANDONED && table->last_words->len > 0)
    g_string_append_printf(text, "\nThe end of its standard error:\n%s", table->last_words->str);
  progress_say(&tournament->progress, "Game %" G_GUINT64_FORMAT " is forfeited: %s",
               table->fixture.number + 1, g_strchomp(text->str));
}

static void store(Table *table) {
  Tournament *tournament = table->tournament;
  const Referee *referee = &table->referee;
  Loader *loader = tournament->loader;
  Record *record = &tournament->record;
  const char *loser = member_of(table, side_other(referee->winner))->entrant->name;
  record_reset(record);
  pgn_file_label(tournament->plan, &table->fixture, record);
  record_set_game(record, &referee->history);
  record_set_winner(record, referee->winner);
  g_string_assign(record->tags[TAG_TERMINATION], termination_names[referee->termination]);
  if (referee->termination != TERMINATION_NORMAL)
    g_string_printf(record->comment, "%s %s", loser, referee->reason->str);

  pgn_write(record, &referee->history, &loader->grader, text_clear(tournament->pgn));
  if (!pgn_file_append(tournament->pgn_file, tournament->pgn->str, tournament->pgn->len,
                       &tournament->error))
    return;
  standings_add_result(&loader->standings, record);
  standings_add_moves(&loader->standings, record, &referee->history, &loader->grader);
  const Player *player = standings_find(&loader->standings, loser);
  if (referee->termination != TERMINATION_NORMAL && player->forfeits[referee->termination] == 1)
    tell_forfeit(table);
  progress_count_game(&tournament->progress);
  check_sprt(tournament);
}

static void play(Table *table) {
  Plan *plan = table->tournament->plan;
  Referee *referee = &table->referee;
  referee_set_up(referee, &plan->config->options.rules, plan_opening(plan, table->fixture.round));
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    Member *member = member_of(table, side);
    Engine *engine = referee->seats[side].engine;
    referee_seat(referee, side, engine != NULL ? engine : member_take_engine(member),
                 member->entrant->spec.dialect, &member->entrant->control);
  }
  table->n_suspensions = n_suspensions;
  referee_play(referee);
}

static void queue_for_storing(gpointer data) {
  Table *table = data;
  table->timer = 0;
  g_queue_push_tail(&table->tournament->finished, table);
}

static void on_game_end(Referee *referee, gpointer data) {
  Table *table = data;
  Tournament *tournament = table->tournament;
  if (table->n_suspensions != n_suspensions && (referee->termination == TERMINATION_TIME_FORFEIT ||
                                                referee->termination == TERMINATION_STALLED)) {
    play(table);
    return;
  }
  if (referee->termination == TERMINATION_ABANDONED)
    transcript_write_tail(
        engine_transcript(referee->seats[side_other(referee->winner)].engine)->errors, LAST_LINES,
        "    ", text_clear(table->last_words));
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    Member *member = member_of(table, side);
    gboolean failed = referee->termination != TERMINATION_NORMAL && side != referee->winner;
    member_return_engine(member, g_steal_pointer(&referee->seats[side].engine), failed);
    gboolean was_benched = member_is_benched(member);
    member_note_game(member, table->fixture.number, referee->hung[side]);
    if (member_is_benched(member) && !was_benched)
      progress_say(&tournament->progress, "%s hung in %d games in a row, and forfeits the rest",
                   member->entrant->name, MEMBER_MOST_HANGS);
  }
  /* A scheduler that ends a shard signals its engines too, and perhaps first. That is no forfeit.
   */
  if (referee->termination == TERMINATION_ABANDONED && tournament->plan->config->n_shards > 0)
    table->timer = g_timeout_add_once(SIGNAL_PATIENCE_MS, queue_for_storing, table);
  else
    queue_for_storing(table);
}

static gpointer grade_at_length(gpointer data) {
  Tournament *tournament = data;
  const Table *table = tournament->grading_table;
  grader_run(&tournament->loader->grader, &table->referee.history, GRADE_NODES);
  tournament->graded = TRUE;
  g_main_context_wakeup(NULL);
  return NULL;
}

static gboolean is_large(const History *history) {
  return history->position.n_heaps * history_length(history) > 16 * NODES_PER_MS;
}

/* While we grade we read no moves, and so would run the players' clocks. What takes more than a
 * moment is therefore graded on a thread. */
static void store_finished(Tournament *tournament) {
  while (tournament->finished.length > 0 && !is_stopping(tournament)) {
    Table *table = g_queue_peek_head(&tournament->finished);
    if (tournament->grading != NULL && !tournament->graded)
      return;
    if (tournament->grading != NULL) {
      g_thread_join(g_steal_pointer(&tournament->grading));
    } else if (is_large(&table->referee.history) ||
               !grader_run(&tournament->loader->grader, &table->referee.history, NODES_PER_MS)) {
      tournament->graded = FALSE;
      tournament->grading_table = table;
      tournament->grading = g_thread_try_new("grade", grade_at_length, tournament, NULL);
      if (tournament->grading != NULL)
        return;
      grade_at_length(tournament);
    }
    store(table);
    g_ptr_array_add(tournament->free_tables, g_queue_pop_head(&tournament->finished));
  }
}

static gboolean has_broken_player(const Roster *roster, const Fixture *fixture) {
  return roster->members[fixture->players[0]].broken != NULL ||
         roster->members[fixture->players[1]].broken != NULL;
}

static gboolean next_fixture(const Tournament *tournament, guint64 *from, Fixture *fixture) {
  while (plan_find(tournament->plan, *from, fixture)) {
    *from = fixture->number + 1;
    if (!has_broken_player(tournament->roster, fixture) &&
        !seen_games_has(&tournament->loader->seen_games, tournament->plan->identity,
                        fixture->number + 1))
      return TRUE;
  }
  return FALSE;
}

static void start_game(Tournament *tournament) {
  Table *table = tournament->free_tables->pdata[tournament->free_tables->len - 1];
  tournament->exhausted = !next_fixture(tournament, &tournament->next_game, &table->fixture);
  if (tournament->exhausted)
    return;
  g_ptr_array_remove_index(tournament->free_tables, tournament->free_tables->len - 1);
  Referee *referee = &table->referee;
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    if (member_is_benched(member_of(table, side))) {
      referee_set_up(referee, &tournament->plan->config->options.rules,
                     plan_opening(tournament->plan, table->fixture.round));
      referee_forfeit(referee, side, TERMINATION_STALLED,
                      "was not asked, having hung game after game");
      g_queue_push_tail(&tournament->finished, table);
      return;
    }
  }
  play(table);
}

static gboolean can_start_game(const Tournament *tournament) {
  return tournament->free_tables->len > 0 && !tournament->exhausted && !is_stopping(tournament);
}

static guint64 count_games(const Plan *plan, const Roster *roster) {
  guint64 first = plan->config->n_shards > 0 ? plan->config->shard - 1 : 0, playable = 0;
  guint64 per_round = plan_games_per_round(plan);
  g_assert(per_round > 0);
  Fixture fixture;
  for (guint64 i = 0; i < per_round; i++)
    playable +=
        plan_find(plan, first * per_round + i, &fixture) && !has_broken_player(roster, &fixture);
  return plan_share(plan) / per_round * playable;
}

gboolean tournament_play(Plan *plan, Roster *roster, PgnFile *pgn_file, Loader *loader,
                         const gboolean *interrupted, GError **error) {
  const Config *config = plan->config;
  g_autoptr(GPtrArray) free_tables = g_ptr_array_new();
  g_autoptr(GString) pgn = g_string_new(NULL);
  Tournament tournament = {plan, roster, pgn_file, loader, .free_tables = free_tables, .pgn = pgn};
  record_init(&tournament.record);
  g_autofree Table *tables = g_new0(Table, config->concurrency);
  for (guint i = 0; i < config->concurrency; i++) {
    tables[i] = (Table){.tournament = &tournament, .last_words = g_string_new(NULL)};
    referee_init(&tables[i].referee, config->sync, on_game_end, &tables[i]);
    g_ptr_array_add(free_tables, &tables[i]);
  }
  progress_start(&tournament.progress, config, &loader->standings, count_games(plan, roster));
  check_sprt(&tournament);
  (void)signal(SIGCONT, on_continue);

  while (!*interrupted) {
    while (can_start_game(&tournament))
      start_game(&tournament);
    store_finished(&tournament);
    if (is_stopping(&tournament) ||
        (tournament.exhausted && free_tables->len == config->concurrency))
      break;
    g_main_context_iteration(NULL, !can_start_game(&tournament));
  }

  if (tournament.grading != NULL)
    g_thread_join(tournament.grading);
  g_queue_clear(&tournament.finished);
  progress_stop(&tournament.progress);
  for (guint i = 0; i < config->concurrency; i++) {
    for (Side side = SIDE_P1; side <= SIDE_P2; side++)
      g_clear_pointer(&tables[i].referee.seats[side].engine, engine_free);
    g_clear_handle_id(&tables[i].timer, g_source_remove);
    referee_clear(&tables[i].referee);
    g_string_free(tables[i].last_words, TRUE);
  }
  record_clear(&tournament.record);
  if (tournament.error == NULL)
    return pgn_file_sync(pgn_file, error);
  g_propagate_error(error, tournament.error);
  return FALSE;
}
