#include "match/html/collector.h"

#define MAX_LLR_POINTS 1000
#define MAX_EVENT_BYTES 200

static void details_free(gpointer data) {
  EntrantDetails *details = data;
  for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
    g_sequence_free(details->losses[termination]);
  g_clear_pointer(&details->mistake_game, kept_game_unref);
  g_free(details->mistake_position);
  g_free(details->mistake_move);
  g_free(details);
}

void collector_init(Collector *collector, const Loader *loader, const Config *config) {
  *collector = (Collector){.loader = loader,
                           .sprt = &config->sprt,
                           .sample = g_sequence_new(kept_game_unref),
                           .details = g_hash_table_new_full(NULL, NULL, NULL, details_free),
                           .llr_curve = g_array_new(FALSE, FALSE, sizeof(LlrPoint)),
                           .llr_step = 1};
  history_init(&collector->scratch);
  site_names_init(&collector->names, config);
  if (config->event != NULL)
    collector->event = text_printable(word_of(config->event), MAX_EVENT_BYTES);
}

void collector_clear(Collector *collector) {
  g_free(collector->event);
  rules_clear(&collector->rules);
  g_sequence_free(collector->sample);
  g_hash_table_unref(collector->details);
  g_array_unref(collector->llr_curve);
  site_names_clear(&collector->names);
  history_clear(&collector->scratch);
}

static EntrantDetails *find_or_add_details(Collector *collector, const EntrantStats *stats) {
  EntrantDetails *details = g_hash_table_lookup(collector->details, stats);
  if (details == NULL) {
    details = g_new0(EntrantDetails, 1);
    for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
      details->losses[termination] = g_sequence_new(kept_game_unref);
    g_hash_table_insert(collector->details, (gpointer)stats, details);
  }
  return details;
}

static int compare_priorities(gconstpointer first, gconstpointer second,
                              G_GNUC_UNUSED gpointer data) {
  const KeptGame *a = first, *b = second;
  return (a->priority > b->priority) - (a->priority < b->priority);
}

/* Adds the game if it is among the `size` of lowest priority so far. Returns whether it is. */
static gboolean offer_to_sample(GSequence *sample, int size, KeptGame *game) {
  if (g_sequence_get_length(sample) == size) {
    GSequenceIter *last = g_sequence_iter_prev(g_sequence_get_end_iter(sample));
    if (compare_priorities(game, g_sequence_get(last), NULL) >= 0)
      return FALSE;
    g_sequence_remove(last);
  }
  g_sequence_insert_sorted(sample, g_atomic_rc_box_acquire(game), compare_priorities, NULL);
  return TRUE;
}

/* When the curve is full, every other point is dropped, and points come half as often. */
static void extend_llr_curve(Collector *collector) {
  const Standings *standings = &collector->loader->standings;
  if (!collector->sprt->enabled || standings->n_games % collector->llr_step != 0)
    return;
  GArray *curve = collector->llr_curve;
  LlrPoint point = {standings->n_games, standings_sprt(standings, collector->sprt).llr};
  g_array_append_val(curve, point);
  if (curve->len < MAX_LLR_POINTS)
    return;
  for (guint i = 0; i < MAX_LLR_POINTS / 2; i++)
    g_array_index(curve, LlrPoint, i) = g_array_index(curve, LlrPoint, 2 * i + 1);
  g_array_set_size(curve, MAX_LLR_POINTS / 2);
  collector->llr_step *= 2;
}

static void note_rules(Collector *collector, const Rules *rules) {
  gboolean has_rules = collector->rules.family != NULL;
  if (has_rules && rules_equal(&collector->rules, rules))
    return;
  collector->mixed_rules = has_rules;
  rules_copy(&collector->rules, rules);
}

/* Counts one side's moves. Returns TRUE if the game holds that entrant's smallest mistake so far,
 * which is then its last mistake in the game. */
static gboolean add_moves(Collector *collector, const History *history, KeptGame *game, Side side) {
  const Grader *grader = &collector->loader->grader;
  EntrantDetails *details = find_or_add_details(collector, game->players[side]);
  guint last_mistake = 0;
  g_auto(Position) position = {0};
  position_copy(&position, &history->start);
  for (guint ply = 0; ply < history_length(history); ply++) {
    if (ply > 0)
      history_replay(history, ply - 1, &position);
    Grade grade = grader_grade(grader, ply);
    if (grade == GRADE_NONE || history_mover(history, ply) != side)
      continue;
    BandCounts *band = &details->bands[size_band_of(&position)];
    band->graded++;
    band->kept_wins += grade == GRADE_KEPT_WIN;
    if (grade == GRADE_MISTAKE)
      last_mistake = ply;
  }
  const Mistake *smallest = &game->players[side]->smallest_mistake;
  if (g_strcmp0(smallest->position, details->mistake_position) == 0 &&
      g_strcmp0(smallest->played_move, details->mistake_move) == 0)
    return FALSE;
  text_replace(&details->mistake_position, smallest->position);
  text_replace(&details->mistake_move, smallest->played_move);
  g_clear_pointer(&details->mistake_game, kept_game_unref);
  details->mistake_game = g_atomic_rc_box_acquire(game);
  details->mistake_ply = last_mistake;
  return TRUE;
}

/* Returns a game with only its numbers, its priority and its players. */
static KeptGame *identify_game(Collector *collector, const Record *record) {
  const Standings *standings = &collector->loader->standings;
  KeptGame *game = kept_game_new();
  game->serial = standings->n_games;
  guint64 total;
  if (text_to_fraction(record_tag(record, TAG_GAME), &game->number, &total))
    collector->n_scheduled = MAX(collector->n_scheduled, total);
  else
    game->number = standings->n_games;
  Random hash = {g_str_hash(record_tournament_id(record))};
  random_mix(&hash, game->number);
  game->priority = random_next(&hash);
  game->players[SIDE_P1] = standings_find(standings, record_tag(record, TAG_WHITE));
  game->players[SIDE_P2] = standings_find(standings, record_tag(record, TAG_BLACK));
  return game;
}

void collector_add(const Loader *loader, const Record *record, const History *history,
                   gpointer data) {
  Collector *collector = data;
  if (collector->event == NULL)
    collector->event = text_printable(word_of(record_tag(record, TAG_EVENT)), MAX_EVENT_BYTES);
  extend_llr_curve(collector);
  site_names_add_game(&collector->names, record);
  /* The loader skips the opening of a game that was forfeited before any move, but we show it. */
  if (history == NULL && record->moves->len == 0 && record->tags[TAG_FEN]->len > 0 &&
      record_replay(record, &loader->assumed_rules, &collector->scratch, NULL))
    history = &collector->scratch;

  g_autoptr(KeptGame) game = identify_game(collector, record);
  gboolean is_kept = offer_to_sample(collector->sample, SAMPLED_GAMES, game);
  Side winner;
  if (record_winner(record, &winner)) {
    EntrantDetails *loser = find_or_add_details(collector, game->players[side_other(winner)]);
    is_kept |= offer_to_sample(loser->losses[record_termination(record)], SAMPLED_LOSSES, game);
  }
  if (history != NULL) {
    note_rules(collector, &history->rules);
    is_kept |= add_moves(collector, history, game, SIDE_P1);
    is_kept |= add_moves(collector, history, game, SIDE_P2);
  }
  if (is_kept)
    kept_game_set_result(game, record);
  if (is_kept && history != NULL)
    kept_game_set_moves(game, history, &collector->rules, &loader->grader);
}
