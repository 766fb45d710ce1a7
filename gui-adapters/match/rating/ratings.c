#include "match/rating/ratings.h"

#include <math.h>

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
      [ELO_ABOVE_RATED] = "won all its rated games against the rated engines",
      [ELO_BELOW_RATED] = "lost all its rated games against the rated engines",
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

/* Returns the largest group, which is empty if no two entrants are linked. Gives every entrant the
 * status that it has if it is outside that group. */
static GPtrArray *find_largest_group(const Standings *standings) {
  guint n = standings->entrants->len;
  g_autofree EntrantSet *beaten = find_chains(standings);
  GPtrArray *largest = g_ptr_array_new();
  for (guint i = 0; i < n; i++) {
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    gboolean has_won = FALSE, has_lost = FALSE;
    for (guint j = 0; j < n; j++) {
      has_won |= set_has(&beaten[i], j);
      has_lost |= set_has(&beaten[j], i);
      if (set_has(&beaten[i], j) && set_has(&beaten[j], i))
        g_ptr_array_add(group, standings->entrants->pdata[j]);
    }
    static const EloStatus statuses[2][2] = {{ELO_NO_GAMES, ELO_LOST_ALL},
                                             {ELO_WON_ALL, ELO_UNLINKED}};
    ((EntrantStats *)standings->entrants->pdata[i])->elo_status = statuses[has_won][has_lost];
    if (group->len > largest->len) {
      g_ptr_array_unref(largest);
      largest = g_steal_pointer(&group);
    }
  }
  return largest;
}

/* An entrant outside the rated group that beat a member cannot also have lost to one, or it would
 * belong to the group. Saying so is clearer than speaking of chains. */
static void compare_with_rated(const Standings *standings) {
  for (guint i = 0; i < standings->pairings->len; i++) {
    const Pairing *pairing = standings->pairings->pdata[i];
    Encounter encounter = encounter_of(pairing);
    gboolean first_won = encounter.count[PAIR_WON] > 0;
    if (!first_won && encounter.count[PAIR_LOST] == 0)
      continue;
    EntrantStats *winner = first_won ? pairing->first : pairing->second;
    EntrantStats *loser = first_won ? pairing->second : pairing->first;
    if (winner->elo_status == ELO_UNLINKED && loser->elo_status == ELO_RATED)
      winner->elo_status = ELO_ABOVE_RATED;
    else if (winner->elo_status == ELO_RATED && loser->elo_status == ELO_UNLINKED)
      loser->elo_status = ELO_BELOW_RATED;
  }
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

static void rate_many(const Standings *standings, GPtrArray *group) {
  /* The fit is quickest if those with many opponents come last. */
  g_ptr_array_sort(group, compare_by_opponents);
  EntrantStats **members = (EntrantStats **)group->pdata;
  g_autofree guint *player_at = g_new0(guint, standings->entrants->len);
  for (guint i = 0; i < group->len; i++)
    player_at[members[i]->place] = i;
  g_autofree Encounter *encounters = g_new(Encounter, standings->pairings->len);
  guint n_encounters = 0;
  for (guint i = 0; i < standings->pairings->len; i++) {
    const Pairing *pairing = standings->pairings->pdata[i];
    if (pairing->first->elo_status != ELO_RATED || pairing->second->elo_status != ELO_RATED)
      continue;
    Encounter encounter = encounter_of(pairing);
    encounter.first = player_at[encounter.first];
    encounter.second = player_at[encounter.second];
    encounters[n_encounters++] = encounter;
  }
  g_autofree FittedElo *ratings = logistic_fit(group->len, encounters, n_encounters);
  for (guint i = 0; i < group->len; i++) {
    members[i]->elo = ratings[i].elo;
    members[i]->elo_error = ratings[i].error;
  }
}

void ratings_compute(Standings *standings) {
  gboolean has_draws = FALSE;
  for (guint i = 0; i < standings->pairings->len; i++)
    has_draws |= ((const Pairing *)standings->pairings->pdata[i])->draws > 0;
  for (guint i = 0; i < standings->entrants->len; i++) {
    EntrantStats *stats = standings->entrants->pdata[i];
    stats->elo = stats->elo_error = NAN;
    stats->elo_status = has_draws ? ELO_DRAWS : ELO_TOO_MANY;
  }
  if (has_draws || standings->entrants->len > MAX_RATED_ENTRANTS)
    return;
  g_autoptr(GPtrArray) group = find_largest_group(standings);
  for (guint i = 0; i < group->len; i++)
    ((EntrantStats *)group->pdata[i])->elo_status = ELO_RATED;
  compare_with_rated(standings);
  if (group->len == 2)
    rate_two(group->pdata[0], group->pdata[1]);
  else if (group->len > 2)
    rate_many(standings, group);
}
