#include "match/store/resume-check.h"

#define NOT_OURS "is not from this tournament: "
#define ALL_THE_SAME                                                                               \
  "the engines, their options and limits, the rules, the openings and the seed must all be the "   \
  "same"
#define DAMAGED "is damaged; mend it or delete it, and it will be played again"

void resume_check_init(ResumeCheck *check, Plan *plan, const gboolean *replayed) {
  *check = (ResumeCheck){.plan = plan, .replayed = replayed};
  schedule_init(&check->latest);
  schedule_init(&check->current);
}

void resume_check_clear(ResumeCheck *check) {
  g_free(check->tournament_id);
  schedule_clear(&check->latest);
  schedule_clear(&check->current);
}

static gboolean has_digests(const Record *record) {
  return record->tags[TAG_DIGESTS]->len > 0;
}

/* The parts of the Digests tag: the conditions, and then the entrant on each Side. */
enum { DIGEST_CONDITIONS, DIGEST_P1 };

static gboolean digest_is(const Record *record, guint part, const char *expected) {
  const char *cursor = record_tag(record, TAG_DIGESTS);
  Word word = {"", 0};
  for (guint i = 0; i <= part; i++)
    if (!word_next(&cursor, &word))
      return FALSE;
  return word_is(word, expected);
}

/* Sets `current` to the schedule under which the game was played. If it has no Schedule tag, the
 * number of games in a round gives the number of entrants. */
static gboolean read_schedule(ResumeCheck *check, const Record *record, guint64 per_round,
                              GError **error) {
  const Schedule *ours = &check->plan->schedule;
  Schedule *schedule = &check->current;
  if (record->tags[TAG_SCHEDULE]->len == 0) {
    g_array_set_size(schedule->earlier, 0);
    schedule->n_entrants = 2;
    while (schedule->n_entrants < ours->n_entrants &&
           ours->games_per_opening * schedule_count_pairings(ours, schedule->n_entrants) <
               per_round)
      schedule->n_entrants++;
  } else if (!schedule_parse(schedule, record_tag(record, TAG_SCHEDULE))) {
    return input_error(error, DAMAGED);
  }
  if (schedule->n_entrants > ours->n_entrants)
    return input_error(
        error, NOT_OURS "it had %" G_GUINT64_FORMAT " engines, and none can be taken off the list",
        schedule->n_entrants);
  schedule->n_seeds = ours->n_seeds;
  schedule->games_per_opening = ours->games_per_opening;
  return ours->games_per_opening * schedule_count_pairings(ours, schedule->n_entrants) ==
             per_round ||
         input_error(error, NOT_OURS "its rounds have other pairings");
}

/* Without a Digests tag, the ID alone must show that nothing has changed. */
static gboolean check_id(ResumeCheck *check, const Record *record, GError **error) {
  guint64 n_entrants = check->current.n_entrants;
  if (check->n_confirmed == n_entrants)
    return TRUE;
  g_autofree char *id = plan_compute_id(check->plan, n_entrants);
  if (!g_str_equal(id, record_tournament_id(record)))
    return input_error(error, NOT_OURS ALL_THE_SAME);
  check->n_confirmed = n_entrants;
  return TRUE;
}

static gboolean check_entrant(const ResumeCheck *check, const Record *record, Side side,
                              guint index, GError **error) {
  /* A digest covers the name, and unlike the tag it does not depend on how that was escaped. */
  if ((check->replayed != NULL && check->replayed[index]) ||
      digest_is(record, DIGEST_P1 + side, check->plan->entrant_digests->pdata[index]))
    return TRUE;
  const Entrant *entrant = check->plan->config->entrants->pdata[index];
  const char *stored_name = record_tag(record, side == SIDE_P1 ? TAG_WHITE : TAG_BLACK);
  g_autofree char *name = shell_quote(entrant->name);
  if (g_str_equal(stored_name, entrant->name))
    return input_error(error,
                       NOT_OURS "the command, options or limits of %s have changed; add -replay %s "
                                "to play its games again",
                       entrant->name, name);
  return input_error(error,
                     NOT_OURS "engine %u was %s, and is now %s; list late entrants last, or add "
                              "-replay %s to play that engine's games again",
                     index + 1, QUOTED(word_of(stored_name)), entrant->name, name);
}

static gboolean check_entrants(ResumeCheck *check, const Record *record,
                               const ScheduledGame *scheduled, GError **error) {
  if (!has_digests(record))
    return check_id(check, record, error);
  return check_entrant(check, record, SIDE_P1, scheduled->entrants[SIDE_P1], error) &&
         check_entrant(check, record, SIDE_P2, scheduled->entrants[SIDE_P2], error);
}

/* Each shard works out the tournament's ID and schedule alone, so they must never change. */
static gboolean check_shard(const ResumeCheck *check, const Record *record, GError **error) {
  const Plan *plan = check->plan;
  return plan->config->n_shards == 0 ||
         (g_str_equal(record_tournament_id(record), plan->tournament_id) &&
          check->current.n_entrants == plan->schedule.n_entrants) ||
         input_error(error, NOT_OURS "the engines cannot change under -shard; " JOIN_SHARDS_HINT);
}

static gboolean check_round(const ResumeCheck *check, guint64 round, GError **error) {
  const Config *config = check->plan->config;
  const GArray *earlier = check->current.earlier;
  guint64 least_rounds =
      earlier->len > 0 ? g_array_index(earlier, Stage, earlier->len - 1).rounds : 0;
  if (least_rounds > config->rounds)
    return input_error(error,
                       "needs -rounds %" G_GUINT64_FORMAT " or more, as at the last late entry",
                       least_rounds);
  gboolean in_shard = config->n_shards == 0 || (round - 1) % config->n_shards == config->shard - 1;
  return (round <= config->rounds && in_shard) ||
         input_error(error, "lies outside the -rounds or the -shard asked for");
}

static gboolean keep_latest_schedule(ResumeCheck *check, GError **error) {
  if (check->tournament_id != NULL && schedule_leads_to(&check->current, &check->latest))
    return TRUE;
  if (check->tournament_id != NULL && !schedule_leads_to(&check->latest, &check->current))
    return input_error(error, "is from a copy of this tournament that took other late entries");
  schedule_copy(&check->latest, &check->current);
  return TRUE;
}

gboolean resume_check_game(ResumeCheck *check, const PgnGame *game, ScheduledGame *scheduled,
                           GError **error) {
  const Record *record = &game->record;
  const char *id = record_tournament_id(record);
  /* A game with no ID that follows games of ours is more likely damaged than foreign. */
  gboolean is_foreign = check->tournament_id == NULL
                            ? *id == '\0'
                            : *id != '\0' && !g_str_equal(id, check->tournament_id);
  if (is_foreign || (has_digests(record) &&
                     !digest_is(record, DIGEST_CONDITIONS, check->plan->conditions_digest)))
    return input_error(error, NOT_OURS ALL_THE_SAME);
  guint64 number, total, rounds;
  if (*id == '\0' || !text_to_fraction(record_tag(record, TAG_GAME), &number, &total) ||
      !word_to_number(word_of(record_tag(record, TAG_ROUNDS)), &rounds) || rounds == 0)
    return input_error(error, DAMAGED);
  if (!read_schedule(check, record, total / rounds, error))
    return FALSE;
  *scheduled = schedule_find_game(&check->current, number - 1);
  if (!check_shard(check, record, error) || !check_entrants(check, record, scheduled, error))
    return FALSE;
  Side winner;
  if (!game->has_end || game->syntax_error != NULL || !record_winner(record, &winner))
    return input_error(error, DAMAGED);
  if (!check_round(check, scheduled->round, error) || !keep_latest_schedule(check, error))
    return FALSE;
  if (check->tournament_id == NULL)
    check->tournament_id = g_strdup(id);
  return TRUE;
}

gboolean resume_check_torn_game(const ResumeCheck *check, const Record *record) {
  const char *id = record_tag(record, TAG_TOURNAMENT);
  const char *our_id =
      check->tournament_id != NULL ? check->tournament_id : check->plan->tournament_id;
  return (*id == '\0' || g_str_equal(id, our_id)) &&
         (!has_digests(record) ||
          digest_is(record, DIGEST_CONDITIONS, check->plan->conditions_digest));
}

void resume_check_finish(const ResumeCheck *check) {
  if (check->tournament_id != NULL)
    plan_continue(check->plan, check->tournament_id, &check->latest);
}
