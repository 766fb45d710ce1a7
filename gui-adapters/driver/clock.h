/* Time controls, the clock that one side has during a game, and the `go` command that tells an
 * engine of them. */
#pragma once

#include "game/position.h"
#include "options/dialect.h"

/* The limits under which an engine plays. Times are in microseconds, and 0 means "not set". */
typedef struct {
  gint64 base, increment; /* The clock starts at `base`, and gains `increment` after each move. */
  guint64 moves;          /* The clock gains `base` again each time this many moves are made. */
  gint64 movetime;        /* A fixed time for each move, in place of a clock. */
  guint64 nodes, depth;
  gint64 margin; /* A move may be this late without losing. */
} TimeControl;

/* Parses a duration such as 0.5, 10s or 2:30. */
gboolean time_control_parse_seconds(Word word, gint64 *microseconds);

/* Parses `[MOVES/]SECONDS[+SECONDS]` into `moves`, `base` and `increment`. */
gboolean time_control_parse(TimeControl *control, const char *text);

static inline gboolean time_control_is_timed(const TimeControl *control) {
  return control->base > 0 || control->increment > 0 || control->movetime > 0;
}

typedef struct {
  const TimeControl *control;
  gint64 left;     /* Negative if the last move used up some of the margin. */
  guint64 n_moves; /* Counted only if the time control has `moves`. */
} Clock;

/* Returns the clock at the start of a game. It borrows the time control. */
Clock clock_start(const TimeControl *control);

/* Returns how long the next move may take, margin included. With no clock and no movetime that is
 * NO_TIME_LIMIT. */
gint64 clock_time_limit(const Clock *clock);

/* Takes a move's time off the clock. Returns FALSE, and changes nothing, if the move was too late.
 */
gboolean clock_charge(Clock *clock, gint64 elapsed);

/* Appends the `go` command for `mover`. The clocks are indexed by Side. */
void clock_write_go(const Clock clocks[2], Side mover, Dialect dialect, GString *out);
