#include "match/run/script-lines.h"

#include <math.h>

#define U64 "%" G_GUINT64_FORMAT
#define RULE "--------------------------------------------------\n"
#define MIN_NAME_WIDTH 25

/* Each follows the colour of the loser. */
static const char *const forfeit_reasons[N_TERMINATIONS] = {
    [TERMINATION_ILLEGAL_MOVE] = " makes an illegal move",
    [TERMINATION_TIME_FORFEIT] = " loses on time",
    [TERMINATION_ABANDONED] = " disconnects",
    [TERMINATION_STALLED] = "'s connection stalls",
};

static const char *colour(Side side) {
  return side == SIDE_P1 ? "White" : "Black";
}

static const Entrant *entrant_at(const Config *config, guint index) {
  return config->entrants->pdata[index];
}

static void write_players(const Config *config, const ScheduledGame *scheduled, GString *out) {
  g_string_append_printf(out, "(%s vs %s)", entrant_at(config, scheduled->entrants[SIDE_P1])->name,
                         entrant_at(config, scheduled->entrants[SIDE_P2])->name);
}

/* Gets the pairing of a match of two. Returns FALSE if there are more entrants, or no games. */
static gboolean get_only_pairing(const Config *config, const Standings *standings,
                                 Pairing *pairing) {
  if (config->entrants->len != 2 || standings->pairings->len != 1)
    return FALSE;
  *pairing = pairing_in_entry_order(standings->pairings->pdata[0]);
  return TRUE;
}

/* Divides as the other managers do, which print "inf" and "nan". */
static double ratio(guint64 numerator, guint64 denominator) {
  if (denominator == 0)
    return numerator == 0 ? NAN : INFINITY;
  return (double)numerator / (double)denominator;
}

/* printf shows the sign of a NaN and of a zero, which would only puzzle a script. */
static double tidy(double value) {
  return isnan(value) ? NAN : value + 0.0;
}

/* Where we have no finite estimate because one side won every game, the others print infinity. */
static Rating tidy_rating(Rating rating, guint64 wins, guint64 losses) {
  if (isnan(rating.elo) && (wins == 0) != (losses == 0))
    rating.elo = wins > 0 ? INFINITY : -INFINITY;
  return (Rating){.elo = tidy(rating.elo),
                  .elo_error = tidy(rating.elo_error),
                  .nelo = tidy(rating.nelo),
                  .nelo_error = tidy(rating.nelo_error),
                  .los = tidy(rating.los)};
}

/* Before there is any evidence, the likelihood ratio is 1 and its logarithm is 0. */
static SprtState sprt_so_far(const Config *config, const Standings *standings) {
  SprtState state = standings_sprt(standings, &config->sprt);
  if (isnan(state.llr))
    state.llr = 0;
  return state;
}

static const char *hypothesis(SprtDecision decision) {
  return decision == SPRT_H1 ? "H1" : "H0";
}

void script_lines_write_start(const Plan *plan, const ScheduledGame *scheduled, GString *out) {
  g_string_append_printf(out, "Started game " U64 " of " U64 " ", scheduled->number + 1,
                         plan_total_games(plan));
  write_players(plan->config, scheduled, out);
  g_string_append_c(out, '\n');
}

void script_lines_write_finish(const Config *config, const Standings *standings,
                               const ScheduledGame *scheduled, const Record *record, GString *out) {
  g_string_append_printf(out, "Finished game " U64 " ", scheduled->number + 1);
  write_players(config, scheduled, out);
  Side winner;
  record_winner(record, &winner);
  const char *forfeit = forfeit_reasons[record_termination(record)];
  g_string_append_printf(out, ": %s {%s%s}\n", record_tag(record, TAG_RESULT),
                         colour(forfeit != NULL ? side_other(winner) : winner),
                         forfeit != NULL ? forfeit : " wins");
  Pairing pairing;
  if (config->output_style != OUTPUT_STYLE_CUTECHESS ||
      !get_only_pairing(config, standings, &pairing))
    return;
  guint64 n_games = pairing.wins + pairing.losses;
  g_string_append_printf(out, "Score of %s vs %s: " U64 " - " U64 " - 0  [%.3f] " U64 "\n",
                         pairing.first->printable_name, pairing.second->printable_name,
                         pairing.wins, pairing.losses, ratio(pairing.wins, n_games), n_games);
}

static void write_cutechess_ratings(const Config *config, const Standings *standings,
                                    const Pairing *pairing, GString *out) {
  Rating rating = tidy_rating(pairing_rating(pairing), pairing->wins, pairing->losses);
  g_string_append_printf(out, "Elo difference: %.1f +/- %.1f, LOS: %.1f %%, DrawRatio: 0.0 %%\n",
                         rating.elo, rating.elo_error, 100 * rating.los);
  if (!config->sprt.enabled)
    return;
  SprtState state = sprt_so_far(config, standings);
  g_string_append_printf(out, "SPRT: llr %.2f (%.1f%%), lbound %.2f, ubound %.2f", state.llr,
                         100 * state.llr / state.upper, state.lower, state.upper);
  if (state.decision != SPRT_UNDECIDED)
    g_string_append_printf(out, " - %s was accepted", hypothesis(state.decision));
  g_string_append_c(out, '\n');
}

static char *describe_limit(const TimeControl *control) {
  GString *text = g_string_new(NULL);
  if (control->base > 0 || control->increment > 0) {
    if (control->moves > 0)
      g_string_append_printf(text, U64 "/", control->moves);
    g_string_append_printf(text, "%g", (double)control->base / G_USEC_PER_SEC);
    if (control->increment > 0)
      g_string_append_printf(text, "+%g", (double)control->increment / G_USEC_PER_SEC);
  } else if (control->movetime > 0) {
    g_string_append_printf(text, "%g/move", (double)control->movetime / G_USEC_PER_SEC);
  } else if (control->depth > 0) {
    g_string_append_printf(text, U64 " plies", control->depth);
  } else if (control->nodes > 0) {
    g_string_append_printf(text, U64 " nodes", control->nodes);
  } else {
    text_append(text, "inf");
  }
  return g_string_free(text, FALSE);
}

/* The two NULLs are what fastchess prints when it knows neither the threads nor the hash size. */
static void write_fastchess_heading(const Config *config, const Pairing *pairing, GString *out) {
  gboolean is_swapped = !g_str_equal(pairing->first->name, entrant_at(config, 0)->name);
  g_autofree char *first = describe_limit(&entrant_at(config, is_swapped ? 1 : 0)->control);
  g_autofree char *second = describe_limit(&entrant_at(config, is_swapped ? 0 : 1)->control);
  g_string_append_printf(out, "Results of %s vs %s (%s", pairing->first->printable_name,
                         pairing->second->printable_name, first);
  if (!g_str_equal(first, second))
    g_string_append_printf(out, " - %s", second);
  text_append(out, ", NULL, NULL");
  if (config->book_path != NULL) {
    g_autofree char *book = g_path_get_basename(config->book_path);
    g_autofree char *printable = text_printable(word_of(book), G_MAXSSIZE);
    g_string_append_printf(out, ", %s", printable);
  }
  text_append(out, "):\n");
}

static void write_fastchess_ratings(const Config *config, const Standings *standings,
                                    const Pairing *pairing, GString *out) {
  write_fastchess_heading(config, pairing, out);
  Rating rating = tidy_rating(pairing_rating(pairing), pairing->wins, pairing->losses);
  g_string_append_printf(out, "Elo: %.2f +/- %.2f, nElo: %.2f +/- %.2f\nLOS: %.2f %%, ", rating.elo,
                         rating.elo_error, rating.nelo, rating.nelo_error, 100 * rating.los);
  const guint64 *count = pairing->pairs.count;
  gboolean shows_pairs = config->report_penta && pairing_basis(pairing) == RATED_BY_PAIRS;
  if (shows_pairs) /* fastchess counts a split pair as a draw. */
    g_string_append_printf(out, "DrawRatio: %.2f %%, PairsRatio: %.2f\n",
                           100 * ratio(count[PAIR_SPLIT], pair_counts_total(pairing->pairs)),
                           ratio(count[PAIR_WON], count[PAIR_LOST]));
  else
    text_append(out, "DrawRatio: 0.00 %\n");
  guint64 n_games = pairing->wins + pairing->losses;
  g_string_append_printf(
      out,
      "Games: " U64 ", Wins: " U64 ", Losses: " U64 ", Draws: 0, Points: " U64 ".0 (%.2f %%)\n",
      n_games, pairing->wins, pairing->losses, pairing->wins, 100 * ratio(pairing->wins, n_games));
  if (shows_pairs)
    g_string_append_printf(
        out, "Ptnml(0-2): [" U64 ", 0, " U64 ", 0, " U64 "], WL/DD Ratio: %.2f\n", count[PAIR_LOST],
        count[PAIR_SPLIT], count[PAIR_WON], ratio(count[PAIR_SPLIT], 0));
  if (!config->sprt.enabled)
    return;
  SprtState state = sprt_so_far(config, standings);
  g_string_append_printf(out, "LLR: %.2f (%.1f%%) (%.2f, %.2f) [%.2f, %.2f]\n", state.llr,
                         100 * state.llr / fabs(state.llr < 0 ? state.lower : state.upper),
                         state.lower, state.upper, config->sprt.elo0, config->sprt.elo1);
}

static int compare_scores(gconstpointer a, gconstpointer b) {
  double first = entrant_stats_score(*(EntrantStats *const *)a);
  double second = entrant_stats_score(*(EntrantStats *const *)b);
  return (first < second) - (first > second);
}

/* Each entrant is rated against all its opponents together, by single games. */
static void write_ranking(const Config *config, const Standings *standings, GString *out) {
  g_autoptr(GPtrArray) ranked = g_ptr_array_new();
  g_ptr_array_extend(ranked, standings->entrants, NULL, NULL);
  g_ptr_array_sort(ranked, compare_scores);
  gboolean shows_nelo = config->output_style == OUTPUT_STYLE_FASTCHESS;
  g_string_append_printf(out, "Rank %-*s %10s %10s", MIN_NAME_WIDTH, "Name", "Elo", "+/-");
  if (shows_nelo)
    g_string_append_printf(out, " %10s %10s", "nElo", "+/-");
  g_string_append_printf(out, " %10s %10s %10s\n", "Games", "Score", "Draw");
  for (guint i = 0; i < ranked->len; i++) {
    const EntrantStats *stats = ranked->pdata[i];
    Rating rating =
        tidy_rating(stats_rating_of_games(stats->wins, stats->losses), stats->wins, stats->losses);
    int decimals = shows_nelo ? 2 : 0;
    g_string_append_printf(out, "%4u %-*s %10.*f %10.*f", i + 1, MIN_NAME_WIDTH,
                           stats->printable_name, decimals, rating.elo, decimals, rating.elo_error);
    if (shows_nelo)
      g_string_append_printf(out, " %10.2f %10.2f", rating.nelo, rating.nelo_error);
    g_string_append_printf(out, " %10" G_GUINT64_FORMAT " %9.1f%% %9.1f%%\n",
                           stats->wins + stats->losses, 100 * entrant_stats_score(stats), 0.0);
  }
}

gboolean script_lines_ratings_are_due(const Config *config, guint64 n_games, guint64 interval) {
  gboolean counts_pairs = config->output_style == OUTPUT_STYLE_FASTCHESS && config->report_penta;
  guint64 unit = counts_pairs ? config->games_per_opening : 1;
  return interval > 0 && n_games % unit == 0 && n_games / unit % interval == 0;
}

void script_lines_write_ratings(const Config *config, const Standings *standings, GString *out) {
  if (standings->n_games == 0)
    return;
  gboolean is_fastchess = config->output_style == OUTPUT_STYLE_FASTCHESS;
  const char *rule = is_fastchess ? RULE : "";
  text_append(out, rule);
  Pairing pairing;
  if (!get_only_pairing(config, standings, &pairing))
    write_ranking(config, standings, out);
  else if (is_fastchess)
    write_fastchess_ratings(config, standings, &pairing, out);
  else
    write_cutechess_ratings(config, standings, &pairing, out);
  text_append(out, rule);
}

void script_lines_write_end(const Standings *standings, const Config *config, GString *out) {
  script_lines_write_ratings(config, standings, out);
  SprtDecision decision = standings_sprt(standings, &config->sprt).decision;
  if (config->output_style == OUTPUT_STYLE_FASTCHESS && decision != SPRT_UNDECIDED)
    g_string_append_printf(out, "SPRT ([%.2f, %.2f]) completed - %s was accepted\n",
                           config->sprt.elo0, config->sprt.elo1, hypothesis(decision));
  text_append(out, "Finished match\n");
}
