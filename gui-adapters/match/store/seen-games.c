#include "match/store/seen-games.h"

#define PAGE_BITS 4096
#define MOST_RANGES 12

/* A set of numbers, in pages so that one huge number costs little. */
typedef struct {
  gint64 index; /* first, for g_int64_hash */
  guint8 bits[PAGE_BITS / 8];
} Page;

typedef struct {
  GHashTable *pages;
  guint64 count, total; /* the numbers should be 1 to `total` */
} Set;

typedef struct {
  Set games, shards;
  guint64 rounds;
} Entry;

static gboolean set_has(const Set *set, guint64 number) {
  const Page *page = g_hash_table_lookup(set->pages, &(gint64){(gint64)(number / PAGE_BITS)});
  return page != NULL && page->bits[number % PAGE_BITS / 8] >> number % 8 & 1;
}

/* Adds the first number of a tag like "3/8". FALSE if it was there already. */
static gboolean set_add(Set *set, const char *tag) {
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
  page->bits[number % PAGE_BITS / 8] |= 1 << number % 8;
  set->count++;
  return TRUE;
}

/* The least member from `from` on, or one past the total. */
static guint64 set_next(const Set *set, guint64 from) {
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

static void write_missing(const Set *set, const char *what, GString *out) {
  if (set->count >= set->total)
    return;
  g_string_append_printf(out, "Missing: %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " %s (",
                         set->total - set->count, set->total, what);
  guint n_ranges = 0;
  for (guint64 number = 1; number <= set->total && n_ranges <= MOST_RANGES; number++) {
    if (set_has(set, number))
      continue;
    text_append(out, n_ranges > 0 ? ", " : "");
    if (n_ranges++ == MOST_RANGES) {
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

static void entry_free(gpointer data) {
  Entry *entry = data;
  g_hash_table_unref(entry->games.pages);
  g_hash_table_unref(entry->shards.pages);
  g_free(entry);
}

void seen_games_init(SeenGames *seen_games) {
  seen_games->tournaments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
}

void seen_games_clear(SeenGames *seen_games) {
  g_hash_table_unref(seen_games->tournaments);
}

gboolean seen_games_add(SeenGames *seen_games, const Record *record) {
  const char *identity = record_tournament_id(record);
  Entry *entry = g_hash_table_lookup(seen_games->tournaments, identity);
  if (entry == NULL) {
    entry = g_new0(Entry, 1);
    entry->games.pages = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    entry->shards.pages = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_hash_table_insert(seen_games->tournaments, g_strdup(identity), entry);
  }
  if (*identity == '\0')
    return TRUE;
  guint64 rounds;
  if (word_to_number(word_of(record_tag(record, TAG_ROUNDS)), &rounds))
    entry->rounds = MAX(entry->rounds, rounds);
  set_add(&entry->shards, record_tag(record, TAG_SHARD));
  /* Shards beyond the number of rounds have nothing to play. */
  entry->shards.total = MIN(entry->shards.total, entry->rounds);
  return set_add(&entry->games, record_tag(record, TAG_GAME));
}

gboolean seen_games_has(const SeenGames *seen_games, const char *identity, guint64 game) {
  const Entry *entry = g_hash_table_lookup(seen_games->tournaments, identity);
  return entry != NULL && set_has(&entry->games, game);
}

guint seen_games_count_tournaments(const SeenGames *seen_games) {
  return g_hash_table_size(seen_games->tournaments);
}

gboolean seen_games_holds_only(const SeenGames *seen_games, const char *identity,
                               guint64 n_shards) {
  const Entry *entry = g_hash_table_lookup(seen_games->tournaments, identity);
  return seen_games_count_tournaments(seen_games) == (entry != NULL) &&
         (entry == NULL || entry->shards.total == 0 ||
          entry->shards.total == MIN(n_shards, entry->rounds));
}

void seen_games_write_missing(const SeenGames *seen_games, GString *out) {
  GHashTableIter tournaments;
  g_hash_table_iter_init(&tournaments, seen_games->tournaments);
  for (gpointer data; g_hash_table_iter_next(&tournaments, NULL, &data);) {
    const Entry *entry = data;
    write_missing(&entry->games, "games", out);
    if (entry->games.count < entry->games.total)
      write_missing(&entry->shards, "shards", out);
  }
}
