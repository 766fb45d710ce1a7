#include "match/report/results.h"

#include <stdio.h>

#include "io/diagnostic.h"
#include "io/output.h"
#include "match/run/script-lines.h"

/* The exit status for each decision, with -sprt-exit. */
static const int sprt_exit_statuses[] = {
    [SPRT_H1] = EXIT_SPRT_H1, [SPRT_H0] = EXIT_SPRT_H0, [SPRT_UNDECIDED] = EXIT_SPRT_UNDECIDED};

typedef void (*ResultsWriter)(const Standings *standings, const Config *config, GString *out);

static const ResultsWriter writers[] = {
    [FORMAT_TEXT] = results_write_text,
    [FORMAT_JSON] = results_write_json,
    [FORMAT_CSV] = results_write_csv,
};

static gboolean check_sprt(const Config *config, const Loader *loader, GError **error) {
  const Standings *standings = &loader->standings;
  const char *name = config->sprt.engine;
  if (name != NULL && standings_find(standings, name) == NULL)
    return input_error(error, "-sprt names the engine %s, which has no finished game here",
                       QUOTED(word_of(name)));
  if (standings->pairings->len > 1) {
    if (config->sprt_exit)
      return input_error(error, "an SPRT compares two engines, not %u", standings->entrants->len);
    print_note("there is no verdict, as an SPRT compares two engines, not %u",
               standings->entrants->len);
    return TRUE;
  }
  Pairing pairing = pairing_in_entry_order(standings->pairings->pdata[0]);
  if (name != NULL || pairing_basis(&pairing) == NOT_RATED)
    return TRUE;
  if (seen_games_count_tournaments(&loader->seen_games) > 1)
    print_note("the SPRT tests %s, which comes first in the first tournament; "
               "choose with -sprt engine=NAME",
               pairing.first->printable_name);
  else if (seen_games_has_foreign(&loader->seen_games))
    print_note("the SPRT tests %s, which is White in the first game; choose with -sprt engine=NAME",
               pairing.first->printable_name);
  return TRUE;
}

gboolean results_check_report(const Config *config, const Loader *loader, GError **error) {
  const Standings *standings = &loader->standings;
  if (standings->n_games == 0)
    return input_error(error, "there is no finished game to report on");
  guint64 n_draws = 0;
  for (guint i = 0; i < standings->pairings->len; i++)
    n_draws += ((const Pairing *)standings->pairings->pdata[i])->draws;
  if (n_draws > 0)
    print_note("drawn games: %" G_GUINT64_FORMAT "; each scores half a win, but Elo and the SPRT "
               "are withheld between engines that drew, as Nim has no draws",
               n_draws);
  return !config->sprt.enabled || check_sprt(config, loader, error);
}

/* A match that has printed another manager's lines must end in that style too, or a script would
 * take our "Elo:" line for the one that it wants. */
static ResultsWriter choose_writer(const Config *config) {
  if (config->format == FORMAT_TEXT && config->output_style != OUTPUT_STYLE_BOUTON &&
      !config->report)
    return script_lines_write_end;
  return writers[config->format];
}

int results_print(const Config *config, Standings *standings, const char *preface) {
  Output output;
  output_init(&output);
  if (config->format == FORMAT_TEXT)
    text_append(output.text, preface);
  else
    (void)fputs(preface, stderr);
  standings_sort(standings);
  choose_writer(config)(standings, config, output.text);
  int status = EXIT_SUCCESS;
  if (config->sprt_exit)
    status = sprt_exit_statuses[standings_sprt(standings, &config->sprt).decision];
  return output_finish(&output, status);
}
