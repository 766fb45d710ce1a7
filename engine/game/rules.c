#include "game/family.h"

static const Family *const families[] = {
    &family_nim, &family_heap_game, &family_moore, &family_wythoff, &family_fibonacci,
};

void rules_init(Rules *rules) {
  *rules = (Rules){.family = &family_nim, .name = "nim"};
}

static gboolean unknown_rules_error(Word name, GError **error) {
  g_auto(GStrv) examples = rules_examples();
  g_autofree char *known = g_strjoinv(", ", examples);
  return input_error(error, "unknown rules %s; rules are named like: %s", QUOTED(name), known);
}

gboolean rules_set_name(Rules *rules, Word name, GError **error) {
  if (name.length >= sizeof rules->name)
    return limit_error(error,
                       "rules %s are too long: at most %zu characters, and %d numbers in a set",
                       QUOTED(name), sizeof rules->name - 1, MAX_TAKE_RULES);
  g_autofree char *lower = g_ascii_strdown(name.text, (gssize)name.length);
  for (gsize i = 0; i < G_N_ELEMENTS(families); i++) {
    Rules parsed = {.family = families[i], .misere = rules->misere, .max_take = rules->max_take};
    g_strlcpy(parsed.name, lower, sizeof parsed.name);
    g_autoptr(GError) parse_error = NULL;
    if (families[i]->parse(&parsed, lower, &parse_error)) {
      *rules = parsed;
      return TRUE;
    }
    if (parse_error != NULL)
      return bouton_error(error, parse_error->code, "bad rules %s: %s", QUOTED(name),
                          parse_error->message);
  }
  return unknown_rules_error(name, error);
}

gboolean rules_equal(const Rules *a, const Rules *b) {
  return g_str_equal(a->name, b->name) && a->misere == b->misere && a->max_take == b->max_take;
}

void rules_describe(const Rules *rules, GString *out) {
  rules->family->describe(rules, out);
  g_string_append_printf(out, " Whoever makes the last move %s.", rules->misere ? "loses" : "wins");
  if (rules_ignore_max_take(rules))
    text_append(out, " These rules ignore the cap on a move.");
}

gboolean rules_ignore_max_take(const Rules *rules) {
  return rules->max_take > 0 && !rules->family->uses_max_take;
}

gsize rules_required_heaps(const Rules *rules) {
  return rules->family->n_heaps;
}

gboolean rules_prepare_start(const Rules *rules, Position *position, GError **error) {
  const Family *family = rules->family;
  if (family->n_heaps > 0 && position->n_heaps != family->n_heaps)
    return input_error(error, "%s is played on %zu heap%s, as in %s, not on %zu", rules->name,
                       family->n_heaps, family->n_heaps > 1 ? "s" : "", family->startpos,
                       position->n_heaps);
  if (family->next_limit == NULL) {
    if (position->has_limit)
      return input_error(error, "a position of %s has no max", rules->name);
    return TRUE;
  }
  position->limit = family->next_limit(position, NULL);
  position->has_limit = TRUE;
  return TRUE;
}

GStrv rules_examples(void) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(families); i++)
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", families[i]->examples);
  return g_strsplit(names->str, ", ", -1);
}

const char *rules_startpos(const Rules *rules) {
  return rules->family->startpos;
}

gboolean rules_check_move(const Rules *rules, const Position *position, const Move *move,
                          GError **error) {
  for (guint i = 0; i < move->n_takes; i++) {
    Take take = move->takes[i];
    if (take.heap >= position->n_heaps)
      return input_error(error, "there is no heap %s; the last is %s", LABEL(take.heap),
                         LABEL(position->n_heaps - 1));
    guint64 size = position->heaps[take.heap];
    if (size == 0)
      return input_error(error, "heap %s is empty", LABEL(take.heap));
    if (take.amount > size)
      return input_error(error, "heap %s holds only %" G_GUINT64_FORMAT, LABEL(take.heap), size);
  }
  return rules->family->check_move(rules, position, move, error);
}

void rules_play(const Rules *rules, Position *position, const Move *move) {
  for (guint i = 0; i < move->n_takes; i++)
    position->heaps[move->takes[i].heap] -= move->takes[i].amount;
  if (move->split > 0) {
    position->heaps[move->takes[0].heap] -= move->split;
    position_add_heap(position, move->split);
  }
  if (position->has_limit)
    position->limit = rules->family->next_limit(position, move);
  position->side = side_other(position->side);
}

gboolean rules_each_move_on(const Rules *rules, const Position *position, gsize heap,
                            MoveVisitor visit, gpointer data) {
  return rules->family->each_move_on(rules, position, heap, visit, data);
}

gboolean rules_each_move(const Rules *rules, const Position *position, MoveVisitor visit,
                         gpointer data) {
  for (gsize heap = 0; heap < position->n_heaps; heap++)
    if (!rules_each_move_on(rules, position, heap, visit, data))
      return FALSE;
  return TRUE;
}

void rules_random_move(const Rules *rules, const Position *position, Random *random, Move *move) {
  rules->family->random_move(rules, position, random, move);
}

static gboolean stop_at_once(G_GNUC_UNUSED const Move *move, G_GNUC_UNUSED gpointer data) {
  return FALSE;
}

gboolean rules_is_over(const Rules *rules, const Position *position) {
  /* The visitor stops at the first move, so the visit completes only if there is no move. */
  return rules_each_move(rules, position, stop_at_once, NULL);
}

Side rules_winner(const Rules *rules, const Position *position) {
  return rules->misere ? position->side : side_other(position->side);
}
