/* Sends lines to one engine and receives its lines, on the main loop. No call blocks, and every
 * wait has a timeout.
 *
 * The engine is a child process, or a server at the other end of a socket. A connection that ends
 * counts as the engine's exit only while we wait for its `bestmove`, or for the exit itself. At any
 * other time the server may have had its own reasons, so the fault is FAULT_HOST. */
#pragma once

#include "driver/process/supervisor.h"

typedef enum {
  FAULT_NONE,
  FAULT_TIMEOUT,    /* The answer did not come in time. */
  FAULT_EXITED,     /* The process has exited, has closed its output, or never started. */
  FAULT_BAD_OPTION, /* The engine lacks an option, or refused its value. */
  FAULT_HOST, /* The host lacks something that the engine needs. The engine is not to blame. */
} Fault;

typedef struct {
  Fault fault;
  /* With no fault, the rest of the line after the awaited word. Otherwise a predicate such as
   * "exited with status 3", before which callers put the engine's name. It is valid only during the
   * callback. */
  const char *text;
  /* Microseconds since the request, in two parts. `elapsed` is the time for which we were watching
   * for the answer. `unwatched` is the time for which we were not, because this process was
   * suspended, blocked or starved. The answer may have been waiting for all of that. */
  gint64 elapsed, unwatched;
} Reply;

/* Always called from the main loop, never from within the request. It may make another request, or
 * close the link. */
typedef void (*ReplyFunc)(const Reply *reply, gpointer data);

typedef enum { STREAM_SENT, STREAM_RECEIVED, STREAM_ERRORS } Stream;

/* Called with every line, for logging. It must not call the link's functions. */
typedef void (*ListenFunc)(Stream stream, const char *line, gpointer data);

typedef struct Link Link;

/* Starts the program, and borrows the launch. If that fails, the link counts as exited, and the
 * first wait says why. */
Link *link_open(Supervisor *supervisor, const Launch *launch, ListenFunc listen, gpointer data);

/* Copies the child's standard error to `sink`, even after link_close, until the child has gone. */
void link_copy_errors(Link *link, ErrorSink sink);

/* Frees the link. The child has `grace_ms` to exit before it is killed. A pending callback is never
 * called. */
void link_close(Link *link, guint grace_ms);

gboolean link_has_exited(const Link *link);

/* Queues a line, given without its newline. It is written at the next link_await or link_close. */
void link_send(Link *link, const char *line);

/* As the `word` of link_await, this takes the whole of the next line that is not blank. */
#define LINK_ANY_LINE ""

/* Writes the queued lines, and calls `func` when a line that begins with `word` arrives, the child
 * exits, or the time is up. If `word` is NULL, only the last two end the wait. A line that was read
 * before this call is never taken for the answer. Only time that is watched counts towards the
 * timeout; see Reply. This replaces any earlier wait. */
void link_await(Link *link, const char *word, gint64 microseconds, ReplyFunc func, gpointer data);
