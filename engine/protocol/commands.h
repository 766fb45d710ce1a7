/* The commands: which one a line holds, and what each does. When it runs is the schedule's job. */
#pragma once

#include "io/line.h"
#include "protocol/session.h"

/* How a command behaves while a search runs. */
typedef enum { TURN_WAITS, TURN_AT_ONCE, TURN_STOP, TURN_PONDERHIT, TURN_QUIT } Turn;

typedef struct {
  gboolean (*run)(Session *session, const char *text, GError **error);
  Turn turn;
  const char *text; /* the rest of the line */
} Command;

/* Returns how many commands the line makes: none if it is blank, and two if unknown words come
 * before a known command. They point into the line. */
guint commands_parse(Line *line, Command commands[2]);

void command_run(const Command *command, Session *session);
