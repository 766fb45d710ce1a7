/* Lines to and from one child process, on the main loop. It never blocks, and every wait ends. */
#pragma once

#include "driver/supervisor.h"

typedef enum {
  FAULT_NONE,
  FAULT_TIMEOUT,    /* the time ran out */
  FAULT_EXITED,     /* it exited, or never started */
  FAULT_BAD_OPTION, /* it lacks or refuses an option */
} Fault;

typedef struct {
  Fault fault;
  const char *text; /* what followed the awaited word, or what went wrong: "exited with status 3" */
  gint64 elapsed;   /* microseconds since the question */
} Reply;

/* Always called from the main loop. It may ask again, or close the link. */
typedef void (*ReplyFunc)(const Reply *reply, gpointer data);

typedef enum { STREAM_SENT, STREAM_RECEIVED, STREAM_ERRORS } Stream;

/* Hears every line. It must not touch the link. */
typedef void (*ListenFunc)(Stream stream, const char *line, gpointer data);

typedef struct Link Link;

/* A program that cannot start makes a link that is gone. */
Link *link_open(Supervisor *supervisor, const Launch *launch, ListenFunc listen, gpointer data);

/* The child has `grace_ms` to exit by itself. No reply comes after this. */
void link_close(Link *link, guint grace_ms);

gboolean link_has_exited(const Link *link);

/* Queues a line, given without its end. */
void link_send(Link *link, const char *line);

/* Sends what is queued, and waits for a line that begins with `word`, or with NULL for the exit.
 * Lines that were read before the question are never its answer. It replaces any earlier wait. */
void link_await(Link *link, const char *word, gint64 microseconds, ReplyFunc func, gpointer data);
