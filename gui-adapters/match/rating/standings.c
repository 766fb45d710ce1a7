#include "match/rating/standings.h"

#include <math.h>

/* An entrant's name has at most 100 bytes, to which "..." and " (2)" may have been added. */
#define MAX_PRINTED_NAME_BYTES 110
#define MAX_PRINTED_FORFEIT_BYTES 500

/* A queue of the games of one round and pairing that wait for a game with the sides swapped. In our
 * own tournaments there is at most one, but other managers play several pairs in a round. */
typedef struct {
  gint64 key;            /* This must be the first field, for g_int64_hash. */
  gboolean first_was_p1; /* In all these games, the pairing's `first` moved as p1. */
  GByteArray *first_won; /* 1 or 0 for each game, oldest first. */
  guint n_matched;       /* How many of them have been paired since. */
} UnpairedGames;

static void unpaired_games_free(gpointer data) {
  UnpairedGames *unpaired = data;
  g_byte_array_unref(unpaired->first_won);
  g_free(unpaired);
}

static void mistake_clear(Mistake *mistake) {
  g_free(mistake->position);
  g_free(mistake->played_move);
  g_free(mistake->winning_move);
}

static void entrant_stats_free(gpointer data) {
  EntrantStats *stats = data;
  g_free(stats->name);
  g_free(stats->printable_name);
  g_free(stats->first_forfeit);
  mistake_clear(&stats->smallest_mistake);
  g_hash_table_unref(stats->pairings);
  g_free(stats);
}

void standings_init(Standings *standings) {
  *standings = (Standings){
      .by_name = g_hash_table_new(g_str_hash, g_str_equal),
      .entrants = g_ptr_array_new_with_free_func(entrant_stats_free),
      .pairings = g_ptr_array_new_with_free_func(g_free),
      .unpaired = g_hash_table_new_full(g_int64_hash, g_int64_equal, unpaired_games_free, NULL),
  };
}

void standings_clear(Standings *standings) {
  g_hash_table_unref(standings->by_name);
  g_ptr_array_unref(standings->entrants);
  g_ptr_array_unref(standings->pairings);
  g_hash_table_unref(standings->unpaired);
}

EntrantStats *standings_find(const Standings *standings, const char *name) {
  return g_hash_table_lookup(standings->by_name, name);
}

static EntrantStats *find_or_add_entrant(Standings *standings, const char *name) {
  EntrantStats *stats = standings_find(standings, name);
  if (stats == NULL) {
    stats = g_new0(EntrantStats, 1);
    stats->name = g_strdup(name);
    stats->printable_name = text_printable(word_of(name), MAX_PRINTED_NAME_BYTES);
    stats->pairings = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(standings->by_name, stats->name, stats);
    g_ptr_array_add(standings->entrants, stats);
  }
  return stats;
}

static Pairing *find_or_add_pairing(Standings *standings, EntrantStats *const entrants[2],
                                    const Record *record) {
  Pairing *pairing = g_hash_table_lookup(entrants[SIDE_P1]->pairings, entrants[SIDE_P2]);
  if (pairing != NULL)
    return pairing;
  Side first = strcmp(entrants[SIDE_P1]->name, entrants[SIDE_P2]->name) > 0 ? SIDE_P2 : SIDE_P1;
  pairing = g_new(Pairing, 1);
  *pairing = (Pairing){.first = entrants[first], .second = entrants[side_other(first)]};
  /* In our own tournaments, the one entered first is p1 in odd games and p2 in even games. */
  guint64 number, total;
  if (text_to_fraction(record_tag(record, TAG_GAME), &number, &total)) {
    Side entered_first = number % 2 == 1 ? SIDE_P1 : SIDE_P2;
    pairing->second_was_entered_first = entrants[entered_first] == pairing->second;
  }
  g_hash_table_insert(entrants[SIDE_P1]->pairings, entrants[SIDE_P2], pairing);
  g_hash_table_insert(entrants[SIDE_P2]->pairings, entrants[SIDE_P1], pairing);
  g_ptr_array_add(standings->pairings, pairing);
  return pairing;
}

/* A hash of the pairing, the tournament and the round, which the two games of a pair share. */
static gint64 pair_key(const Pairing *pairing, const Record *record) {
  Random hash = {GPOINTER_TO_SIZE(pairing)};
  random_mix(&hash, g_str_hash(record_tag(record, TAG_TOURNAMENT)));
  for (const char *at = record_tag(record, TAG_ROUND); *at != '\0'; at++)
    random_mix(&hash, (guchar)*at);
  return (gint64)random_next(&hash);
}

/* Completes a pair if a game with the sides swapped is waiting. Otherwise this game waits. */
static void add_to_pair(Standings *standings, Pairing *pairing, const Record *record,
                        gboolean first_was_p1, guint8 first_won) {
  gint64 key = pair_key(pairing, record);
  UnpairedGames *unpaired = g_hash_table_lookup(standings->unpaired, &key);
  if (unpaired == NULL) {
    unpaired = g_new(UnpairedGames, 1);
    *unpaired = (UnpairedGames){key, first_was_p1, g_byte_array_new(), 0};
    g_hash_table_add(standings->unpaired, unpaired);
  }
  if (unpaired->first_was_p1 == first_was_p1) {
    g_byte_array_append(unpaired->first_won, &first_won, 1);
    return;
  }
  PairResult result = first_won + unpaired->first_won->data[unpaired->n_matched];
  pairing->pairs.count[result]++;
  unpaired->n_matched++;
  if (unpaired->n_matched == unpaired->first_won->len)
    g_hash_table_remove(standings->unpaired, &key);
}

/* Does nothing if the game was lost in the ordinary way. */
static void count_forfeit(EntrantStats *loser, const Record *record) {
  Termination termination = record_termination(record);
  if (termination == TERMINATION_NORMAL)
    return;
  loser->forfeits[termination]++;
  if (loser->first_forfeit == NULL) {
    const char *reason =
        record->comment->len > 0 ? record->comment->str : termination_names[termination];
    loser->first_forfeit = text_printable(word_of(reason), MAX_PRINTED_FORFEIT_BYTES);
  }
}

gboolean standings_add_result(Standings *standings, const Record *record) {
  const char *white = record_tag(record, TAG_WHITE), *black = record_tag(record, TAG_BLACK);
  Side winner;
  if (!record_winner(record, &winner) || *white == '\0' || *black == '\0' ||
      g_str_equal(white, black))
    return FALSE;
  EntrantStats *const entrants[2] = {find_or_add_entrant(standings, white),
                                     find_or_add_entrant(standings, black)};
  EntrantStats *loser = entrants[side_other(winner)];
  standings->n_games++;
  entrants[winner]->wins++;
  loser->losses++;
  count_forfeit(loser, record);

  Pairing *pairing = find_or_add_pairing(standings, entrants, record);
  gboolean first_won = entrants[winner] == pairing->first;
  pairing->wins += first_won;
  pairing->losses += !first_won;
  add_to_pair(standings, pairing, record, entrants[SIDE_P1] == pairing->first, first_won);
  return TRUE;
}

/* Whether `found`, which has no more objects than `best`, should replace it. A tie goes to the text
 * that sorts first, so that the order of the games does not matter. */
static gboolean is_smaller_mistake(const Mistake *found, const Mistake *best) {
  if (best->n_objects == 0 || found->n_objects < best->n_objects)
    return TRUE;
  int order = strcmp(found->position, best->position);
  if (order != 0)
    return order < 0;
  return strcmp(found->played_move, best->played_move) < 0;
}

/* Replaces `mistake` with the one made at `ply`, if that is smaller and a winning move is found. */
static void consider_mistake(Mistake *mistake, const History *history, guint ply, Grader *grader) {
  g_auto(Position) position = {0};
  position_copy(&position, &history->start);
  for (guint i = 0; i < ply; i++)
    history_replay(history, i, &position);
  GString *text = g_string_new(NULL), *winning_move = g_string_new(NULL);
  position_write(&position, text);
  Verdict verdict;
  effort_begin(solver_effort(grader->solver), NODES_PER_MS, EFFORT_UNLIMITED);
  solver_solve(grader->solver, &position, &verdict);
  move_write(&verdict.move, winning_move);
  Word played = history_move_text(history, ply);
  Mistake found = {.n_objects = position_count_objects(&position),
                   .position = g_string_free(text, FALSE),
                   .played_move = g_strndup(played.text, played.length),
                   .winning_move = g_string_free(winning_move, FALSE),
                   .rules = history->rules};

  if (verdict.outcome == OUTCOME_WIN && is_smaller_mistake(&found, mistake)) {
    mistake_clear(mistake);
    *mistake = found;
  } else {
    mistake_clear(&found);
  }
}

void standings_add_moves(Standings *standings, const Record *record, const History *history,
                         Grader *grader) {
  EntrantStats *entrants[2] = {standings_find(standings, record_tag(record, TAG_WHITE)),
                               standings_find(standings, record_tag(record, TAG_BLACK))};
  /* Positions only shrink, so a side's last mistake is its smallest. Going backwards,
   * that is the first one we meet. */
  gboolean mistake_seen[2] = {FALSE, FALSE};
  for (guint ply = history_length(history); ply-- > 0;) {
    Side side = history_mover(history, ply);
    Grade grade = grader_grade(grader, ply);
    entrants[side]->won_positions += grade != GRADE_NONE;
    entrants[side]->kept_wins += grade == GRADE_KEPT_WIN;
    if (grade != GRADE_MISTAKE || mistake_seen[side])
      continue;
    mistake_seen[side] = TRUE;
    Mistake *mistake = &entrants[side]->smallest_mistake;
    if (mistake->n_objects == 0 || grader_objects_left(grader, ply) <= mistake->n_objects)
      consider_mistake(mistake, history, ply, grader);
  }
}

static int compare_by_score(gconstpointer first, gconstpointer second) {
  const EntrantStats *a = *(EntrantStats *const *)first, *b = *(EntrantStats *const *)second;
  if (entrant_stats_score(a) != entrant_stats_score(b))
    return entrant_stats_score(a) > entrant_stats_score(b) ? -1 : 1;
  return strcmp(a->name, b->name);
}

static int compare_by_names(gconstpointer first, gconstpointer second) {
  const Pairing *a = *(Pairing *const *)first, *b = *(Pairing *const *)second;
  return a->first != b->first ? strcmp(a->first->name, b->first->name)
                              : strcmp(a->second->name, b->second->name);
}

void standings_sort(Standings *standings) {
  g_ptr_array_sort(standings->entrants, compare_by_score);
  g_ptr_array_sort(standings->pairings, compare_by_names);
  EntrantStats **entrants = (EntrantStats **)standings->entrants->pdata;
  for (guint i = 0; i < standings->entrants->len; i++) {
    gboolean tied =
        i > 0 && entrant_stats_score(entrants[i - 1]) == entrant_stats_score(entrants[i]);
    entrants[i]->rank = tied ? entrants[i - 1]->rank : i + 1;
  }
}

SprtState standings_sprt(const Standings *standings, const Sprt *sprt) {
  PairCounts pairs = {0};
  if (standings->pairings->len == 1)
    pairs = pairing_in_entry_order(standings->pairings->pdata[0]).pairs;
  return stats_sprt(sprt, pairs);
}

guint64 entrant_stats_forfeits(const EntrantStats *stats) {
  guint64 total = 0;
  for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
    total += stats->forfeits[termination];
  return total;
}

static double fraction(guint64 part, guint64 whole) {
  return whole > 0 ? (double)part / (double)whole : NAN;
}

double entrant_stats_score(const EntrantStats *stats) {
  return fraction(stats->wins, stats->wins + stats->losses);
}

double entrant_stats_accuracy(const EntrantStats *stats) {
  return fraction(stats->kept_wins, stats->won_positions);
}

Pairing pairing_in_entry_order(const Pairing *pairing) {
  const guint64 *count = pairing->pairs.count;
  if (!pairing->second_was_entered_first)
    return *pairing;
  return (Pairing){.first = pairing->second,
                   .second = pairing->first,
                   .wins = pairing->losses,
                   .losses = pairing->wins,
                   .pairs = {{count[PAIR_WON], count[PAIR_SPLIT], count[PAIR_LOST]}}};
}
