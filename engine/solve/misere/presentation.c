#include "solve/misere/presentation.h"

/* Each element's word is the least in lexicographic order, later generators weighing more. Every
 * part of such a word is then the least too, and the relations rewrite the shortest other words. */
typedef struct {
  const Monoid *monoid;
  guint n_generators;
  guint16 generators[TOWER_MAX_LAYERS];
  guint16 *powers; /* a row for each element */
  guint width;
} Words;

static guint16 *powers_of(const Words *words, guint element) {
  return words->powers + (gsize)element * words->width;
}

static char *spell(const Words *words, const guint16 *powers) {
  GString *word = g_string_new(NULL);
  for (guint i = 0; i < words->n_generators; i++) {
    if (powers[i] > 0)
      g_string_append_printf(word, "%s%s", word->len > 0 ? " " : "", LABEL(i));
    if (powers[i] > 1)
      g_string_append_printf(word, "^%u", powers[i]);
  }
  if (word->len == 0)
    text_append(word, "1");
  return g_string_free(word, FALSE);
}

static guint evaluate(const Words *words, const guint16 *powers) {
  guint element = 0;
  for (guint i = 0; i < words->n_generators; i++)
    for (guint power = 0; power < powers[i]; power++)
      element = monoid_times(words->monoid, element, words->generators[i]);
  return element;
}

static gboolean is_least(const Words *words, const guint16 *powers) {
  return memcmp(powers, powers_of(words, evaluate(words, powers)), words->width * sizeof *powers) ==
         0;
}

static void add_relation(const Words *words, guint element, guint generator, GPtrArray *relations) {
  guint16 powers[TOWER_MAX_LAYERS];
  memcpy(powers, powers_of(words, element), words->width * sizeof *powers);
  for (guint later = generator + 1; later < words->n_generators; later++)
    if (powers[later] > 0)
      return; /* that word comes up from another element */
  powers[generator]++;
  gboolean shortest = !is_least(words, powers);
  for (guint i = 0; shortest && i < generator; i++) {
    if (powers[i] > 0) {
      powers[i]--;
      shortest = is_least(words, powers);
      powers[i]++;
    }
  }
  if (!shortest)
    return;
  g_autofree char *left = spell(words, powers);
  g_autofree char *right = spell(words, powers_of(words, evaluate(words, powers)));
  g_ptr_array_add(relations, g_strdup_printf("%s = %s", left, right));
}

void presentation_init(Presentation *presentation, const Quotient *quotient,
                       gboolean with_relations) {
  const Monoid *monoid = quotient->monoid;
  *presentation = (Presentation){0, g_ptr_array_new_with_free_func(g_free),
                                 g_ptr_array_new_with_free_func(g_free)};
  Words words = {monoid, .width = MIN(monoid->order, TOWER_MAX_LAYERS)};
  g_autofree guint16 *powers = words.powers = g_new0(guint16, (gsize)monoid->order * words.width);
  guint16 found[BITS_LIMIT] = {0};
  guint n_found = 1;
  Bits seen = {{1}};
  for (guint64 heap = 0; n_found < monoid->order; heap++) {
    guint generator = quotient->elements.at[heap];
    if (bits_has(&seen, generator))
      continue;
    for (guint i = 0; i < n_found; i++) {
      guint product = monoid_times(monoid, found[i], generator);
      if (bits_has(&seen, product))
        continue;
      bits_add(&seen, product);
      found[n_found++] = (guint16)product;
      memcpy(powers_of(&words, product), powers_of(&words, found[i]), words.width * sizeof *powers);
      powers_of(&words, product)[words.n_generators]++;
    }
    words.generators[words.n_generators++] = (guint16)generator;
  }
  presentation->n_generators = words.n_generators;
  for (guint element = 0; element < monoid->order; element++)
    g_ptr_array_add(presentation->words, spell(&words, powers_of(&words, element)));
  for (guint generator = 0; with_relations && generator < words.n_generators; generator++)
    for (guint i = 0; i < monoid->order; i++)
      add_relation(&words, found[i], generator, presentation->relations);
}

void presentation_clear(Presentation *presentation) {
  g_ptr_array_unref(presentation->words);
  g_ptr_array_unref(presentation->relations);
}
