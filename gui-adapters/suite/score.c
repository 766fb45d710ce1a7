#include "suite/score.h"

#include <math.h>

/* 95% of a normal distribution lies within this many standard deviations of its mean. */
#define Z_95 1.959963984540054

void score_clear(Score *score) {
  while (score->mistakes.length > 0)
    question_free(g_queue_pop_head(&score->mistakes));
}

static int compare_mistakes(gconstpointer left, gconstpointer right, G_GNUC_UNUSED gpointer data) {
  const Question *a = left, *b = right;
  int order = uint128_compare(position_size(&a->position), position_size(&b->position));
  return order != 0 ? order : (a->number > b->number) - (a->number < b->number);
}

/* Returns 0 if the questions are about the same position, whichever side is to move. */
static int compare_positions(gconstpointer left, gconstpointer right) {
  const Position *a = &((const Question *)left)->position,
                 *b = &((const Question *)right)->position;
  if (a->n_heaps != b->n_heaps || (a->has_limit && a->limit != b->limit))
    return 1;
  return memcmp(a->heaps, b->heaps, a->n_heaps * sizeof *a->heaps);
}

static void add_mistake(GQueue *mistakes, Question *question) {
  GList *twin = g_queue_find_custom(mistakes, question, compare_positions);
  if (twin != NULL) {
    if (compare_mistakes(question, twin->data, NULL) < 0) {
      question_free(twin->data);
      g_queue_delete_link(mistakes, twin);
    } else {
      question_free(question);
      return;
    }
  }
  g_queue_insert_sorted(mistakes, question, compare_mistakes, NULL);
  if (mistakes->length > MAX_MISTAKES)
    question_free(g_queue_pop_tail(mistakes));
}

static void tally_add(Tally *tally, const Question *question) {
  tally->counts[question->result]++;
  if (question->result != RESULT_UNPROVEN)
    tally->chance_sum += question->n_winning / question->n_legal;
}

void score_add(Score *score, Question *question) {
  tally_add(&score->total, question);
  tally_add(&score->by_size[size_band_of(&question->position)], question);
  if (question->result == RESULT_CORRECT || question->result == RESULT_UNPROVEN)
    question_free(question);
  else
    add_mistake(&score->mistakes, question);
}

guint64 tally_graded(const Tally *tally) {
  guint64 graded = 0;
  for (Result result = 0; result < N_RESULTS; result++)
    graded += result != RESULT_UNPROVEN ? tally->counts[result] : 0;
  return graded;
}

static double per_graded(const Tally *tally, double amount) {
  guint64 graded = tally_graded(tally);
  return graded > 0 ? amount / (double)graded : NAN;
}

double tally_accuracy(const Tally *tally) {
  return per_graded(tally, (double)tally->counts[RESULT_CORRECT]);
}

double tally_chance(const Tally *tally) {
  return per_graded(tally, tally->chance_sum);
}

Interval tally_interval(const Tally *tally) {
  double n = (double)tally_graded(tally), p = tally_accuracy(tally), weight = Z_95 * Z_95 / n;
  double centre = (p + weight / 2) / (1 + weight);
  double radius = Z_95 * sqrt((p * (1 - p) + weight / 4) / n) / (1 + weight);
  /* At the ends, rounding could leave the accuracy itself outside. */
  return (Interval){p > 0 ? centre - radius : 0, p < 1 ? centre + radius : 1};
}
