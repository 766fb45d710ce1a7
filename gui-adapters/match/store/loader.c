#include "match/store/loader.h"

#include "io/diagnostic.h"

void loader_init(Loader *loader, const Rules *assumed) {
  *loader = (Loader){.assumed = *assumed};
  standings_init(&loader->standings);
  seen_games_init(&loader->seen_games);
  history_init(&loader->history);
}

void loader_clear(Loader *loader) {
  standings_clear(&loader->standings);
  seen_games_clear(&loader->seen_games);
  history_clear(&loader->history);
  grader_clear(&loader->grader);
  for (Remark remark = 0; remark < N_REMARKS; remark++)
    g_free(loader->remarks[remark].first);
}

typedef struct {
  Loader *loader;
  const PgnGame *game;
  const char *file_name;
} Entry;

static void remark(Entry entry, Remark kind, const char *why) {
  if (entry.loader->remarks[kind].count++ == 0)
    entry.loader->remarks[kind].first =
        g_strdup_printf("%s, line %" G_GUINT64_FORMAT "%s%s", entry.file_name, entry.game->line,
                        why != NULL ? ": " : "", why != NULL ? why : "");
}

/* A finished game with the other winner was played under other rules. */
static gboolean check_winner(const Record *record, const History *history, GError **error) {
  Side winner;
  record_winner(record, &winner);
  return !history_is_over(history) || rules_winner(&history->rules, &history->position) == winner ||
         input_error(error, "its result does not fit the rules; was it played with -misere?");
}

static void grade(Entry entry) {
  Loader *loader = entry.loader;
  const Record *record = &entry.game->record;
  g_autoptr(GError) error = NULL;
  if (!record_get_game(record, &loader->assumed, &loader->history, &error) ||
      !check_winner(record, &loader->history, &error)) {
    remark(entry, REMARK_UNGRADED, error->message);
    return;
  }
  if (record->tags[TAG_VARIANT]->len == 0)
    remark(entry, REMARK_ASSUMED_RULES, NULL);
  grader_run(&loader->grader, &loader->history, GRADE_NODES);
  standings_add_moves(&loader->standings, record, &loader->history, &loader->grader);
}

void loader_add(Loader *loader, const PgnGame *game, const char *file_name) {
  Entry entry = {loader, game, file_name};
  const Record *record = &game->record;
  /* Others' games need no more than their tags. Ours have been torn if they lack their end. */
  gboolean has_result = record->tags[TAG_RESULT]->len > 0;
  gboolean may_be_ours = g_str_equal(record_tag(record, TAG_SITE), RECORD_SITE) ||
                         *record_tournament_id(record) != '\0';
  if (!game->has_tags || game->fault != NULL || (!game->whole && (may_be_ours || !has_result)))
    remark(entry, REMARK_TORN, game->fault);
  else if (!seen_games_add(&loader->seen_games, record))
    remark(entry, REMARK_DUPLICATE, NULL);
  else if (!standings_add_result(&loader->standings, record))
    remark(entry, REMARK_NO_RESULT, NULL);
  else if (record->moves->len > 0)
    grade(entry);
}

void loader_tell_remarks(const Loader *loader) {
  static const char *const texts[N_REMARKS] = {
      [REMARK_TORN] = "left out, as cut short or not PGN",
      [REMARK_NO_RESULT] = "left out, for want of a winner or of two different names",
      [REMARK_DUPLICATE] = "left out, as duplicates",
      [REMARK_UNGRADED] = "counted, but not graded",
      [REMARK_ASSUMED_RULES] = "graded by -rules, -misere and -max-take, as they name no rules",
  };
  for (Remark kind = 0; kind < N_REMARKS; kind++)
    if (loader->remarks[kind].count > 0)
      print_note("games %s: %" G_GUINT64_FORMAT " (the first at %s)", texts[kind],
                 loader->remarks[kind].count, loader->remarks[kind].first);
}
