#include "match/html/snapshot.h"

static void add_game(gpointer game, gpointer games) {
  g_ptr_array_add(games, g_atomic_rc_box_acquire(game));
}

static void add_entrant(Snapshot *snapshot, const char *name, const EntrantDetails *details) {
  EntrantExtras *extras = g_new(EntrantExtras, 1);
  *extras =
      (EntrantExtras){.mistake_game = details->mistake_game, .mistake_ply = details->mistake_ply};
  memcpy(extras->bands, details->bands, sizeof extras->bands);
  g_hash_table_insert(snapshot->extras, (gpointer)name, extras);
  for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
    g_sequence_foreach(details->losses[termination], add_game, snapshot->games);
  if (details->mistake_game != NULL)
    add_game(details->mistake_game, snapshot->games);
}

Snapshot *snapshot_take(Collector *collector, gboolean is_running) {
  const Loader *loader = collector->loader;
  const GPtrArray *skipped = loader->standings.skipped.names;
  for (guint i = 0; i < skipped->len; i++)
    site_names_add_skipped(&collector->names, skipped->pdata[i]);
  Snapshot *snapshot = g_new(Snapshot, 1);
  *snapshot = (Snapshot){.is_running = is_running,
                         .extras = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                         .names = site_names_publish(&collector->names),
                         .games = g_ptr_array_new_with_free_func(kept_game_unref),
                         .event = collector->event,
                         .sprt = collector->sprt,
                         .llr_curve = g_array_copy(collector->llr_curve)};
  standings_copy(&snapshot->standings, &loader->standings);
  if (!collector->mixed_rules)
    rules_copy(&snapshot->rules, &collector->rules);
  if (seen_games_count_tournaments(&loader->seen_games) <= 1)
    snapshot->n_scheduled = collector->n_scheduled;
  g_sequence_foreach(collector->sample, add_game, snapshot->games);
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, collector->details);
  for (gpointer stats, details; g_hash_table_iter_next(&iter, &stats, &details);)
    add_entrant(snapshot, ((const EntrantStats *)stats)->name, details);
  return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
  standings_clear(&snapshot->standings);
  g_hash_table_unref(snapshot->extras);
  g_hash_table_unref(snapshot->names);
  g_ptr_array_unref(snapshot->games);
  rules_clear(&snapshot->rules);
  g_array_unref(snapshot->llr_curve);
  g_free(snapshot);
}

static int compare_games(gconstpointer first, gconstpointer second) {
  const KeptGame *a = *(KeptGame *const *)first, *b = *(KeptGame *const *)second;
  if (a->number != b->number)
    return a->number < b->number ? -1 : 1;
  if (a->priority != b->priority)
    return a->priority < b->priority ? -1 : 1;
  return (a->serial > b->serial) - (a->serial < b->serial);
}

void snapshot_arrange(Snapshot *snapshot) {
  standings_link_pairings(&snapshot->standings);
  standings_sort(&snapshot->standings);
  GPtrArray *games = snapshot->games;
  g_ptr_array_sort(games, compare_games);
  for (guint i = games->len; i-- > 1;)
    if (games->pdata[i] == games->pdata[i - 1])
      g_ptr_array_remove_index(games, i);
}
