/* Parses a line into commands, and runs them. schedule.h decides when each one runs. */
#pragma once

#include "io/line.h"
#include "protocol/session.h"

/* What happens to a command that arrives while a search is running. */
typedef enum {
  TIMING_QUEUED,    /* It waits until the search has ended. */
  TIMING_IMMEDIATE, /* It runs at once, as `isready` does. */
  /* These three act on the search itself, and so are carried out by the schedule. */
  TIMING_STOP,
  TIMING_PONDERHIT,
  TIMING_QUIT,
} Timing;

typedef struct {
  gboolean (*run)(Session *session, const char *text, GError **error);
  Timing timing;
  const char *text; /* The rest of the line, after the command's name. */
} Command;

/* Parses a line, which it may change, and returns how many commands it holds. A blank line holds
 * none. A line holds two when unknown words come before a known command: the first one then reports
 * those words. The commands point into the line. */
guint commands_parse(Line *line, Command commands[2]);

/* Runs the command, and appends its reply or its error to the session's output. */
void command_run(const Command *command, Session *session);
