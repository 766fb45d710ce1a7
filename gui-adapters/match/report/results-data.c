#include <json-glib/json-glib.h>
#include <math.h>

#include "match/report/results.h"

static void add_count(JsonBuilder *json, const char *key, guint64 count) {
  json_builder_add_int_value(json_builder_set_member_name(json, key), (gint64)count);
}

static void add_real(JsonBuilder *json, const char *key, double value) {
  json_builder_set_member_name(json, key);
  if (isfinite(value))
    json_builder_add_double_value(json, value);
  else
    json_builder_add_null_value(json);
}

static void add_text(JsonBuilder *json, const char *key, const char *text) {
  json_builder_add_string_value(json_builder_set_member_name(json, key), text);
}

static void add_player(JsonBuilder *json, const Player *player) {
  json_builder_begin_object(json);
  add_text(json, "name", player->name);
  add_count(json, "rank", player->rank);
  add_count(json, "games", player->wins + player->losses);
  add_count(json, "wins", player->wins);
  add_count(json, "losses", player->losses);
  add_real(json, "accuracy", player_accuracy(player));
  add_count(json, "forfeits", player_forfeits(player));
  json_builder_end_object(json);
}

static void add_pairing(JsonBuilder *json, const Pairing *pairing, const Sprt *sprt) {
  json_builder_begin_object(json);
  add_text(json, "first", pairing->first->name);
  add_text(json, "second", pairing->second->name);
  add_count(json, "wins", pairing->wins);
  add_count(json, "losses", pairing->losses);
  json_builder_begin_array(json_builder_set_member_name(json, "pairs"));
  for (int i = 0; i < 3; i++)
    json_builder_add_int_value(json, (gint64)pairing->pairs.count[i]);
  json_builder_end_array(json);
  Rating rating = stats_rating(pairing->pairs);
  add_real(json, "elo", rating.elo);
  add_real(json, "elo_error", rating.elo_error);
  add_real(json, "nelo", rating.nelo);
  add_real(json, "nelo_error", rating.nelo_error);
  add_real(json, "los", rating.los);
  add_real(json, "llr", stats_sprt(sprt, pairing->pairs).llr);
  json_builder_end_object(json);
}

static void add_sprt(JsonBuilder *json, const Standings *standings, const Sprt *sprt) {
  static const char *const decisions[] = {
      [SPRT_UNDECIDED] = "undecided", [SPRT_H0] = "H0", [SPRT_H1] = "H1"};
  SprtState state = standings_sprt(standings, sprt);
  json_builder_begin_object(json_builder_set_member_name(json, "sprt"));
  add_text(json, "engine", pairing_from_leader(standings->pairings->pdata[0]).first->name);
  add_real(json, "llr", state.llr);
  add_text(json, "verdict", decisions[state.decision]);
  json_builder_end_object(json);
}

void results_write_json(const Standings *standings, const Config *config, GString *out) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  json_builder_begin_object(json);
  json_builder_begin_array(json_builder_set_member_name(json, "engines"));
  for (guint i = 0; i < standings->players->len; i++)
    add_player(json, standings->players->pdata[i]);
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
  g_string_replace(escaped, "\x1f", "\\u001f", 0); /* the one that JSON-GLib 1.6 leaves raw */
  g_string_append_printf(out, "%s\n", escaped->str);
}

/* An apostrophe keeps a spreadsheet from running a name as a formula. */
static void write_csv_text(const char *text, GString *out) {
  g_autoptr(GString) cell = g_string_new(text);
  if (strspn(text_skip_blanks(text), "=+-@") > 0)
    g_string_prepend_c(cell, '\'');
  const char *quote = strpbrk(text, ",;\"") != NULL ? "\"" : "";
  g_string_replace(cell, "\"", "\"\"", 0);
  g_string_append_printf(out, "%s%s%s", quote, cell->str, quote);
}

void results_write_csv(const Standings *standings, G_GNUC_UNUSED const Config *config,
                       GString *out) {
  text_append(out, "rank,name,games,wins,losses,score,accuracy,forfeits");
  for (Termination termination = TERMINATION_NORMAL + 1; termination < N_TERMINATIONS;
       termination++) {
    g_autofree char *column = g_strdup(termination_names[termination]);
    g_string_append_printf(out, ",%s", g_strdelimit(column, " ", '_'));
  }
  for (guint i = 0; i < standings->players->len; i++) {
    const Player *player = standings->players->pdata[i];
    g_string_append_printf(out, "\n%u,", player->rank);
    write_csv_text(player->shown, out);
    g_string_append_printf(
        out, ",%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT ",%.6g,",
        player->wins + player->losses, player->wins, player->losses, player_score(player));
    if (player->won_positions > 0)
      g_string_append_printf(out, "%.6g", player_accuracy(player));
    g_string_append_printf(out, ",%" G_GUINT64_FORMAT, player_forfeits(player));
    for (Termination termination = TERMINATION_NORMAL + 1; termination < N_TERMINATIONS;
         termination++)
      g_string_append_printf(out, ",%" G_GUINT64_FORMAT, player->forfeits[termination]);
  }
  g_string_append_c(out, '\n');
}
