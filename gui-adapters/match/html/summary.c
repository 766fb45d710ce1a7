#include "match/html/summary.h"

#include <math.h>

#include "match/html/replay.h"
#include "match/rating/ratings.h"

typedef struct {
  JsonWriter json;
  const Snapshot *snapshot;
  const Standings *standings;
  GHashTable *indexes; /* Maps a KeptGame to its index in the list. */
} Summary;

/* Writes nothing if the text is NULL. */
static void add_text(JsonWriter *json, const char *key, const char *text) {
  if (text == NULL)
    return;
  json_write_key(json, key);
  json_write_string(json, text);
}

static void add_two_counts(JsonWriter *json, const char *key, guint64 first, guint64 second) {
  json_add_array(json, key);
  json_write_number(json, first);
  json_write_number(json, second);
  json_end_array(json);
}

static void add_bands(JsonWriter *json, const EntrantExtras *extras) {
  json_add_array(json, "bands");
  for (int band = 0; extras != NULL && band < N_SIZE_BANDS; band++) {
    if (extras->bands[band].graded == 0)
      continue;
    json_begin_object(json);
    json_add_number(json, "power", (guint64)band);
    json_add_number(json, "graded", extras->bands[band].graded);
    json_add_number(json, "kept", extras->bands[band].kept_wins);
    json_end_object(json);
  }
  json_end_array(json);
}

static void add_mistake(Summary *summary, const Mistake *mistake, const EntrantExtras *extras) {
  JsonWriter *json = &summary->json;
  json_write_key(json, "mistake");
  json_begin_object(json);
  json_add_number(json, "game",
                  GPOINTER_TO_UINT(g_hash_table_lookup(summary->indexes, extras->mistake_game)));
  json_add_number(json, "ply", extras->mistake_ply);
  json_write_key(json, "replay");
  replay_write_mistake(json, mistake);
  json_end_object(json);
}

static void write_entrant(Summary *summary, const EntrantStats *stats) {
  JsonWriter *json = &summary->json;
  const EntrantExtras *extras = g_hash_table_lookup(summary->snapshot->extras, stats->name);
  json_begin_object(json);
  add_text(json, "name", g_hash_table_lookup(summary->snapshot->names, stats->name));
  json_add_number(json, "rank", stats->rank);
  json_add_number(json, "wins", stats->wins);
  json_add_number(json, "losses", stats->losses);
  json_add_number(json, "draws", stats->draws);
  json_add_number(json, "graded", stats->won_positions);
  json_add_number(json, "kept", stats->kept_wins);
  add_text(json, "withheld", entrant_stats_withheld(stats));
  json_add_double(json, "elo", stats->elo);
  json_add_double(json, "eloError", stats->elo_error);
  json_add_double(json, "eloAtLeast", stats->elo_at_least);
  json_add_double(json, "eloAtMost", stats->elo_at_most);
  add_text(json, "unrated", elo_status_reason(stats->elo_status));
  add_text(json, "skipped", skipped_summary(&summary->standings->skipped, stats->name));
  json_write_key(json, "forfeits");
  json_begin_object(json);
  for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
    if (stats->forfeits[termination] > 0)
      json_add_number(json, termination_names[termination], stats->forfeits[termination]);
  json_end_object(json);
  add_bands(json, extras);
  if (extras != NULL && extras->mistake_game != NULL)
    add_mistake(summary, &stats->smallest_mistake, extras);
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
  json_add_array(&summary->json, "entrants");
  for (guint i = 0; i < entrants->len; i++)
    write_entrant(summary, entrants->pdata[i]);
  json_end_array(&summary->json);
}

static void write_pairing(Summary *summary, const Pairing *pairing) {
  JsonWriter *json = &summary->json;
  json_begin_object(json);
  add_two_counts(json, "players", pairing->first->place, pairing->second->place);
  add_two_counts(json, "wins", pairing->wins, pairing->losses);
  json_add_number(json, "draws", pairing->draws);
  json_end_object(json);
}

static guint place_of(const Summary *summary, const KeptGame *game, Side side) {
  return standings_find(summary->standings, game->players[side]->name)->place;
}

static void write_game(Summary *summary, const KeptGame *game) {
  JsonWriter *json = &summary->json;
  json_begin_object(json);
  json_add_number(json, "number", game->number);
  add_two_counts(json, "players", place_of(summary, game, SIDE_P1),
                 place_of(summary, game, SIDE_P2));
  if (game->has_winner)
    json_add_number(json, "winner", game->winner);
  if (game->termination != TERMINATION_NORMAL)
    add_text(json, "forfeit", termination_names[game->termination]);
  add_text(json, "reason", game->reason);
  json_add_number(json, "moves", game->n_moves);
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
  const Sprt *sprt = summary->snapshot->sprt;
  SprtState state = standings_sprt(summary->standings, sprt);
  if (isnan(state.llr))
    return;
  Pairing pairing = pairing_in_entry_order(summary->standings->pairings->pdata[0]);
  json_write_key(json, "sprt");
  json_begin_object(json);
  add_two_counts(json, "players", pairing.first->place, pairing.second->place);
  add_text(json, "model", sprt_model_name(sprt));
  add_text(json, "verdict", decisions[state.decision]);
  json_add_double(json, "elo0", sprt->elo0);
  json_add_double(json, "elo1", sprt->elo1);
  json_add_double(json, "lower", state.lower);
  json_add_double(json, "upper", state.upper);
  json_add_array(json, "curve");
  const GArray *curve = summary->snapshot->llr_curve;
  for (guint i = 0; i < curve->len; i++)
    write_llr_point(json, g_array_index(curve, LlrPoint, i));
  write_llr_point(json, (LlrPoint){summary->standings->n_games, state.llr});
  json_end_array(json);
  json_end_object(json);
}

void summary_write(const Snapshot *snapshot, const GPtrArray *replay_files, GString *out) {
  const Standings *standings = &snapshot->standings;
  const GPtrArray *games = snapshot->games;
  g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
  Summary summary = {{.out = out}, snapshot, standings, indexes};
  for (guint i = 0; i < games->len; i++)
    g_hash_table_insert(indexes, games->pdata[i], GUINT_TO_POINTER(i));
  JsonWriter *json = &summary.json;
  json_begin_object(json);
  add_text(json, "event", snapshot->event);
  if (snapshot->rules.family != NULL)
    replay_write_rules(json, &snapshot->rules);
  json_add_number(json, "gameCount", standings->n_games);
  json_add_boolean(json, "running", snapshot->is_running);
  json_add_number(json, "scheduled", snapshot->n_scheduled);
  json_add_number(json, "sampledGames", SAMPLED_GAMES);
  json_add_number(json, "sampledLosses", SAMPLED_LOSSES);
  json_add_number(json, "gamesPerFile", GAMES_PER_FILE);
  add_sprt(&summary);
  add_entrants(&summary);
  json_add_array(json, "pairings");
  for (guint i = 0; i < standings->pairings->len; i++)
    write_pairing(&summary, standings->pairings->pdata[i]);
  json_end_array(json);
  json_add_array(json, "games");
  for (guint i = 0; i < games->len; i++)
    write_game(&summary, games->pdata[i]);
  json_end_array(json);
  json_add_array(json, "replayFiles");
  for (guint i = 0; i < replay_files->len; i++)
    json_write_string(json, replay_files->pdata[i]);
  json_end_array(json);
  json_end_object(json);
}
