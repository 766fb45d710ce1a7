#include "match/report/results.h"

#include <stdio.h>

#include "io/output.h"

/* The exit status for each decision, with -sprt-exit. */
static const int sprt_exit_statuses[] = {[SPRT_H1] = 0, [SPRT_H0] = 3, [SPRT_UNDECIDED] = 4};

typedef void (*ResultsWriter)(const Standings *standings, const Config *config, GString *out);

static const ResultsWriter writers[] = {
    [FORMAT_TEXT] = results_write_text,
    [FORMAT_JSON] = results_write_json,
    [FORMAT_CSV] = results_write_csv,
};

int results_print(const Config *config, Standings *standings, const char *preface) {
  Output output;
  output_init(&output);
  if (config->format == FORMAT_TEXT)
    text_append(output.text, preface);
  else
    (void)fputs(preface, stderr);
  standings_sort(standings);
  writers[config->format](standings, config, output.text);
  int status = EXIT_SUCCESS;
  if (config->sprt_exit)
    status = sprt_exit_statuses[standings_sprt(standings, &config->sprt).decision];
  return output_finish(&output, status);
}
