/* The results as one JSON object (-json). */
#include <json-glib/json-glib.h>
#include <math.h>

#include "match/rating/ratings.h"
#include "match/report/results.h"

static void add_count(JsonBuilder *json, const char *key, guint64 count) {
  json_builder_add_int_value(json_builder_set_member_name(json, key), (gint64)count);
}

/* JSON has no NaN or infinity, so a figure that cannot be computed is null. */
static void add_real(JsonBuilder *json, const char *key, double value) {
  json_builder_set_member_name(json, key);
  if (isfinite(value))
    json_builder_add_double_value(json, value);
  else
    json_builder_add_null_value(json);
}

/* NULL is written as null. */
static void add_text(JsonBuilder *json, const char *key, const char *text) {
  json_builder_add_string_value(json_builder_set_member_name(json, key), text);
}

static void add_entrant(JsonBuilder *json, const EntrantStats *stats, const Skipped *skipped) {
  json_builder_begin_object(json);
  add_text(json, "name", stats->name);
  if (stats->rank > 0)
    add_count(json, "rank", stats->rank);
  else
    add_text(json, "rank", NULL);
  add_count(json, "games", entrant_stats_games(stats));
  add_count(json, "wins", stats->wins);
  add_count(json, "losses", stats->losses);
  add_real(json, "accuracy", entrant_stats_accuracy(stats));
  add_count(json, "forfeits", entrant_stats_forfeits(stats));
  add_count(json, "draws", stats->draws);
  add_real(json, "elo", stats->elo);
  add_real(json, "elo_error", stats->elo_error);
  add_count(json, "graded", stats->won_positions);
  add_count(json, "moves", stats->moves);
  add_text(json, "unrated", elo_status_reason(stats->elo_status));
  add_text(json, "skipped", skipped_reason(skipped, stats->name));
  json_builder_end_object(json);
}

static void add_pairing(JsonBuilder *json, const Pairing *pairing, const Sprt *sprt) {
  static const char *const bases[] = {
      [RATED_BY_PAIRS] = "pairs", [RATED_BY_GAMES] = "games", [NOT_RATED] = NULL};
  json_builder_begin_object(json);
  add_text(json, "first", pairing->first->name);
  add_text(json, "second", pairing->second->name);
  add_count(json, "wins", pairing->wins);
  add_count(json, "losses", pairing->losses);
  json_builder_begin_array(json_builder_set_member_name(json, "pairs"));
  for (int i = 0; i < N_PAIR_RESULTS; i++)
    json_builder_add_int_value(json, (gint64)pairing->pairs.count[i]);
  json_builder_end_array(json);
  Rating rating = pairing_rating(pairing);
  add_real(json, "elo", rating.elo);
  add_real(json, "elo_error", rating.elo_error);
  add_real(json, "nelo", rating.nelo);
  add_real(json, "nelo_error", rating.nelo_error);
  add_real(json, "los", rating.los);
  add_real(json, "llr", pairing_sprt(pairing, sprt).llr);
  add_count(json, "draws", pairing->draws);
  add_text(json, "rated_by", bases[pairing_basis(pairing)]);
  json_builder_end_object(json);
}

static void add_sprt(JsonBuilder *json, const Standings *standings, const Sprt *sprt) {
  static const char *const decisions[] = {
      [SPRT_UNDECIDED] = "undecided", [SPRT_H0] = "H0", [SPRT_H1] = "H1"};
  SprtState state = standings_sprt(standings, sprt);
  json_builder_begin_object(json_builder_set_member_name(json, "sprt"));
  add_text(json, "engine", pairing_in_entry_order(standings->pairings->pdata[0]).first->name);
  add_real(json, "llr", state.llr);
  add_text(json, "verdict", decisions[state.decision]);
  add_text(json, "model", sprt_model_name(sprt));
  json_builder_end_object(json);
}

void results_write_json(const Standings *standings, const Config *config, GString *out) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  json_builder_begin_object(json);
  json_builder_begin_array(json_builder_set_member_name(json, "engines"));
  for (guint i = 0; i < standings->entrants->len; i++)
    add_entrant(json, standings->entrants->pdata[i], &standings->skipped);
  g_autoptr(GArray) absent = standings_list_absent(standings);
  for (guint i = 0; i < absent->len; i++)
    add_entrant(json, &g_array_index(absent, EntrantStats, i), &standings->skipped);
  json_builder_end_array(json);
  json_builder_begin_array(json_builder_set_member_name(json, "pairings"));
  for (guint i = 0; i < standings->pairings->len; i++)
    add_pairing(json, standings->pairings->pdata[i], &config->sprt);
  json_builder_end_array(json);
  if (config->sprt.enabled && standings->pairings->len == 1)
    add_sprt(json, standings, &config->sprt);
  json_builder_end_object(json);

  g_autoptr(JsonNode) root = json_builder_get_root(json);
  g_autofree char *text = json_to_string(root, TRUE);
  g_autoptr(GString) escaped = g_string_new(text);
  /* JSON-GLib 1.6 escapes every control character but this one. */
  g_string_replace(escaped, "\x1f", "\\u001f", 0);
  g_string_append_printf(out, "%s\n", escaped->str);
}
