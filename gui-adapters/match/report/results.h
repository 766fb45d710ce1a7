/* The results of a match or a report: as text for people (text.c), as JSON (json.c) or as CSV
 * (csv.c). */
#pragma once

#include "match/config/config.h"
#include "match/store/loader.h"

/* Checks that stored games can be reported on as the config asks, and prints a note on whatever
 * the report will assume or withhold. */
gboolean results_check_report(const Config *config, const Loader *loader, GError **error);

/* Sorts the standings, and prints them on standard output in the config's format. `preface` comes
 * before them, but on standard error if the format is not text. Returns the program's exit status,
 * which with -sprt-exit gives the test's decision. */
int results_print(const Config *config, Standings *standings, const char *preface);

/* Each of these appends the results to `out`. The standings must have been sorted. */
void results_write_text(const Standings *standings, const Config *config, GString *out);
void results_write_json(const Standings *standings, const Config *config, GString *out);
void results_write_csv(const Standings *standings, const Config *config, GString *out);

/* The accuracy in per cent, rounded down to one decimal so that only flawless play shows as 100.
 * The entrant must have an accuracy. */
double results_accuracy_percent(const EntrantStats *stats);

/* Rounds a rating to one decimal, and never to -0. */
double results_round_elo(double elo);
