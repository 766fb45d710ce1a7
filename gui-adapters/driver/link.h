/* Sends lines to one engine and receives its lines, on the main loop. No call blocks, and every
 * wait has a timeout. A sandboxed engine runs only during a wait; see warden.h.
 *
 * The engine is a child process, or a server at the other end of a socket. A connection that ends
 * counts as the engine's exit only while we wait for its `bestmove`, or for the exit itself. At any
 * other time the server may have had its own reasons, so the fault is FAULT_SHORTAGE. */
#pragma once

#include "driver/process/supervisor.h"
#include "driver/stopwatch.h"

/* Its strings are borrowed, and are valid only during the callback. */
typedef struct {
  Failure failure;    /* Its fault is FAULT_NONE if the answer came. */
  const char *answer; /* The rest of the line after the awaited word. */
  Timing timing;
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
 * before this call is never taken for the answer. stopwatch.h says which time counts towards the
 * timeout. This replaces any earlier wait. */
void link_await(Link *link, const char *word, gint64 microseconds, ReplyFunc func, gpointer data);

/* Call this just after link_await, so that its time runs only from when the engine has read the
 * lines. The engine may take `microseconds` to get that far. */
void link_allow_start(Link *link, gint64 microseconds);

/* When the pending wait began, if it has NO_TIME_LIMIT. Otherwise 0. */
gint64 link_unlimited_wait_start(const Link *link);
