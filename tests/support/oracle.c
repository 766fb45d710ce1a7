#include "support/oracle.h"

#define MOST_TAKE 2048

struct Oracle {
  char kind; /* h for a heap game, or the first letter of another */
  gboolean misere, unequal;
  int max_heaps_per_move, most_take;
  char digits[MOST_TAKE + 1]; /* octal, by take */
  GHashTable *outcomes;
};

Oracle *oracle_new(const char *rules, gboolean misere) {
  Oracle *oracle = g_new0(Oracle, 1);
  oracle->misere = misere;
  oracle->outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  oracle->kind = strchr("mwf", rules[0]) != NULL ? rules[0] : 'h';
  oracle->max_heaps_per_move = rules[0] == 'm' ? rules[strlen("moore:")] - '0' : 2;
  oracle->unequal = rules[0] == 'g';
  oracle->digits[0] = rules[0] == '4' || rules[0] == 'g' ? 4 : 0;
  for (int i = 1; g_ascii_isdigit(rules[0]) && rules[i + 1] != '\0'; i++)
    oracle->digits[i] = rules[i + 1] - '0';
  for (int root = 1; g_str_has_suffix(rules, "squares") && root * root <= MOST_TAKE; root++)
    oracle->digits[root * root] = 3;
  for (const char *at = rules; rules[0] == 's' && *at != '\0'; at++)
    if ((*at == ':' || *at == '/') && g_ascii_isdigit(at[1]))
      oracle->digits[strtol(at + 1, NULL, 10)] = 3;
  for (int take = 0; take <= MOST_TAKE; take++)
    oracle->most_take = oracle->digits[take] != 0 ? take : oracle->most_take;
  return oracle;
}

void oracle_free(Oracle *oracle) {
  g_hash_table_unref(oracle->outcomes);
  g_free(oracle);
}

static gboolean allows(const Oracle *oracle, int take, int left, int split) {
  int needed = split > 0 ? 4 : left > 0 ? 2 : 1;
  return (oracle->digits[take] & needed) && !(oracle->unequal && left == split);
}

typedef struct {
  Oracle *oracle;
  GString *list; /* or NULL to stop at the first winning move */
  gboolean only_winning, has_move, has_win;
} Survey;

static void see(Survey *survey, const Heaps *before, const Heaps *after, int first) {
  survey->has_move = TRUE;
  if (survey->only_winning &&
      ((survey->has_win && survey->list == NULL) || oracle_wins(survey->oracle, after)))
    return;
  survey->has_win = TRUE;
  int split = after->count > before->count ? after->sizes[before->count] : 0;
  for (int i = first; survey->list != NULL && i < before->count; i++)
    if (after->sizes[i] != before->sizes[i])
      g_string_append_printf(survey->list, "%s%c%d", i == first ? " " : "", 'a' + i,
                             before->sizes[i] - after->sizes[i] - split);
  if (survey->list != NULL && split > 0)
    g_string_append_printf(survey->list, "%c%d", 'a' + first, split);
}

static void see_takes(Survey *survey, const Heaps *before, Heaps after, int first, int heap,
                      int n_taken) {
  const Oracle *oracle = survey->oracle;
  for (int take = 1; take <= before->sizes[heap]; take++) {
    after.sizes[heap]--;
    after.limit = oracle->kind == 'f' ? 2 * take : 0;
    if ((oracle->kind == 'f' && take > before->limit) ||
        (oracle->kind == 'w' && n_taken == 1 && take != before->sizes[0] - after.sizes[0]))
      continue;
    see(survey, before, &after, first);
    for (int next = heap + 1; next < before->count && n_taken + 1 < oracle->max_heaps_per_move;
         next++)
      see_takes(survey, before, after, first, next, n_taken + 1);
  }
}

static void see_all(Survey *survey, const Heaps *before) {
  const Oracle *oracle = survey->oracle;
  for (int heap = 0; heap < before->count; heap++) {
    int size = before->sizes[heap];
    if (oracle->kind != 'h')
      see_takes(survey, before, *before, heap, heap, 0);
    for (int take = 0; oracle->kind == 'h' && take <= MIN(size, oracle->most_take); take++) {
      for (int split = 0; 2 * split <= size - take; split++) {
        if (!allows(oracle, take, size - take - split, split))
          continue;
        Heaps after = *before;
        after.sizes[heap] -= take + split;
        if (split > 0)
          after.sizes[after.count++] = split;
        see(survey, before, &after, heap);
      }
    }
  }
}

static int descending(const void *a, const void *b) {
  return *(const char *)b - *(const char *)a;
}

gboolean oracle_wins(Oracle *oracle, const Heaps *heaps) {
  char key[ORACLE_MOST_HEAPS + 2] = {(char)(heaps->limit + 1)};
  for (int i = 0; i < heaps->count; i++)
    key[i + 1] = (char)heaps->sizes[i];
  qsort(key + 1, (gsize)heaps->count, 1, descending);
  gpointer won;
  if (!g_hash_table_lookup_extended(oracle->outcomes, key, NULL, &won)) {
    Survey survey = {.oracle = oracle, .only_winning = TRUE};
    see_all(&survey, heaps);
    won = GINT_TO_POINTER(survey.has_move ? survey.has_win : oracle->misere);
    g_hash_table_insert(oracle->outcomes, g_strdup(key), won);
  }
  return GPOINTER_TO_INT(won);
}

char *oracle_list(Oracle *oracle, const Heaps *heaps, gboolean winning) {
  g_autoptr(GString) list = g_string_new(NULL);
  see_all(&(Survey){.oracle = oracle, .list = list, .only_winning = winning}, heaps);
  return g_strdup(list->len > 0 ? list->str + 1 : "none");
}

guint *oracle_values(const Oracle *oracle, int count) {
  guint *values = g_new0(guint, count);
  g_autofree int *reached_from = g_new0(int, 2 * count + 2);
  for (int size = 1; size < count; size++) {
    for (int take = 0; take <= MIN(size, oracle->most_take); take++)
      for (int split = 0; 2 * split <= (oracle->digits[take] & 4 ? size - take : 0); split++)
        if (allows(oracle, take, size - take - split, split))
          reached_from[values[size - take - split] ^ values[split]] = size;
    while (reached_from[values[size]] == size)
      values[size]++;
  }
  return values;
}

char *oracle_random_rules(GRand *random) {
  gboolean is_set = g_rand_int_range(random, 0, 4) == 0;
  GString *name = g_string_new(is_set ? "subtract:" : g_rand_int_range(random, 0, 5) ? "0." : "4.");
  for (int n = g_rand_int_range(random, 0, 4); n >= 0; n--)
    g_string_append_printf(name, is_set && n > 0 ? "%d/" : "%d",
                           g_rand_int_range(random, is_set || n == 0, is_set ? 12 : 8));
  return g_string_free(name, FALSE);
}
