#include "match/run/entrant-faults.h"

#define KEPT_EXCHANGE_LINES 20
#define KEPT_STDERR_LINES 30

void entrant_faults_clear(EntrantFaults *faults) {
  g_free(faults->startup_error);
  g_free(faults->startup_summary);
  g_free(faults->failed_exchange);
  g_free(faults->stderr_tail);
}

/* Replaces `*kept` with the last `count` lines, indented. */
static void keep_tail(char **kept, const GString *lines, guint count) {
  GString *tail = g_string_new(NULL);
  transcript_write_tail(lines, count, "    ", tail);
  g_free(*kept);
  *kept = g_string_free(tail, FALSE);
}

void entrant_faults_record_failure(EntrantFaults *faults, const Transcript *transcript) {
  if (faults->failed_exchange != NULL)
    return;
  keep_tail(&faults->failed_exchange, transcript->exchange, KEPT_EXCHANGE_LINES);
  if (transcript->errors->len > 0)
    keep_tail(&faults->stderr_tail, transcript->errors, KEPT_STDERR_LINES);
}

void entrant_faults_record_exit(EntrantFaults *faults, const Transcript *transcript) {
  gboolean explains_failure = faults->failed_exchange != NULL && faults->stderr_tail != NULL;
  if (transcript->errors->len > 0 && !explains_failure)
    keep_tail(&faults->stderr_tail, transcript->errors, KEPT_STDERR_LINES);
}

/* When games run at once, those that hang end late, and so seem to come in a row even if good games
 * began between them. A game is therefore ignored if one that began after it has ended well. */
void entrant_faults_record_game(EntrantFaults *faults, guint64 game, gboolean hung) {
  if (entrant_faults_is_disqualified(faults) || game < faults->last_game_without_hang)
    return;
  if (hung) {
    faults->n_consecutive_hangs++;
  } else {
    faults->n_consecutive_hangs = 0;
    faults->last_game_without_hang = game;
  }
}

gboolean entrant_faults_is_disqualified(const EntrantFaults *faults) {
  return faults->n_consecutive_hangs >= MAX_CONSECUTIVE_HANGS;
}
