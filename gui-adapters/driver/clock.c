#include "driver/clock.h"

#include <math.h>

#include "driver/stopwatch.h"

#define MAX_SECONDS 1e7

gboolean time_control_parse_seconds(Word word, gint64 *microseconds) {
  guint64 minutes = 0;
  const char *colon = memchr(word.text, ':', word.length);
  if (colon != NULL) {
    gsize length = (gsize)(colon - word.text);
    if (!word_to_number((Word){word.text, length}, &minutes))
      return FALSE;
    word = (Word){colon + 1, word.length - length - 1};
  }
  if (word.length > 0 && word.text[word.length - 1] == 's')
    word.length--;
  double seconds;
  if (!word_to_decimal(word, &seconds) || seconds < 0)
    return FALSE;
  seconds += 60 * (double)minutes;
  if (seconds > MAX_SECONDS)
    return FALSE;
  *microseconds = llround(seconds * G_USEC_PER_SEC);
  return TRUE;
}

gboolean time_control_parse(TimeControl *control, const char *text) {
  control->moves = 0;
  control->base = control->increment = 0;
  const char *slash = strchr(text, '/');
  if (slash != NULL && !word_to_number((Word){text, (gsize)(slash - text)}, &control->moves))
    return FALSE;
  Word base = {slash != NULL ? slash + 1 : text, 0};
  base.length = strcspn(base.text, "+");
  const char *plus = base.text + base.length;
  return time_control_parse_seconds(base, &control->base) &&
         (*plus == '\0' || time_control_parse_seconds(word_of(plus + 1), &control->increment)) &&
         control->base + control->increment > 0;
}

static gboolean has_clock(const Clock *clock) {
  return clock->control->base + clock->control->increment > 0;
}

Clock clock_start(const TimeControl *control) {
  return (Clock){control, control->base > 0 ? control->base : control->increment, 0};
}

gint64 clock_time_limit(const Clock *clock) {
  const TimeControl *control = clock->control;
  if (has_clock(clock))
    return clock->left + control->margin;
  return control->movetime > 0 ? control->movetime + control->margin : NO_TIME_LIMIT;
}

gboolean clock_charge(Clock *clock, gint64 elapsed) {
  const TimeControl *control = clock->control;
  if (elapsed > clock_time_limit(clock))
    return FALSE;
  if (has_clock(clock))
    clock->left += control->increment - elapsed;
  if (control->moves > 0 && ++clock->n_moves % control->moves == 0)
    clock->left += control->base;
  return TRUE;
}

static void write_limit(const char *name, guint64 amount, GString *out) {
  text_append(out, name);
  text_append_number(out, amount);
}

/* Rounds down, but never turns a positive time into 0. */
static guint64 milliseconds(gint64 microseconds) {
  return (guint64)MAX(microseconds / 1000, microseconds > 0);
}

void clock_write_go(const Clock clocks[2], Side mover, Dialect dialect, GString *out) {
  static const char *const names[2][4] = {
      [DIALECT_UGI] = {" p1time ", " p2time ", " p1inc ", " p2inc "},
      [DIALECT_UCI] = {" wtime ", " btime ", " winc ", " binc "}};
  const TimeControl *control = clocks[mover].control;
  text_append(out, "go");
  if (has_clock(&clocks[mover])) {
    /* UGI requires both times to be above 0, even if one is used up or that side has no clock. */
    for (Side side = SIDE_P1; side <= SIDE_P2; side++)
      write_limit(names[dialect][side], MAX(milliseconds(clocks[side].left), 1), out);
    for (Side side = SIDE_P1; side <= SIDE_P2; side++)
      write_limit(names[dialect][2 + side], milliseconds(clocks[side].control->increment), out);
  }
  if (control->moves > 0)
    write_limit(" movestogo ", control->moves - clocks[mover].n_moves % control->moves, out);
  if (control->movetime > 0)
    write_limit(" movetime ", milliseconds(control->movetime), out);
  if (control->nodes > 0)
    write_limit(" nodes ", control->nodes, out);
  if (control->depth > 0)
    write_limit(" depth ", control->depth, out);
}
