#include "match/run/tournament.h"

#include "driver/process/throttle.h"
#include "match/run/recorder.h"

/* How long to wait before storing a game that an engine abandoned; see shutdown_grace_ms. */
#define SIGTERM_GRACE_MS 1000
#define SHARD_GRACE_MS 200
#define PRINTED_STDERR_LINES 10

/* If one game cannot be timed this many times, the machine is too busy for the time control. */
#define MAX_UNTIMED_ATTEMPTS 10

typedef struct Tournament Tournament;

/* There is a slot for each of the -concurrency games. A slot goes from `free_slots` into play, then
 * to `finished_slots` until its game is stored, and then back. If its game is void, it waits in
 * `replay_slots` to go into play again. */
typedef struct {
  Tournament *tournament;
  Referee referee;
  ScheduledGame scheduled;
  guint cpu; /* From the pool's affinity, while the game is in play. */
  guint n_untimed_attempts;
  guint grace_timer;     /* A GSource ID, or 0. */
  GString *loser_stderr; /* Its last lines, if the loser abandoned the game. */
} GameSlot;

struct Tournament {
  Plan *plan;
  EnginePool *pool;
  Loader *loader;
  Progress progress;
  Recorder recorder;
  GameSlot *slots;
  GPtrArray *free_slots;
  GQueue finished_slots, replay_slots;
  Throttle throttle;
  guint announced_concurrency;
  char *shortage;    /* The latest one, as a clause, or NULL. */
  guint64 next_game; /* The number from which to look for the next game to start. */
  gboolean all_started;
  gboolean sprt_decided;
  GError *error;
};

static EntrantFaults *faults_of(const GameSlot *slot, Side side) {
  return &slot->tournament->pool->faults[slot->scheduled.entrants[side]];
}

static const Entrant *entrant_of(const GameSlot *slot, Side side) {
  return slot->tournament->plan->config->entrants->pdata[slot->scheduled.entrants[side]];
}

static gboolean is_stopping(const Tournament *tournament) {
  return tournament->sprt_decided || tournament->error != NULL ||
         outputs_pgn_has_failed(tournament->pool->outputs);
}

static void check_sprt(Tournament *tournament) {
  SprtState state = standings_sprt(&tournament->loader->standings, &tournament->plan->config->sprt);
  tournament->sprt_decided = state.decision != SPRT_UNDECIDED;
}

static void set_up_opening(GameSlot *slot) {
  Plan *plan = slot->tournament->plan;
  referee_set_up(&slot->referee, &plan->config->options.rules,
                 plan_opening(plan, slot->scheduled.round));
}

static void play_game(GameSlot *slot) {
  Referee *referee = &slot->referee;
  set_up_opening(slot);
  slot->cpu = affinity_acquire(&slot->tournament->pool->affinity);
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    const Entrant *entrant = entrant_of(slot, side);
    Engine *engine =
        engine_pool_acquire(slot->tournament->pool, slot->scheduled.entrants[side], slot->cpu);
    referee_seat(referee, side, engine, entrant->spec.dialect, &entrant->control);
  }
  throttle_job_started(&slot->tournament->throttle);
  referee_play(referee);
}

static void queue_for_storing(gpointer data) {
  GameSlot *slot = data;
  slot->grace_timer = 0;
  g_queue_push_tail(&slot->tournament->finished_slots, slot);
}

/* Gives one side's engine back to the pool, and notes whether it failed or hung. */
static void release_engine(GameSlot *slot, Side side) {
  Tournament *tournament = slot->tournament;
  Referee *referee = &slot->referee;
  gboolean failed = referee->termination != TERMINATION_NORMAL && side != referee->winner;
  engine_pool_release(tournament->pool, slot->scheduled.entrants[side],
                      g_steal_pointer(&referee->seats[side].engine), failed);

  EntrantFaults *faults = faults_of(slot, side);
  gboolean was_disqualified = entrant_faults_is_disqualified(faults);
  entrant_faults_record_game(faults, slot->scheduled.number, referee->hung[side]);
  if (entrant_faults_is_disqualified(faults) && !was_disqualified)
    progress_print(&tournament->progress, "%s hung in %d games in a row, and forfeits the rest",
                   entrant_of(slot, side)->name, MAX_CONSECUTIVE_HANGS);
}

/* Queues a void game to be played again, or stops the tournament if it seems that it never can be.
 */
static void on_void_game(GameSlot *slot) {
  Tournament *tournament = slot->tournament;
  Referee *referee = &slot->referee;
  for (Side side = SIDE_P1; side <= SIDE_P2; side++)
    engine_pool_release(tournament->pool, slot->scheduled.entrants[side],
                        g_steal_pointer(&referee->seats[side].engine), FALSE);
  g_autofree char *cause = g_strdup_printf(
      "%s %s", entrant_of(slot, side_other(referee->winner))->name, referee->reason->str);
  gboolean may_retry;
  if (referee->validity == GAME_VOID_SHORTAGE) {
    text_replace(&tournament->shortage, cause);
    engine_pool_make_frugal(tournament->pool);
    may_retry = throttle_job_starved(&tournament->throttle);
  } else {
    throttle_job_finished(&tournament->throttle);
    may_retry = ++slot->n_untimed_attempts < MAX_UNTIMED_ATTEMPTS;
  }
  g_queue_push_tail(&tournament->replay_slots, slot);
  if (!may_retry && tournament->error == NULL)
    (void)host_error(&tournament->error, "game %" G_GUINT64_FORMAT " cannot be played: %s",
                     slot->scheduled.number + 1, cause);
}

/* Shortages come in bursts, so they are announced only once a game has been completed after them.
 */
static void announce_shortage(Tournament *tournament) {
  guint limit = tournament->throttle.limit;
  if (tournament->shortage == NULL || limit == tournament->announced_concurrency)
    return;
  tournament->announced_concurrency = limit;
  g_autofree char *message =
      g_strdup_printf("%s. Nobody forfeits for that, and the match goes on at -concurrency %u",
                      tournament->shortage, limit);
  progress_note(&tournament->progress, message);
}

/* Whatever ends a whole job, such as a scheduler or a shutdown, signals the engines too, and may
 * reach them first. That must not be stored as a forfeit. So this returns how long an abandoned
 * game must wait to see whether our own signal follows. */
static guint shutdown_grace_ms(const GameSlot *slot) {
  /* A shell or a Java virtual machine reports SIGTERM as the status 143. */
  const char *reason = slot->referee.reason->str;
  if (strstr(reason, "signal 15 ") != NULL || strstr(reason, "status 143") != NULL)
    return SIGTERM_GRACE_MS;
  /* An engine may catch the signal and exit in any way, which is likeliest to matter on a cluster.
   */
  return slot->tournament->plan->config->n_shards > 0 ? SHARD_GRACE_MS : 0;
}

static void on_game_end(Referee *referee, gpointer data) {
  GameSlot *slot = data;
  affinity_release(&slot->tournament->pool->affinity, slot->cpu);
  if (referee->validity != GAME_VALID) {
    on_void_game(slot);
    return;
  }
  throttle_job_finished(&slot->tournament->throttle);
  announce_shortage(slot->tournament);
  gboolean abandoned = referee->termination == TERMINATION_ABANDONED;
  if (abandoned) {
    const Engine *loser = referee->seats[side_other(referee->winner)].engine;
    transcript_write_tail(engine_transcript(loser)->errors, PRINTED_STDERR_LINES, "    ",
                          text_clear(slot->loser_stderr));
  }
  release_engine(slot, SIDE_P1);
  release_engine(slot, SIDE_P2);

  guint grace_ms = abandoned ? shutdown_grace_ms(slot) : 0;
  if (grace_ms > 0)
    slot->grace_timer = g_timeout_add_once(grace_ms, queue_for_storing, slot);
  else
    queue_for_storing(slot);
}

/* Stores games in the order in which they finished, until one has to wait for its grades. */
static void store_finished_games(Tournament *tournament) {
  while (tournament->finished_slots.length > 0 && !is_stopping(tournament)) {
    GameSlot *slot = g_queue_peek_head(&tournament->finished_slots);
    if (!recorder_grade(&tournament->recorder, &slot->referee.history))
      return;
    recorder_store(&tournament->recorder, &slot->scheduled, &slot->referee,
                   slot->loser_stderr->str);
    check_sprt(tournament);
    g_ptr_array_add(tournament->free_slots, g_queue_pop_head(&tournament->finished_slots));
  }
}

/* Whether both of the game's entrants passed the start-up check. */
static gboolean is_playable(const EnginePool *pool, const ScheduledGame *scheduled) {
  return pool->faults[scheduled->entrants[SIDE_P1]].startup_error == NULL &&
         pool->faults[scheduled->entrants[SIDE_P2]].startup_error == NULL;
}

/* Takes the next game that is playable and not yet stored. Returns FALSE if none is left. */
static gboolean take_next_game(Tournament *tournament, ScheduledGame *scheduled) {
  const Plan *plan = tournament->plan;
  while (plan_next_game(plan, tournament->next_game, scheduled)) {
    tournament->next_game = scheduled->number + 1;
    if (is_playable(tournament->pool, scheduled) &&
        !seen_games_has(&tournament->loader->seen_games, plan->tournament_id,
                        scheduled->number + 1))
      return TRUE;
  }
  return FALSE;
}

static gboolean can_start_game(const Tournament *tournament) {
  gboolean has_game = tournament->replay_slots.length > 0 ||
                      (tournament->free_slots->len > 0 && !tournament->all_started);
  return has_game && throttle_has_room(&tournament->throttle) && !is_stopping(tournament) &&
         !outputs_are_behind(tournament->pool->outputs);
}

/* Starts a void game again, or else the next game, or sets `all_started` if there is no game left.
 */
static void start_next_game(Tournament *tournament) {
  if (tournament->replay_slots.length > 0) {
    play_game(g_queue_pop_head(&tournament->replay_slots));
    return;
  }
  ScheduledGame scheduled;
  if (!take_next_game(tournament, &scheduled)) {
    tournament->all_started = TRUE;
    return;
  }
  GameSlot *slot =
      g_ptr_array_remove_index(tournament->free_slots, tournament->free_slots->len - 1);
  slot->scheduled = scheduled;
  slot->n_untimed_attempts = 0;
  progress_begin_game(&tournament->progress, tournament->plan, &scheduled);
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    if (entrant_faults_is_disqualified(faults_of(slot, side))) {
      set_up_opening(slot);
      referee_forfeit(&slot->referee, side, TERMINATION_STALLED,
                      "was not asked, having hung game after game");
      queue_for_storing(slot);
      return;
    }
  }
  play_game(slot);
}

/* Counts this shard's playable games. Every round has the same pairings. */
static guint64 count_playable_games(const Plan *plan, const EnginePool *pool) {
  const Schedule *schedule = &plan->schedule;
  guint64 n_playable = 0, n_pairings = 0;
  for (guint first = 0; first < schedule->n_entrants; first++) {
    if (schedule->n_seeds > 0 && first >= schedule->n_seeds)
      break;
    for (guint second = first + 1; second < schedule->n_entrants; second++, n_pairings++)
      n_playable += is_playable(pool, &(ScheduledGame){.entrants = {first, second}});
  }
  g_assert(n_pairings > 0);
  return plan_games_in_shard(plan) / n_pairings * n_playable;
}

static void create_slots(Tournament *tournament) {
  const Config *config = tournament->plan->config;
  tournament->slots = g_new0(GameSlot, config->concurrency);
  tournament->free_slots = g_ptr_array_new();
  for (guint i = 0; i < config->concurrency; i++) {
    GameSlot *slot = &tournament->slots[i];
    *slot = (GameSlot){.tournament = tournament, .loser_stderr = g_string_new(NULL)};
    referee_init(&slot->referee, config->sync, config_move_comments(config), on_game_end, slot);
    g_ptr_array_add(tournament->free_slots, slot);
  }
}

/* Also frees the engines of the games that are still running. */
static void destroy_slots(Tournament *tournament) {
  for (guint i = 0; i < tournament->plan->config->concurrency; i++) {
    GameSlot *slot = &tournament->slots[i];
    for (Side side = SIDE_P1; side <= SIDE_P2; side++)
      g_clear_pointer(&slot->referee.seats[side].engine, engine_free);
    g_clear_handle_id(&slot->grace_timer, g_source_remove);
    referee_clear(&slot->referee);
    g_string_free(slot->loser_stderr, TRUE);
  }
  g_queue_clear(&tournament->finished_slots);
  g_queue_clear(&tournament->replay_slots);
  g_ptr_array_unref(tournament->free_slots);
  g_free(tournament->slots);
}

gboolean tournament_play(Plan *plan, EnginePool *pool, Loader *loader, const gboolean *interrupted,
                         GError **error) {
  const Config *config = plan->config;
  Tournament tournament = {.plan = plan, .pool = pool, .loader = loader};
  create_slots(&tournament);
  throttle_init(&tournament.throttle, pool->supervisor, (guint)config->concurrency);
  tournament.throttle.has_starved = pool->is_frugal;
  recorder_init(&tournament.recorder, plan, pool->outputs, loader, &tournament.progress);
  recorder_set_skipped(&tournament.recorder, pool->faults);
  progress_start(&tournament.progress, pool->outputs, &loader->standings,
                 count_playable_games(plan, pool));
  check_sprt(&tournament); /* The games of an earlier run may have decided it already. */

  while (!*interrupted) {
    while (can_start_game(&tournament))
      start_next_game(&tournament);
    store_finished_games(&tournament);
    gboolean all_stored =
        tournament.all_started && tournament.free_slots->len == config->concurrency;
    if (all_stored || is_stopping(&tournament))
      break;
    gboolean may_block = !can_start_game(&tournament);
    g_main_context_iteration(NULL, may_block);
  }

  /* The recorder goes first, because its thread may still be reading a slot's game. */
  recorder_clear(&tournament.recorder);
  progress_stop(&tournament.progress);
  destroy_slots(&tournament);
  throttle_clear(&tournament.throttle);
  g_free(tournament.shortage);
  if (tournament.error != NULL)
    g_propagate_error(error, tournament.error);
  return tournament.error == NULL;
}
