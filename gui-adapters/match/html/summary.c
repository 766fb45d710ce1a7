#include "match/html/summary.h"

#include <math.h>

#include "match/html/public-text.h"
#include "match/html/replay.h"
#include "match/rating/ratings.h"

typedef struct {
  JsonWriter json;
  const Collector *collector;
  const Standings *standings;
  GHashTable *indexes; /* Maps a KeptGame to its index in the list. */
} Summary;

static void add_count(JsonWriter *json, const char *key, guint64 count) {
  json_write_key(json, key);
  json_write_number(json, count);
}

static void add_real(JsonWriter *json, const char *key, double value) {
  json_write_key(json, key);
  json_write_double(json, value);
}

/* Writes nothing if the text is NULL. */
static void add_text(JsonWriter *json, const char *key, const char *text) {
  if (text == NULL)
    return;
  json_write_key(json, key);
  json_write_string(json, text);
}

static void begin_list(JsonWriter *json, const char *key) {
  json_write_key(json, key);
  json_begin_array(json);
}

static void add_two_counts(JsonWriter *json, const char *key, guint64 first, guint64 second) {
  begin_list(json, key);
  json_write_number(json, first);
  json_write_number(json, second);
  json_end_array(json);
}

static void add_bands(JsonWriter *json, const EntrantDetails *details) {
  begin_list(json, "bands");
  for (int band = 0; details != NULL && band < N_SIZE_BANDS; band++) {
    if (details->bands[band].graded == 0)
      continue;
    json_begin_object(json);
    add_count(json, "power", (guint64)band);
    add_count(json, "graded", details->bands[band].graded);
    add_count(json, "kept", details->bands[band].kept_wins);
    json_end_object(json);
  }
  json_end_array(json);
}

static void add_mistake(Summary *summary, const Mistake *mistake, const EntrantDetails *details) {
  JsonWriter *json = &summary->json;
  json_write_key(json, "mistake");
  json_begin_object(json);
  add_count(json, "game",
            GPOINTER_TO_UINT(g_hash_table_lookup(summary->indexes, details->mistake_game)));
  add_count(json, "ply", details->mistake_ply);
  json_write_key(json, "replay");
  replay_write_mistake(json, mistake);
  json_end_object(json);
}

static void write_entrant(Summary *summary, const EntrantStats *stats, const char *name) {
  JsonWriter *json = &summary->json;
  const EntrantDetails *details = collector_details(summary->collector, stats);
  json_begin_object(json);
  add_text(json, "name", name);
  add_count(json, "rank", stats->rank);
  add_count(json, "wins", stats->wins);
  add_count(json, "losses", stats->losses);
  add_count(json, "draws", stats->draws);
  add_count(json, "graded", stats->won_positions);
  add_count(json, "kept", stats->kept_wins);
  if (entrant_stats_withheld(stats) != NULL)
    json_add_string(json, "withheld", entrant_stats_withheld(stats));
  add_real(json, "elo", stats->elo);
  add_real(json, "eloError", stats->elo_error);
  add_real(json, "eloAtLeast", stats->elo_at_least);
  add_real(json, "eloAtMost", stats->elo_at_most);
  add_text(json, "unrated", elo_status_reason(stats->elo_status));
  const char *skipped = skipped_reason(&summary->standings->skipped, stats->name);
  g_autofree char *reason = skipped != NULL ? public_reason(skipped) : NULL;
  add_text(json, "skipped", reason);
  json_write_key(json, "forfeits");
  json_begin_object(json);
  for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
    if (stats->forfeits[termination] > 0)
      add_count(json, termination_names[termination], stats->forfeits[termination]);
  json_end_object(json);
  add_bands(json, details);
  if (details != NULL && details->mistake_game != NULL)
    add_mistake(summary, &stats->smallest_mistake, details);
  json_end_object(json);
}

/* Those that were skipped and have no game come last, so that the others' places are their indexes.
 */
static void add_entrants(Summary *summary) {
  g_autoptr(GArray) absent = standings_list_absent(summary->standings);
  g_autoptr(GPtrArray) entrants = g_ptr_array_new();
  g_ptr_array_extend(entrants, summary->standings->entrants, NULL, NULL);
  for (guint i = 0; i < absent->len; i++)
    g_ptr_array_add(entrants, &g_array_index(absent, EntrantStats, i));
  g_auto(GStrv) names = public_names(entrants);
  begin_list(&summary->json, "entrants");
  for (guint i = 0; i < entrants->len; i++)
    write_entrant(summary, entrants->pdata[i], names[i]);
  json_end_array(&summary->json);
}

static void write_pairing(Summary *summary, const Pairing *pairing) {
  JsonWriter *json = &summary->json;
  json_begin_object(json);
  add_two_counts(json, "players", pairing->first->place, pairing->second->place);
  add_two_counts(json, "wins", pairing->wins, pairing->losses);
  add_count(json, "draws", pairing->draws);
  json_end_object(json);
}

static void write_game(Summary *summary, const KeptGame *game) {
  JsonWriter *json = &summary->json;
  json_begin_object(json);
  add_count(json, "number", game->number);
  add_two_counts(json, "players", game->players[SIDE_P1]->place, game->players[SIDE_P2]->place);
  if (game->has_winner)
    add_count(json, "winner", game->winner);
  if (game->termination != TERMINATION_NORMAL)
    add_text(json, "forfeit", termination_names[game->termination]);
  add_text(json, "reason", game->reason);
  add_count(json, "moves", game->n_moves);
  add_two_counts(json, "mistakes", game->n_mistakes[SIDE_P1], game->n_mistakes[SIDE_P2]);
  json_end_object(json);
}

static void write_llr_point(JsonWriter *json, LlrPoint point) {
  if (!isfinite(point.llr))
    return;
  json_begin_array(json);
  json_write_number(json, point.n_games);
  json_write_double(json, point.llr);
  json_end_array(json);
}

/* Writes nothing unless there is a test with a result. */
static void add_sprt(Summary *summary) {
  static const char *const decisions[] = {
      [SPRT_UNDECIDED] = "undecided", [SPRT_H0] = "H0", [SPRT_H1] = "H1"};
  JsonWriter *json = &summary->json;
  const Sprt *sprt = summary->collector->sprt;
  SprtState state = standings_sprt(summary->standings, sprt);
  if (isnan(state.llr))
    return;
  Pairing pairing = pairing_in_entry_order(summary->standings->pairings->pdata[0]);
  json_write_key(json, "sprt");
  json_begin_object(json);
  add_two_counts(json, "players", pairing.first->place, pairing.second->place);
  add_text(json, "model", sprt_model_name(sprt));
  add_text(json, "verdict", decisions[state.decision]);
  add_real(json, "elo0", sprt->elo0);
  add_real(json, "elo1", sprt->elo1);
  add_real(json, "lower", state.lower);
  add_real(json, "upper", state.upper);
  begin_list(json, "curve");
  const GArray *curve = summary->collector->llr_curve;
  for (guint i = 0; i < curve->len; i++)
    write_llr_point(json, g_array_index(curve, LlrPoint, i));
  write_llr_point(json, (LlrPoint){summary->standings->n_games, state.llr});
  json_end_array(json);
  json_end_object(json);
}

void summary_write(const Collector *collector, const GPtrArray *games,
                   const GPtrArray *replay_files, GString *out) {
  const Standings *standings = &collector->loader->standings;
  g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
  Summary summary = {{.out = out}, collector, standings, indexes};
  for (guint i = 0; i < games->len; i++)
    g_hash_table_insert(indexes, games->pdata[i], GUINT_TO_POINTER(i));
  JsonWriter *json = &summary.json;
  json_begin_object(json);
  add_text(json, "event", collector->event);
  if (collector->rules.family != NULL && !collector->mixed_rules)
    replay_write_rules(json, &collector->rules);
  add_count(json, "gameCount", standings->n_games);
  if (seen_games_count_tournaments(&collector->loader->seen_games) <= 1)
    add_count(json, "scheduled", collector->n_scheduled);
  add_count(json, "sampledGames", SAMPLED_GAMES);
  add_count(json, "sampledLosses", SAMPLED_LOSSES);
  add_count(json, "gamesPerFile", GAMES_PER_FILE);
  add_sprt(&summary);
  add_entrants(&summary);
  begin_list(json, "pairings");
  for (guint i = 0; i < standings->pairings->len; i++)
    write_pairing(&summary, standings->pairings->pdata[i]);
  json_end_array(json);
  begin_list(json, "games");
  for (guint i = 0; i < games->len; i++)
    write_game(&summary, games->pdata[i]);
  json_end_array(json);
  begin_list(json, "replayFiles");
  for (guint i = 0; i < replay_files->len; i++)
    json_write_string(json, replay_files->pdata[i]);
  json_end_array(json);
  json_end_object(json);
}
