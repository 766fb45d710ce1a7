#include "match/rating/standings.h"

#include <math.h>

#define LONGEST_SHOWN_NAME 100

/* Games of one round and pairing that wait, in order, for their twins with sides swapped. */
typedef struct {
  gint64 key; /* first, for g_int64_hash */
  gboolean first_was_p1;
  GByteArray *first_won;
  guint n_matched;
} Halves;

static void halves_free(gpointer data) {
  Halves *halves = data;
  g_byte_array_unref(halves->first_won);
  g_free(halves);
}

static void mistake_clear(Mistake *mistake) {
  g_free(mistake->position);
  g_free(mistake->played);
  g_free(mistake->right);
}

static void player_free(gpointer data) {
  Player *player = data;
  g_free(player->name);
  g_free(player->shown);
  g_free(player->first_forfeit);
  mistake_clear(&player->smallest_mistake);
  g_hash_table_unref(player->pairings);
  g_free(player);
}

void standings_init(Standings *standings) {
  *standings = (Standings){
      .by_name = g_hash_table_new(g_str_hash, g_str_equal),
      .players = g_ptr_array_new_with_free_func(player_free),
      .pairings = g_ptr_array_new_with_free_func(g_free),
      .halves = g_hash_table_new_full(g_int64_hash, g_int64_equal, halves_free, NULL),
  };
}

void standings_clear(Standings *standings) {
  g_hash_table_unref(standings->by_name);
  g_ptr_array_unref(standings->players);
  g_ptr_array_unref(standings->pairings);
  g_hash_table_unref(standings->halves);
}

Player *standings_find(const Standings *standings, const char *name) {
  return g_hash_table_lookup(standings->by_name, name);
}

static Player *enter(Standings *standings, const char *name) {
  Player *player = standings_find(standings, name);
  if (player == NULL) {
    player = g_new0(Player, 1);
    player->name = g_strdup(name);
    player->shown = text_printable(word_of(name), LONGEST_SHOWN_NAME + 10);
    player->pairings = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(standings->by_name, player->name, player);
    g_ptr_array_add(standings->players, player);
  }
  return player;
}

static Pairing *pair_up(Standings *standings, Player *const players[2], const Record *record) {
  Pairing *pairing = g_hash_table_lookup(players[0]->pairings, players[1]);
  if (pairing != NULL)
    return pairing;
  gboolean swap = strcmp(players[0]->name, players[1]->name) > 0;
  pairing = g_new(Pairing, 1);
  *pairing = (Pairing){.first = players[swap], .second = players[!swap]};
  /* In our own tournaments the engine entered first is p1 in the odd games. */
  guint64 number, total;
  if (text_to_fraction(record_tag(record, TAG_GAME), &number, &total))
    pairing->second_leads = players[number % 2 == 0] == pairing->second;
  g_hash_table_insert(players[0]->pairings, players[1], pairing);
  g_hash_table_insert(players[1]->pairings, players[0], pairing);
  g_ptr_array_add(standings->pairings, pairing);
  return pairing;
}

static void add_half(Standings *standings, Pairing *pairing, const Record *record,
                     gboolean first_was_p1, guint8 first_won) {
  Random hash = {GPOINTER_TO_SIZE(pairing)};
  random_mix(&hash, g_str_hash(record_tag(record, TAG_TOURNAMENT)));
  for (const char *at = record_tag(record, TAG_ROUND); *at != '\0'; at++)
    random_mix(&hash, (guchar)*at);
  gint64 key = (gint64)random_next(&hash);

  Halves *halves = g_hash_table_lookup(standings->halves, &key);
  if (halves == NULL) {
    halves = g_new(Halves, 1);
    *halves = (Halves){key, first_was_p1, g_byte_array_new(), 0};
    g_hash_table_add(standings->halves, halves);
  }
  if (halves->first_was_p1 == first_was_p1) {
    g_byte_array_append(halves->first_won, &first_won, 1);
    return;
  }
  pairing->pairs.count[first_won + halves->first_won->data[halves->n_matched++]]++;
  if (halves->n_matched == halves->first_won->len)
    g_hash_table_remove(standings->halves, &key);
}

gboolean standings_add_result(Standings *standings, const Record *record) {
  const char *white = record_tag(record, TAG_WHITE), *black = record_tag(record, TAG_BLACK);
  Side winner;
  if (!record_winner(record, &winner) || *white == '\0' || *black == '\0' ||
      g_str_equal(white, black))
    return FALSE;
  Player *const players[2] = {enter(standings, white), enter(standings, black)};
  Player *loser = players[side_other(winner)];
  standings->n_games++;
  players[winner]->wins++;
  loser->losses++;
  Termination termination = record_termination(record);
  loser->forfeits[termination] += termination != TERMINATION_NORMAL;
  if (termination != TERMINATION_NORMAL && loser->first_forfeit == NULL)
    loser->first_forfeit = text_printable(
        word_of(record->comment->len > 0 ? record->comment->str : termination_names[termination]),
        500);

  Pairing *pairing = pair_up(standings, players, record);
  gboolean first_won = players[winner] == pairing->first;
  pairing->wins += first_won;
  pairing->losses += !first_won;
  add_half(standings, pairing, record, players[SIDE_P1] == pairing->first, first_won);
  return TRUE;
}

/* Ties go to the text that sorts first, so that the order of the games does not matter. */
static void note_mistake(Mistake *mistake, const History *history, guint ply, Grader *grader) {
  g_auto(Position) position = {0};
  position_copy(&position, &history->start);
  for (guint i = 0; i < ply; i++)
    history_replay(history, i, &position);
  GString *text = g_string_new(NULL), *right = g_string_new(NULL);
  position_write(&position, text);
  Verdict verdict;
  effort_begin(solver_effort(grader->solver), NODES_PER_MS, EFFORT_UNLIMITED);
  solver_solve(grader->solver, &position, &verdict);
  move_write(&verdict.move, right);
  Word played = history_move(history, ply);
  Mistake found = {position_count_objects(&position), g_string_free(text, FALSE),
                   g_strndup(played.text, played.length), g_string_free(right, FALSE),
                   history->rules};

  int order = mistake->size == 0 || found.size < mistake->size
                  ? -1
                  : strcmp(found.position, mistake->position);
  gboolean better = verdict.outcome == OUTCOME_WIN &&
                    (order < 0 || (order == 0 && strcmp(found.played, mistake->played) < 0));
  mistake_clear(better ? mistake : &found);
  if (better)
    *mistake = found;
}

void standings_add_moves(Standings *standings, const Record *record, const History *history,
                         Grader *grader) {
  Player *players[2] = {standings_find(standings, record_tag(record, TAG_WHITE)),
                        standings_find(standings, record_tag(record, TAG_BLACK))};
  /* Positions only shrink, so a side's last mistake is its smallest. */
  gboolean has_erred[2] = {FALSE, FALSE};
  for (guint ply = history_length(history); ply-- > 0;) {
    Side side = history_mover(history, ply);
    Grade grade = grader_grade(grader, ply);
    players[side]->won_positions += grade != GRADE_NONE;
    players[side]->kept_wins += grade == GRADE_KEPT_WIN;
    Mistake *mistake = &players[side]->smallest_mistake;
    if (grade == GRADE_MISTAKE && !has_erred[side] &&
        (mistake->size == 0 || grader_size(grader, ply) <= mistake->size))
      note_mistake(mistake, history, ply, grader);
    has_erred[side] |= grade == GRADE_MISTAKE;
  }
}

static int by_score(gconstpointer first, gconstpointer second) {
  const Player *a = *(Player *const *)first, *b = *(Player *const *)second;
  if (player_score(a) != player_score(b))
    return player_score(a) > player_score(b) ? -1 : 1;
  return strcmp(a->name, b->name);
}

static int by_names(gconstpointer first, gconstpointer second) {
  const Pairing *a = *(Pairing *const *)first, *b = *(Pairing *const *)second;
  return a->first != b->first ? strcmp(a->first->name, b->first->name)
                              : strcmp(a->second->name, b->second->name);
}

void standings_sort(Standings *standings) {
  g_ptr_array_sort(standings->players, by_score);
  g_ptr_array_sort(standings->pairings, by_names);
  Player **players = (Player **)standings->players->pdata;
  for (guint i = 0; i < standings->players->len; i++) {
    gboolean tied = i > 0 && player_score(players[i - 1]) == player_score(players[i]);
    players[i]->rank = tied ? players[i - 1]->rank : i + 1;
  }
}

SprtState standings_sprt(const Standings *standings, const Sprt *sprt) {
  Pairs pairs = {0};
  if (standings->pairings->len == 1)
    pairs = pairing_from_leader(standings->pairings->pdata[0]).pairs;
  return stats_sprt(sprt, pairs);
}

guint64 player_forfeits(const Player *player) {
  guint64 total = 0;
  for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
    total += player->forfeits[termination];
  return total;
}

static double share(guint64 part, guint64 whole) {
  return whole > 0 ? (double)part / (double)whole : NAN;
}

double player_score(const Player *player) {
  return share(player->wins, player->wins + player->losses);
}

double player_accuracy(const Player *player) {
  return share(player->kept_wins, player->won_positions);
}

Pairing pairing_from_leader(const Pairing *pairing) {
  const guint64 *count = pairing->pairs.count;
  if (!pairing->second_leads)
    return *pairing;
  return (Pairing){pairing->second, pairing->first, FALSE,
                   pairing->losses, pairing->wins,  {{count[2], count[1], count[0]}}};
}
