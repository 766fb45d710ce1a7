/* The results as one JSON object (-json). */
#include "io/json-writer.h"
#include "match/rating/ratings.h"
#include "match/report/results.h"

static void add_entrant(JsonWriter *json, const EntrantStats *stats, const Skipped *skipped,
                        const Config *config) {
  json_begin_object(json);
  json_add_string(json, "name", stats->name);
  if (stats->rank > 0)
    json_add_number(json, "rank", stats->rank);
  else
    json_add_null(json, "rank");
  json_add_number(json, "games", entrant_stats_games(stats));
  json_add_number(json, "wins", stats->wins);
  json_add_number(json, "losses", stats->losses);
  json_add_double(json, "accuracy", entrant_stats_accuracy(stats));
  json_add_number(json, "forfeits", entrant_stats_forfeits(stats));
  json_add_number(json, "draws", stats->draws);
  json_add_double(json, "elo", stats->elo);
  json_add_double(json, "elo_error", stats->elo_error);
  json_add_number(json, "graded", stats->won_positions);
  json_add_number(json, "moves", stats->moves);
  json_add_number(json, "unsolved", stats->unsolved);
  json_add_string(json, "accuracy_withheld", entrant_stats_withheld(stats));
  json_add_string(json, "unrated", elo_status_reason(stats->elo_status));
  json_add_string(json, "skipped", skipped_reason(skipped, stats->name));
  json_add_double(json, "elo_at_least", stats->elo_at_least);
  json_add_double(json, "elo_at_most", stats->elo_at_most);
  json_add_string(json, "id", config_entrant_id(config, stats->name));
  json_end_object(json);
}

static void add_pairing(JsonWriter *json, const Pairing *pairing, const Sprt *sprt) {
  static const char *const bases[] = {
      [RATED_BY_PAIRS] = "pairs", [RATED_BY_GAMES] = "games", [NOT_RATED] = NULL};
  json_begin_object(json);
  json_add_string(json, "first", pairing->first->name);
  json_add_string(json, "second", pairing->second->name);
  json_add_number(json, "wins", pairing->wins);
  json_add_number(json, "losses", pairing->losses);
  json_add_array(json, "pairs");
  for (int i = 0; i < N_PAIR_RESULTS; i++)
    json_write_number(json, pairing->pairs.count[i]);
  json_end_array(json);
  Rating rating = pairing_rating(pairing);
  json_add_double(json, "elo", rating.elo);
  json_add_double(json, "elo_error", rating.elo_error);
  json_add_double(json, "nelo", rating.nelo);
  json_add_double(json, "nelo_error", rating.nelo_error);
  json_add_double(json, "los", rating.los);
  json_add_double(json, "llr", pairing_sprt(pairing, sprt).llr);
  json_add_number(json, "draws", pairing->draws);
  json_add_string(json, "rated_by", bases[pairing_basis(pairing)]);
  json_end_object(json);
}

static void add_sprt(JsonWriter *json, const Standings *standings, const Sprt *sprt) {
  static const char *const decisions[] = {
      [SPRT_UNDECIDED] = "undecided", [SPRT_H0] = "H0", [SPRT_H1] = "H1"};
  SprtState state = standings_sprt(standings, sprt);
  json_add_object(json, "sprt");
  json_add_string(json, "engine",
                  pairing_in_entry_order(standings->pairings->pdata[0]).first->name);
  json_add_double(json, "llr", state.llr);
  json_add_string(json, "verdict", decisions[state.decision]);
  json_add_string(json, "model", sprt_model_name(sprt));
  json_end_object(json);
}

void results_write_json(const Standings *standings, const Config *config, GString *out) {
  JsonWriter *json = &(JsonWriter){.out = out, .is_indented = TRUE};
  json_begin_object(json);
  json_add_array(json, "engines");
  for (guint i = 0; i < standings->entrants->len; i++)
    add_entrant(json, standings->entrants->pdata[i], &standings->skipped, config);
  g_autoptr(GArray) absent = standings_list_absent(standings);
  for (guint i = 0; i < absent->len; i++)
    add_entrant(json, &g_array_index(absent, EntrantStats, i), &standings->skipped, config);
  json_end_array(json);
  json_add_array(json, "pairings");
  for (guint i = 0; i < standings->pairings->len; i++)
    add_pairing(json, standings->pairings->pdata[i], &config->sprt);
  json_end_array(json);
  if (config->sprt.enabled && standings->pairings->len == 1)
    add_sprt(json, standings, &config->sprt);
  json_end_object(json);
  g_string_append_c(out, '\n');
}
