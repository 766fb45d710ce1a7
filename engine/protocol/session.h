/* What the engine remembers from one command to the next. */
#pragma once

#include "options/dialect.h"
#include "options/options.h"
#include "protocol/task.h"
#include "solve/solver.h"

/* What the `bestmove` of the running search waits for. */
typedef enum { HOLD_NONE, HOLD_INFINITE, HOLD_PONDER } Hold;

typedef struct {
  gboolean batch;  /* the same input gives the same output */
  gboolean strict; /* the first error is the end */
} Mode;

typedef struct {
  Mode mode;
  Dialect dialect;
  Options options, launch_options;
  Solver *solver;
  GString *out;    /* borrowed */
  gboolean failed; /* an error in strict mode */

  gboolean has_position;
  Position position;
  GString *source; /* the position and moves as given, to replay under other rules */

  Task task;      /* while it runs, nothing else here may be touched, apart from `out` and `hold` */
  char *question; /* what follows `query` */
  gboolean owes_bestmove;
  Hold hold;
  Move choice;
  GArray *searchmoves, *lines; /* kept, so that a search allocates nothing */
  Random random;
} Session;

void session_init(Session *session, const Options *options, Mode mode, GString *out);
void session_clear(Session *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

/* Prints `info string error: ...`. */
void session_complain(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends each line of `text` as `info string`. */
void session_say(const char *text, GString *out);

/* Runs `func` on the session as its task: with no budget, as a query. */
void session_think(Session *session, TaskFunc func, const Budget *budget);

/* These leave no position if they fail. */
gboolean session_set_position(Session *session, const char *text, GError **error);
gboolean session_play_moves(Session *session, const char *text, GError **error);

/* Fails if the value is refused, or if new rules make the position illegal. */
gboolean session_set_option(Session *session, const Option *option, Word value, GError **error);

/* Fails if the last position was refused. */
gboolean session_check_position(const Session *session, GError **error);
