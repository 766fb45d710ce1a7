#include "game/move.h"

/* Six letters name 300 million heaps, more than any position holds. */
#define MAX_LABEL_LETTERS 6

Label heap_label(gsize heap) {
  /* A label is heap + 1 in bijective base 26, like the name of a spreadsheet's column. */
  Label label = {""};
  gsize length = 0;
  for (gsize rest = heap + 1; rest > 0; rest = (rest - 1) / 26)
    length++;
  for (gsize rest = heap + 1; rest > 0; rest = (rest - 1) / 26)
    label.text[--length] = (char)('a' + (rest - 1) % 26);
  return label;
}

gboolean heap_label_parse(Word word, gsize *heap) {
  if (word.length == 0 || word.length > MAX_LABEL_LETTERS)
    return FALSE;
  gsize number = 0;
  for (gsize i = 0; i < word.length; i++) {
    if (!g_ascii_isalpha(word.text[i]))
      return FALSE;
    int lower_case = word.text[i] | 0x20;
    number = number * 26 + (gsize)(lower_case - 'a' + 1);
  }
  *heap = number - 1;
  return TRUE;
}

gboolean move_keep_first(const Move *move, gpointer kept) {
  Move *copy = kept;
  copy->n_takes = move->n_takes;
  copy->split = move->split;
  memcpy(copy->takes, move->takes, move->n_takes * sizeof *move->takes);
  return FALSE;
}

/* Removes the leading characters of one kind from `rest`, and returns them. */
static Word consume_run(Word *rest, GAsciiType kind) {
  Word run = {rest->text, 0};
  while (run.length < rest->length && (g_ascii_table[(guchar)run.text[run.length]] & kind))
    run.length++;
  *rest = (Word){rest->text + run.length, rest->length - run.length};
  return run;
}

/* Parses a label and an amount, such as `a2`, and removes them from the front of `rest`. */
static gboolean parse_take(Word *rest, Take *take, GError **error) {
  Word label = consume_run(rest, G_ASCII_ALPHA);
  Word amount = consume_run(rest, G_ASCII_DIGIT);
  if (amount.length == 0 || !heap_label_parse(label, &take->heap))
    return input_error(error, "a move is a heap's letter and how many to take, like a2");
  if (!word_to_number(amount, &take->amount))
    return limit_error(error, "no heap holds more than %" G_GUINT64_FORMAT, G_MAXUINT64);
  return TRUE;
}

/* Inserts a take so that the move's takes stay in ascending order of heap. */
static gboolean insert_take(Move *move, Take take, GError **error) {
  if (move->n_takes == MOVE_MAX_TAKES)
    return limit_error(error, "a move names at most %d heaps", MOVE_MAX_TAKES);
  guint place = move->n_takes++;
  for (; place > 0 && move->takes[place - 1].heap >= take.heap; place--) {
    if (move->takes[place - 1].heap == take.heap)
      return input_error(error, "heap %s is named twice", LABEL(take.heap));
    move->takes[place] = move->takes[place - 1];
  }
  move->takes[place] = take;
  return TRUE;
}

gboolean move_parse(Move *move, Word word, GError **error) {
  move->n_takes = 0;
  move->split = 0;
  do {
    Take take;
    if (!parse_take(&word, &take, error))
      return FALSE;
    /* A move that names one heap twice, and no other, is a split. */
    gboolean is_split = word.length == 0 && move->n_takes == 1 && take.heap == move->takes[0].heap;
    if (is_split) {
      if (take.amount == 0)
        return input_error(error, "the part split off must hold at least 1");
      move->split = take.amount;
    } else if (!insert_take(move, take, error)) {
      return FALSE;
    }
  } while (word.length > 0);
  return TRUE;
}

static void write_take(gsize heap, guint64 amount, GString *out) {
  if (heap < 26)
    g_string_append_c(out, (char)('a' + heap));
  else
    text_append(out, LABEL(heap));
  text_append_number(out, amount);
}

void move_write(const Move *move, GString *out) {
  if (move->n_takes == 0) {
    text_append(out, "(none)");
    return;
  }
  for (guint i = 0; i < move->n_takes; i++)
    write_take(move->takes[i].heap, move->takes[i].amount, out);
  if (move->split > 0)
    write_take(move->takes[0].heap, move->split, out);
}

static int compare(guint64 a, guint64 b) {
  return (a > b) - (a < b);
}

int move_compare(const Move *a, const Move *b) {
  for (guint i = 0; i < MIN(a->n_takes, b->n_takes); i++) {
    if (a->takes[i].heap != b->takes[i].heap)
      return compare(a->takes[i].heap, b->takes[i].heap);
    if (a->takes[i].amount != b->takes[i].amount)
      return compare(a->takes[i].amount, b->takes[i].amount);
  }
  if (a->n_takes != b->n_takes)
    return compare(a->n_takes, b->n_takes);
  return compare(a->split, b->split);
}
