/* The results as CSV, with a row for each entrant (-csv). */
#include <math.h>

#include "match/report/results.h"
#include "positions/table-row.h"

static void write_header(GString *out) {
  text_append(out, "rank,name,games,wins,losses,score,accuracy,forfeits");
  for (Termination termination = TERMINATION_NORMAL + 1; termination < N_TERMINATIONS;
       termination++) {
    g_autofree char *column = g_strdup(termination_names[termination]);
    g_string_append_printf(out, ",%s", g_strdelimit(column, " ", '_'));
  }
  text_append(out,
              ",elo,elo_error,graded,moves,skipped,elo_at_least,elo_at_most,accuracy_withheld,id");
  g_string_append_c(out, '\n');
}

/* Appends a comma and the figure, or only the comma if the figure is NaN. */
static void write_elo(double elo, GString *out) {
  g_string_append_c(out, ',');
  if (!isnan(elo))
    g_string_append_printf(out, "%.1f", results_round_elo(elo));
}

/* An entrant with no games has neither a rank nor a score. */
static void write_row(const EntrantStats *stats, const Skipped *skipped, const Config *config,
                      GString *out) {
  if (stats->rank > 0)
    text_append_number(out, stats->rank);
  g_string_append_c(out, ',');
  table_write_text(stats->printable_name, ",;", out);
  g_string_append_printf(out, ",%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT ",",
                         entrant_stats_games(stats), stats->wins, stats->losses);
  if (entrant_stats_games(stats) > 0)
    g_string_append_printf(out, "%.6g", entrant_stats_score(stats));
  g_string_append_c(out, ',');
  if (!isnan(entrant_stats_accuracy(stats)))
    g_string_append_printf(out, "%.6g", entrant_stats_accuracy(stats));
  g_string_append_printf(out, ",%" G_GUINT64_FORMAT, entrant_stats_forfeits(stats));
  for (Termination termination = TERMINATION_NORMAL + 1; termination < N_TERMINATIONS;
       termination++)
    g_string_append_printf(out, ",%" G_GUINT64_FORMAT, stats->forfeits[termination]);
  write_elo(stats->elo, out);
  write_elo(stats->elo_error, out);
  g_string_append_printf(out, ",%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT, stats->won_positions,
                         stats->moves);
  const char *reason = skipped_reason(skipped, stats->name);
  g_string_append_c(out, ',');
  table_write_text(reason != NULL ? reason : "", ",;", out);
  write_elo(stats->elo_at_least, out);
  write_elo(stats->elo_at_most, out);
  const char *withheld = entrant_stats_withheld(stats);
  g_string_append_printf(out, ",%s,", withheld != NULL ? withheld : "");
  const char *id = config_entrant_id(config, stats->name);
  table_write_text(id != NULL ? id : "", ",;", out);
  g_string_append_c(out, '\n');
}

void results_write_csv(const Standings *standings, const Config *config, GString *out) {
  write_header(out);
  for (guint i = 0; i < standings->entrants->len; i++)
    write_row(standings->entrants->pdata[i], &standings->skipped, config, out);
  g_autoptr(GArray) absent = standings_list_absent(standings);
  for (guint i = 0; i < absent->len; i++)
    write_row(&g_array_index(absent, EntrantStats, i), &standings->skipped, config, out);
}
