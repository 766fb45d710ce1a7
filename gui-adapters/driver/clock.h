/* A player's control of time, nodes or depth, and the `go` that tells the engine of it. */
#pragma once

#include "game/position.h"
#include "options/dialect.h"

/* Times are in microseconds. 0 means that a limit is not set. */
typedef struct {
  gint64 base, increment;
  guint64 moves; /* after so many, `base` is added again */
  gint64 movetime;
  guint64 nodes, depth;
  gint64 margin; /* by which a move may be late */
} TimeControl;

/* Seconds, such as 0.5 or 2:30. */
gboolean time_control_parse_seconds(Word word, gint64 *microseconds);

/* `[MOVES/]SECONDS[+SECONDS]` */
gboolean time_control_parse(TimeControl *control, const char *text);

static inline gboolean time_control_is_timed(const TimeControl *control) {
  return control->base > 0 || control->increment > 0 || control->movetime > 0;
}

typedef struct {
  const TimeControl *control;
  gint64 left;
  guint64 n_moves;
} Clock;

Clock clock_start(const TimeControl *control);

/* How long the next move may take. */
gint64 clock_time_limit(const Clock *clock);

/* Charges a move. FALSE if it came too late. */
gboolean clock_charge(Clock *clock, gint64 elapsed);

void clock_write_go(const Clock clocks[2], Side mover, Dialect dialect, GString *out);
