#include "match/run/progress.h"

#include <math.h>
#include <unistd.h>

#include "match/run/script-lines.h"

/* The openings are said to decide if, after this many pairs in each pairing, this share is split.
 */
#define EARLY_PAIRS 20
#define DECISIVE_PERCENT 95

/* Appends the score between two entrants, or the best score if there are more. */
static void write_score(const Progress *progress, GString *line) {
  const Standings *standings = progress->standings;
  if (standings->pairings->len == 0)
    return;
  if (progress->config->entrants->len > 2) {
    const EntrantStats *best = standings->entrants->pdata[0];
    for (guint i = 1; i < standings->entrants->len; i++)
      if (entrant_stats_score(standings->entrants->pdata[i]) > entrant_stats_score(best))
        best = standings->entrants->pdata[i];
    g_string_append_printf(line, ", best %.1f%% by %s", 100 * entrant_stats_score(best),
                           best->printable_name);
    return;
  }
  Pairing pairing = pairing_in_entry_order(standings->pairings->pdata[0]);
  g_string_append_printf(line, ", score %" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT, pairing.wins,
                         pairing.losses);
  Rating rating = pairing_rating(&pairing);
  if (!isnan(rating.elo_error))
    g_string_append_printf(line, ", Elo %+.0f +/- %.0f", rating.elo, rating.elo_error);
  SprtState sprt = pairing_sprt(&pairing, &progress->config->sprt);
  if (!isnan(sprt.llr))
    g_string_append_printf(line, ", LLR %.2f", sprt.llr);
}

static char *format_status(const Progress *progress) {
  guint64 done = progress->standings->n_games;
  GString *line = g_string_new(NULL);
  g_string_append_printf(line, "%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT " games", done,
                         progress->total);
  double seconds = (double)MAX(g_get_monotonic_time() - progress->start_time, 1) / G_USEC_PER_SEC;
  double rate = (double)(done - progress->n_resumed) / seconds;
  if (rate > 0) {
    double seconds_left = (double)(progress->total - MIN(done, progress->total)) / rate;
    g_string_append_printf(line, ", %.*f/s, %.0f:%02.0f:%02.0f left", rate < 10 ? 2 : 0, rate,
                           floor(seconds_left / 3600), floor(fmod(seconds_left / 60, 60)),
                           floor(fmod(seconds_left, 60)));
  }
  write_score(progress, line);
  return g_string_free(line, FALSE);
}

static gboolean is_for_scripts(const Config *config) {
  return config->output_style != OUTPUT_STYLE_BOUTON;
}

static gboolean redraw(gpointer data) {
  Progress *progress = data;
  g_autofree char *text = format_status(progress);
  status_line_draw(&progress->line, text);
  return G_SOURCE_CONTINUE;
}

void progress_start(Progress *progress, Outputs *outputs, const Standings *standings,
                    guint64 total) {
  const Config *config = outputs->config;
  *progress = (Progress){.config = config,
                         .standings = standings,
                         .outputs = outputs,
                         .total = total,
                         .interval = config->rating_interval,
                         .n_resumed = standings->n_games,
                         .start_time = g_get_monotonic_time()};
  if (progress->interval == RATING_INTERVAL_AUTO)
    progress->interval = CLAMP(total / 10, 10, 1000);
  OutputKind stream = is_for_scripts(config) ? OUTPUT_STDERR : outputs_console(outputs);
  status_line_init(&progress->line, stream == OUTPUT_STDOUT ? STDOUT_FILENO : STDERR_FILENO,
                   outputs->writers[stream]);
  if (config->debug || is_for_scripts(config))
    progress->line.is_live = FALSE; /* Their lines would run into it. */
  if (progress->line.is_live)
    progress->redraw_timer = g_timeout_add(STATUS_LINE_INTERVAL_MS, redraw, progress);
}

void progress_begin_game(Progress *progress, const Plan *plan, const ScheduledGame *scheduled) {
  if (!is_for_scripts(progress->config))
    return;
  g_autoptr(GString) text = g_string_new(NULL);
  script_lines_write_start(plan, scheduled, text);
  outputs_write(progress->outputs, outputs_console(progress->outputs), text);
}

/* A match in which nearly every pair is split tells nothing, however long it runs. */
static void check_splits(Progress *progress) {
  const Standings *standings = progress->standings;
  guint64 enough_pairs = (guint64)EARLY_PAIRS * standings->pairings->len;
  if (progress->has_checked_splits || standings->n_games < 2 * enough_pairs)
    return;
  progress->has_checked_splits = TRUE;
  guint64 n_pairs = 0, n_split = 0, n_forfeits = 0;
  for (guint i = 0; i < standings->pairings->len; i++) {
    const Pairing *pairing = standings->pairings->pdata[i];
    n_pairs += pair_counts_total(pairing->pairs);
    n_split += pairing->pairs.count[PAIR_SPLIT];
  }
  for (guint i = 0; i < standings->entrants->len; i++)
    n_forfeits += entrant_stats_forfeits(standings->entrants->pdata[i]);
  /* With many games at once, some pairs are still open. Two broken engines also split their pairs.
   */
  if (2 * n_pairs < enough_pairs) {
    progress->has_checked_splits = progress->config->games_per_opening == 1;
    return;
  }
  if (100 * n_split < DECISIVE_PERCENT * n_pairs || n_forfeits >= n_pairs ||
      standings->n_games >= progress->total)
    return;
  g_autofree char *note =
      g_strdup_printf("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                      " pairs were split, so the openings decide these games. Try "
                      "-openings heaps=4 max=60 or other sizes, or tighter limits; nothing "
                      "separates engines that both play perfectly",
                      n_split, n_pairs);
  progress_note(progress, note);
}

void progress_count_game(Progress *progress, const ScheduledGame *scheduled, const Record *record) {
  const Standings *standings = progress->standings;
  check_splits(progress);
  gboolean is_due = progress->interval > 0 && standings->n_games % progress->interval == 0;
  if (is_for_scripts(progress->config)) {
    g_autoptr(GString) text = g_string_new(NULL);
    script_lines_write_finish(progress->config, standings, scheduled, record, text);
    /* After the last game, the ratings come with the results. */
    if (script_lines_ratings_are_due(progress->config, standings->n_games, progress->interval) &&
        standings->n_games < progress->total)
      script_lines_write_ratings(progress->config, standings, text);
    outputs_write(progress->outputs, outputs_console(progress->outputs), text);
  } else if (is_due && !progress->line.is_live) {
    g_autofree char *line = format_status(progress);
    progress_print(progress, "%s", line);
  }
}

void progress_print(Progress *progress, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  status_line_print(&progress->line, line);
}

void progress_note(Progress *progress, const char *message) {
  /* The note and the line may have different writers, which keep no order between them. */
  if (progress->line.is_live && isatty(STDERR_FILENO))
    status_line_note(&progress->line, message);
  else
    outputs_printf(progress->outputs, OUTPUT_STDERR, "%s: %s\n", g_get_prgname(), message);
}

void progress_stop(Progress *progress) {
  g_clear_handle_id(&progress->redraw_timer, g_source_remove);
  status_line_erase(&progress->line);
}
