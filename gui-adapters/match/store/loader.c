#include "match/store/loader.h"

#include "options/flags.h"

void ledger_init(Ledger *ledger, const Rules *assumed) {
  *ledger = (Ledger){.assumed = *assumed};
  standings_init(&ledger->standings);
  census_init(&ledger->census);
  history_init(&ledger->history);
}

void ledger_clear(Ledger *ledger) {
  standings_clear(&ledger->standings);
  census_clear(&ledger->census);
  history_clear(&ledger->history);
  grader_clear(&ledger->grader);
  for (Remark remark = 0; remark < N_REMARKS; remark++)
    g_free(ledger->remarks[remark].first);
}

typedef struct {
  Ledger *ledger;
  const PgnGame *game;
  const char *file_name;
} Entry;

static void remark(Entry entry, Remark kind, const char *why) {
  if (entry.ledger->remarks[kind].count++ == 0)
    entry.ledger->remarks[kind].first =
        g_strdup_printf("%s, line %" G_GUINT64_FORMAT "%s%s", entry.file_name, entry.game->line,
                        why != NULL ? ": " : "", why != NULL ? why : "");
}

/* A finished game with the other winner was played under other rules. */
static gboolean check_winner(const Record *record, const History *history, GError **error) {
  Side winner;
  record_winner(record, &winner);
  return !history_is_over(history) || rules_winner(&history->rules, &history->position) == winner ||
         refuse(error, "its result does not fit the rules; was it played with -misere?");
}

static void grade(Entry entry) {
  Ledger *ledger = entry.ledger;
  const Record *record = &entry.game->record;
  g_autoptr(GError) error = NULL;
  if (!record_get_game(record, &ledger->assumed, &ledger->history, &error) ||
      !check_winner(record, &ledger->history, &error)) {
    remark(entry, REMARK_UNGRADED, error->message);
    return;
  }
  if (record->tags[TAG_VARIANT]->len == 0)
    remark(entry, REMARK_ASSUMED_RULES, NULL);
  grader_run(&ledger->grader, &ledger->history, GRADE_EFFORT);
  standings_add_moves(&ledger->standings, record, &ledger->history, &ledger->grader);
}

void ledger_add(Ledger *ledger, const PgnGame *game, const char *file_name) {
  Entry entry = {ledger, game, file_name};
  const Record *record = &game->record;
  /* Others' games need no more than their tags. Ours have been torn if they lack their end. */
  gboolean has_result = record->tags[TAG_RESULT]->len > 0;
  gboolean may_be_ours =
      g_str_equal(record_tag(record, TAG_SITE), RECORD_SITE) || *record_identity(record) != '\0';
  if (!game->has_tags || game->fault != NULL || (!game->whole && (may_be_ours || !has_result)))
    remark(entry, REMARK_TORN, game->fault);
  else if (!census_add(&ledger->census, record))
    remark(entry, REMARK_DUPLICATE, NULL);
  else if (!standings_add_result(&ledger->standings, record))
    remark(entry, REMARK_NO_RESULT, NULL);
  else if (record->moves->len > 0)
    grade(entry);
}

void ledger_tell_remarks(const Ledger *ledger) {
  static const char *const texts[N_REMARKS] = {
      [REMARK_TORN] = "left out, as cut short or not PGN",
      [REMARK_NO_RESULT] = "left out, for want of a winner or of two different names",
      [REMARK_DUPLICATE] = "left out, as duplicates",
      [REMARK_UNGRADED] = "counted, but not graded",
      [REMARK_ASSUMED_RULES] = "graded by -rules, -misere and -max-take, as they name no rules",
  };
  for (Remark kind = 0; kind < N_REMARKS; kind++)
    if (ledger->remarks[kind].count > 0)
      flags_note("games %s: %" G_GUINT64_FORMAT " (the first at %s)", texts[kind],
                 ledger->remarks[kind].count, ledger->remarks[kind].first);
}
