#include "match/rating/ratings.h"

#include <math.h>

#include "match/rating/bounds.h"
#include "match/rating/logistic-fit.h"

/* No tournament of ours has more, but a report may, and the fit's time grows with the cube. */
#define MAX_RATED_ENTRANTS 1000

/* A set of entrants, by their places in the standings. */
typedef struct {
  guint64 words[(MAX_RATED_ENTRANTS + 63) / 64];
} EntrantSet;

static gboolean set_has(const EntrantSet *set, guint place) {
  return (set->words[place / 64] >> place % 64 & 1) != 0;
}

static void set_add(EntrantSet *set, guint place) {
  set->words[place / 64] |= (guint64)1 << place % 64;
}

const char *elo_status_reason(EloStatus status) {
  static const char *const reasons[N_ELO_STATUSES] = {
      [ELO_NO_GAMES] = "no game can be rated",
      [ELO_WON_ALL] = "won every rated game",
      [ELO_LOST_ALL] = "lost every rated game",
      [ELO_ABOVE_RATED] = "lost no rated game to the rated engines",
      [ELO_BELOW_RATED] = "won no rated game against the rated engines",
      [ELO_UNLINKED] = "no chain of wins leads both to and from a rated engine",
      [ELO_DRAWS] = "there are draws, and our statistics are for games without them",
      [ELO_TOO_MANY] = ("there are more than " G_STRINGIFY(MAX_RATED_ENTRANTS) " engines"),
  };
  return reasons[status];
}

/* Takes the same samples as pairing_rating, so that the two agree. */
static Encounter encounter_of(const Pairing *pairing) {
  Encounter encounter = {.first = pairing->first->place, .second = pairing->second->place};
  if (pairing_basis(pairing) == RATED_BY_PAIRS) {
    encounter.games_each = 2;
    for (PairResult result = 0; result < N_PAIR_RESULTS; result++)
      encounter.count[result] = (double)pairing->pairs.count[result];
  } else {
    encounter.games_each = 1;
    encounter.count[PAIR_WON] = (double)pairing->wins;
    encounter.count[PAIR_LOST] = (double)pairing->losses;
  }
  return encounter;
}

/* Returns, for each entrant, the set to which a chain of its wins leads (Warshall's algorithm). */
static EntrantSet *find_chains(const Standings *standings) {
  guint n = standings->entrants->len;
  EntrantSet *beaten = g_new0(EntrantSet, n);
  for (guint i = 0; i < standings->pairings->len; i++) {
    Encounter encounter = encounter_of(standings->pairings->pdata[i]);
    if (encounter.count[PAIR_WON] + encounter.count[PAIR_SPLIT] > 0)
      set_add(&beaten[encounter.first], encounter.second);
    if (encounter.count[PAIR_LOST] + encounter.count[PAIR_SPLIT] > 0)
      set_add(&beaten[encounter.second], encounter.first);
  }
  for (guint via = 0; via < n; via++)
    for (guint from = 0; from < n; from++)
      if (set_has(&beaten[from], via))
        for (gsize word = 0; word < G_N_ELEMENTS(beaten->words); word++)
          beaten[from].words[word] |= beaten[via].words[word];
  return beaten;
}

/* The state of one call of ratings_compute. The arrays are indexed by place. */
typedef struct {
  guint n;
  EntrantStats **entrants;
  EntrantSet *beaten;
  GPtrArray *groups; /* Of GPtrArray of EntrantStats. Every entrant is in one. */
} Field;

/* Divides the entrants into groups, and gives each the status that it has unless it is linked to
 * the rated group. */
static void find_groups(Field *field) {
  EntrantSet grouped = {0};
  for (guint i = 0; i < field->n; i++) {
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    gboolean has_won = FALSE, has_lost = FALSE;
    for (guint j = 0; j < field->n; j++) {
      gboolean is_above = set_has(&field->beaten[i], j), is_below = set_has(&field->beaten[j], i);
      has_won |= is_above;
      has_lost |= is_below;
      if ((i == j || (is_above && is_below)) && !set_has(&grouped, j)) {
        set_add(&grouped, j);
        g_ptr_array_add(group, field->entrants[j]);
      }
    }
    static const EloStatus statuses[2][2] = {{ELO_NO_GAMES, ELO_LOST_ALL},
                                             {ELO_WON_ALL, ELO_UNLINKED}};
    field->entrants[i]->elo_status = statuses[has_won][has_lost];
    if (group->len > 0)
      g_ptr_array_add(field->groups, g_steal_pointer(&group));
  }
}

static guint place_of(const GPtrArray *group) {
  return ((const EntrantStats *)group->pdata[0])->place;
}

/* How many entrants are in a group or below it. That is more than for any group below it. */
static guint height_of(const Field *field, const GPtrArray *group) {
  EntrantSet reached = field->beaten[place_of(group)];
  set_add(&reached, place_of(group));
  guint count = 0;
  for (gsize word = 0; word < G_N_ELEMENTS(reached.words); word++)
    count += (guint)__builtin_popcountll(reached.words[word]);
  return count;
}

static int compare_heights(gconstpointer first, gconstpointer second, gpointer field) {
  return (int)height_of(field, *(GPtrArray *const *)first) -
         (int)height_of(field, *(GPtrArray *const *)second);
}

/* Two entrants each get half of their pairing's figures, which is the same estimate. */
static void rate_two(EntrantStats *one, EntrantStats *other) {
  const Pairing *pairing = g_hash_table_lookup(one->pairings, other);
  Rating rating = pairing_rating(pairing);
  pairing->first->elo = rating.elo / 2;
  pairing->second->elo = 0 - rating.elo / 2; /* Plain negation would print a tie as -0. */
  one->elo_error = other->elo_error = rating.elo_error / 2;
}

static int compare_by_opponents(gconstpointer first, gconstpointer second) {
  const EntrantStats *a = *(EntrantStats *const *)first, *b = *(EntrantStats *const *)second;
  return (int)g_hash_table_size(a->pairings) - (int)g_hash_table_size(b->pairings);
}

/* Returns each member's rating within its group, in the group's order, which this may change. */
static FittedElo *fit_group(GPtrArray *group) {
  if (group->len == 1)
    return g_new0(FittedElo, 1);
  /* The fit is quickest if those with many opponents come last. */
  g_ptr_array_sort(group, compare_by_opponents);
  EntrantStats **members = (EntrantStats **)group->pdata;
  g_autoptr(GArray) encounters = g_array_new(FALSE, FALSE, sizeof(Encounter));
  for (guint i = 0; i < group->len; i++) {
    for (guint j = 0; j < group->len; j++) {
      const Pairing *pairing = g_hash_table_lookup(members[i]->pairings, members[j]);
      if (pairing == NULL || pairing->first != members[i])
        continue;
      Encounter encounter = encounter_of(pairing);
      encounter.first = i;
      encounter.second = j;
      g_array_append_val(encounters, encounter);
    }
  }
  return logistic_fit(group->len, (const Encounter *)encounters->data, encounters->len);
}

static void rate_group(GPtrArray *group) {
  EntrantStats **members = (EntrantStats **)group->pdata;
  for (guint i = 0; i < group->len; i++)
    members[i]->elo_status = ELO_RATED;
  if (group->len == 2) {
    rate_two(members[0], members[1]);
    return;
  }
  g_autofree FittedElo *ratings = fit_group(group);
  for (guint i = 0; i < group->len; i++) {
    members[i]->elo = ratings[i].elo;
    members[i]->elo_error = ratings[i].error;
  }
}

/* A floor rests on wins, and a ceiling on losses. Each value is the sign of a step that way. */
typedef enum { CEILING = -1, FLOOR = 1 } BoundKind;

static double *bound_of(EntrantStats *stats, BoundKind kind) {
  return kind == FLOOR ? &stats->elo_at_least : &stats->elo_at_most;
}

/* The rated games that `winner` won against `loser`. They are in different groups, so no pair of
 * theirs is split. */
static double count_swept_games(const EntrantStats *winner, const EntrantStats *loser) {
  const Pairing *pairing = g_hash_table_lookup(winner->pairings, loser);
  if (pairing == NULL)
    return 0;
  Encounter encounter = encounter_of(pairing);
  return encounter.games_each * encounter.count[pairing->first == winner ? PAIR_WON : PAIR_LOST];
}

/* Bounds a group by its games against those that have a rating, or a bound of the same kind. Its
 * members keep the gaps that their own games give them. Returns FALSE if it has no such game. */
static gboolean bound_group(const Field *field, GPtrArray *group, BoundKind kind) {
  g_autofree FittedElo *inner = fit_group(group);
  EntrantStats **members = (EntrantStats **)group->pdata;
  g_autoptr(GArray) sweeps = g_array_new(FALSE, FALSE, sizeof(Sweep));
  for (guint place = 0; place < field->n; place++) {
    EntrantStats *other = field->entrants[place];
    double elo = isnan(other->elo) ? *bound_of(other, kind) : other->elo;
    for (guint i = 0; i < group->len && !isnan(elo); i++) {
      Sweep sweep = {kind * (inner[i].elo - elo), kind == FLOOR
                                                      ? count_swept_games(members[i], other)
                                                      : count_swept_games(other, members[i])};
      if (sweep.n_games > 0)
        g_array_append_val(sweeps, sweep);
    }
  }
  if (sweeps->len == 0)
    return FALSE;
  double shift = kind * bounds_find_shift(sweeps);
  for (guint i = 0; i < group->len; i++)
    *bound_of(members[i], kind) = inner[i].elo + shift;
  return TRUE;
}

/* Works outwards from the rated group, so that a group's opponents get their bounds before it. */
static void bound_others(const Field *field, const GPtrArray *rated, BoundKind kind) {
  const GPtrArray *groups = field->groups;
  for (guint i = 0; i < groups->len; i++) {
    GPtrArray *group = groups->pdata[kind == FLOOR ? i : groups->len - 1 - i];
    if (group == rated || !bound_group(field, group, kind))
      continue;
    for (guint member = 0; member < group->len; member++) {
      EntrantStats *stats = group->pdata[member];
      if (stats->elo_status == ELO_UNLINKED)
        stats->elo_status = kind == FLOOR ? ELO_ABOVE_RATED : ELO_BELOW_RATED;
    }
  }
}

/* Adds to `met` everyone to whom rated games lead from this place, and returns how many are new. */
static guint count_connected(const Field *field, guint place, EntrantSet *met) {
  guint count = 1;
  set_add(met, place);
  for (guint other = 0; other < field->n; other++)
    if (!set_has(met, other) &&
        (set_has(&field->beaten[place], other) || set_has(&field->beaten[other], place)))
      count += count_connected(field, other, met);
  return count;
}

/* If nobody is rated, there is no scale to build on. So those that lost everything are put level,
 * each of the others at its floor above them, and the average at 0. The figures are bounds only for
 * those at either end. */
static void bound_without_ratings(const Field *field) {
  if (count_connected(field, 0, &(EntrantSet){0}) < field->n)
    return;
  double mean = 0;
  for (guint i = 0; i < field->n; i++) {
    GPtrArray *group = field->groups->pdata[i];
    EntrantStats *stats = group->pdata[0];
    if (!bound_group(field, group, FLOOR))
      stats->elo_at_least = 0;
    mean += stats->elo_at_least / field->n;
  }
  for (guint i = 0; i < field->n; i++) {
    EntrantStats *stats = field->entrants[i];
    double elo = stats->elo_at_least - mean;
    stats->elo_at_least = stats->elo_status == ELO_WON_ALL ? elo : NAN;
    stats->elo_at_most = stats->elo_status == ELO_LOST_ALL ? elo : NAN;
  }
}

void ratings_compute(Standings *standings) {
  guint n = standings->entrants->len;
  gboolean has_draws = FALSE;
  for (guint i = 0; i < standings->pairings->len; i++)
    has_draws |= ((const Pairing *)standings->pairings->pdata[i])->draws > 0;
  for (guint i = 0; i < n; i++) {
    EntrantStats *stats = standings->entrants->pdata[i];
    stats->elo = stats->elo_error = stats->elo_at_least = stats->elo_at_most = NAN;
    stats->elo_status = has_draws ? ELO_DRAWS : ELO_TOO_MANY;
  }
  if (has_draws || n == 0 || n > MAX_RATED_ENTRANTS)
    return;
  g_autofree EntrantSet *beaten = find_chains(standings);
  g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  Field field = {n, (EntrantStats **)standings->entrants->pdata, beaten, groups};
  find_groups(&field);
  GPtrArray *largest = groups->pdata[0];
  for (guint i = 1; i < groups->len; i++)
    if (((GPtrArray *)groups->pdata[i])->len > largest->len)
      largest = groups->pdata[i];
  g_ptr_array_sort_with_data(groups, compare_heights, &field);
  if (largest->len == 1) {
    bound_without_ratings(&field);
    return;
  }
  rate_group(largest);
  bound_others(&field, largest, FLOOR);
  bound_others(&field, largest, CEILING);
}
