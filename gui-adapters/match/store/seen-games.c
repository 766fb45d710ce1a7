#include "match/store/seen-games.h"

#include "match/store/attendance.h"

#define PAGE_BITS 4096
#define MAX_LISTED_RANGES 12

/* One bit for each of the PAGE_BITS numbers from `index` * PAGE_BITS on. */
typedef struct {
  gint64 index; /* This must be the first field, for g_int64_hash. */
  guint8 bits[PAGE_BITS / 8];
} Page;

/* A sparse bit set. Pages are made on demand, so that one huge number in a file costs little. */
typedef struct {
  GHashTable *pages;
  guint64 count; /* How many numbers are in the set. */
  guint64 total; /* A complete set holds the numbers from 1 to `total`. */
} NumberSet;

typedef struct {
  NumberSet games, shards;
  guint64 rounds; /* The largest Rounds tag seen, as a tournament may have been extended. */
  Attendance attendance;
} SeenTournament;

static gboolean set_has(const NumberSet *set, guint64 number) {
  gint64 index = (gint64)(number / PAGE_BITS);
  const Page *page = g_hash_table_lookup(set->pages, &index);
  guint bit = number % PAGE_BITS;
  return page != NULL && (page->bits[bit / 8] & (1 << (bit % 8))) != 0;
}

/* Given a tag like "3/8", adds 3 to the set and raises its total to 8. Returns FALSE if the number
 * was there already. A tag of any other form is ignored. */
static gboolean set_add_tag(NumberSet *set, const char *tag) {
  guint64 number, total;
  if (!text_to_fraction(tag, &number, &total))
    return TRUE;
  set->total = MAX(set->total, total);
  if (set_has(set, number))
    return FALSE;
  gint64 index = (gint64)(number / PAGE_BITS);
  Page *page = g_hash_table_lookup(set->pages, &index);
  if (page == NULL) {
    page = g_new0(Page, 1);
    page->index = index;
    g_hash_table_add(set->pages, page);
  }
  guint bit = number % PAGE_BITS;
  page->bits[bit / 8] |= 1 << (bit % 8);
  set->count++;
  return TRUE;
}

/* Returns the least number in the set that is at least `from`, or `total` + 1 if there is none. */
static guint64 set_next(const NumberSet *set, guint64 from) {
  guint64 least = set->total + 1;
  GHashTableIter pages;
  g_hash_table_iter_init(&pages, set->pages);
  for (gpointer page; g_hash_table_iter_next(&pages, &page, NULL);) {
    guint64 start = (guint64)((Page *)page)->index * PAGE_BITS;
    for (guint64 number = MAX(start, from); number < MIN(start + PAGE_BITS, least); number++)
      if (set_has(set, number))
        least = number;
  }
  return least;
}

/* Appends a line like "Missing: 5 of 20 games (3, 7-10)", unless the set is complete. */
static void write_missing(const NumberSet *set, const char *what, GString *out) {
  if (set->count >= set->total)
    return;
  g_string_append_printf(out, "Missing: %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " %s (",
                         set->total - set->count, set->total, what);
  guint n_ranges = 0;
  for (guint64 number = 1; number <= set->total && n_ranges <= MAX_LISTED_RANGES; number++) {
    if (set_has(set, number))
      continue;
    text_append(out, n_ranges > 0 ? ", " : "");
    if (n_ranges++ == MAX_LISTED_RANGES) {
      text_append(out, "and more");
      break;
    }
    guint64 end = set_next(set, number);
    text_append_number(out, number);
    if (end > number + 1)
      g_string_append_printf(out, "-%" G_GUINT64_FORMAT, end - 1);
    number = end;
  }
  text_append(out, ")\n");
}

static void seen_tournament_free(gpointer data) {
  SeenTournament *tournament = data;
  g_hash_table_unref(tournament->games.pages);
  g_hash_table_unref(tournament->shards.pages);
  attendance_clear(&tournament->attendance);
  g_free(tournament);
}

void seen_games_init(SeenGames *seen_games) {
  seen_games->tournaments =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, seen_tournament_free);
}

void seen_games_clear(SeenGames *seen_games) {
  g_hash_table_unref(seen_games->tournaments);
}

gboolean seen_games_add(SeenGames *seen_games, const Record *record) {
  const char *tournament_id = record_tournament_id(record);
  SeenTournament *tournament = g_hash_table_lookup(seen_games->tournaments, tournament_id);
  if (tournament == NULL) {
    tournament = g_new0(SeenTournament, 1);
    tournament->games.pages = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    tournament->shards.pages = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    attendance_init(&tournament->attendance);
    g_hash_table_insert(seen_games->tournaments, g_strdup(tournament_id), tournament);
  }
  if (*tournament_id == '\0')
    return TRUE;
  /* The size of a tournament is stated by the games that were played since its last late entry. */
  int growth = attendance_read_schedule(&tournament->attendance, record);
  if (growth > 0)
    tournament->rounds = tournament->games.total = 0;
  guint64 rounds, total_before = tournament->games.total;
  if (growth >= 0 && word_to_number(word_of(record_tag(record, TAG_ROUNDS)), &rounds))
    tournament->rounds = MAX(tournament->rounds, rounds);
  set_add_tag(&tournament->shards, record_tag(record, TAG_SHARD));
  /* Shards beyond the number of rounds have nothing to play. */
  tournament->shards.total = MIN(tournament->shards.total, tournament->rounds);
  gboolean is_new = set_add_tag(&tournament->games, record_tag(record, TAG_GAME));
  if (growth < 0)
    tournament->games.total = total_before;
  if (is_new)
    attendance_add(&tournament->attendance, record);
  return is_new;
}

gboolean seen_games_has(const SeenGames *seen_games, const char *tournament_id, guint64 game) {
  const SeenTournament *tournament = g_hash_table_lookup(seen_games->tournaments, tournament_id);
  return tournament != NULL && set_has(&tournament->games, game);
}

guint seen_games_count_tournaments(const SeenGames *seen_games) {
  return g_hash_table_size(seen_games->tournaments);
}

gboolean seen_games_has_foreign(const SeenGames *seen_games) {
  return g_hash_table_contains(seen_games->tournaments, "");
}

gboolean seen_games_holds_only(const SeenGames *seen_games, const char *tournament_id,
                               guint64 n_shards) {
  const SeenTournament *tournament = g_hash_table_lookup(seen_games->tournaments, tournament_id);
  guint n_tournaments = seen_games_count_tournaments(seen_games);
  if (tournament == NULL)
    return n_tournaments == 0;
  guint64 shards_seen = tournament->shards.total;
  return n_tournaments == 1 && tournament->attendance.schedule.earlier->len == 0 &&
         (shards_seen == 0 || shards_seen == MIN(n_shards, tournament->rounds));
}

/* Counts each seat's stored games in which neither seat is vacant. */
static void count_due_games(const SeenTournament *tournament, guint64 n_due[MAX_ENTRANTS]) {
  const Schedule *schedule = &tournament->attendance.schedule;
  GHashTableIter pages;
  g_hash_table_iter_init(&pages, tournament->games.pages);
  for (gpointer page; g_hash_table_iter_next(&pages, &page, NULL);) {
    guint64 start = (guint64)((Page *)page)->index * PAGE_BITS;
    for (guint64 number = start; number < start + PAGE_BITS; number++) {
      if (!set_has(&tournament->games, number))
        continue;
      ScheduledGame game = schedule_find_game(schedule, number - 1);
      gboolean is_due = !schedule_is_vacant(schedule, game.entrants[SIDE_P1]) &&
                        !schedule_is_vacant(schedule, game.entrants[SIDE_P2]);
      n_due[game.entrants[SIDE_P1]] += is_due;
      n_due[game.entrants[SIDE_P2]] += is_due;
    }
  }
}

/* The games that a withdrawn entrant will never play are not missing. */
static void write_missing_after_withdrawal(const SeenTournament *tournament, const Skipped *skipped,
                                           GString *out) {
  const Schedule *schedule = &tournament->attendance.schedule;
  guint64 n_due[MAX_ENTRANTS] = {0}, n_stored = 0, n_meetings = 0;
  count_due_games(tournament, n_due);
  for (guint seat = 0; seat < schedule->n_entrants; seat++) {
    n_stored += n_due[seat];
    if (!schedule_is_vacant(schedule, seat))
      n_meetings += schedule_count_opponents(schedule, seat);
  }
  /* Both sums count everything from both sides. */
  guint64 total = tournament->rounds * schedule->games_per_opening * (n_meetings / 2);
  if (n_stored / 2 >= total)
    return;
  g_string_append_printf(out,
                         "Missing: %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                         " games among those that are not withdrawn\n",
                         total - n_stored / 2, total);
  attendance_write_missing(&tournament->attendance, tournament->rounds, n_due, skipped, out);
}

void seen_games_write_missing(const SeenGames *seen_games, const Skipped *skipped, GString *out) {
  GHashTableIter tournaments;
  g_hash_table_iter_init(&tournaments, seen_games->tournaments);
  for (gpointer data; g_hash_table_iter_next(&tournaments, NULL, &data);) {
    const SeenTournament *tournament = data;
    if (tournament->games.count >= tournament->games.total)
      continue;
    if (tournament->attendance.schedule.vacant->len > 0) {
      write_missing_after_withdrawal(tournament, skipped, out);
      continue;
    }
    write_missing(&tournament->games, "games", out);
    write_missing(&tournament->shards, "shards", out);
    attendance_write_missing(&tournament->attendance, tournament->rounds, NULL, skipped, out);
  }
}
