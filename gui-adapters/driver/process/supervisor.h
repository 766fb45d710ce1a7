/* Starts child processes, and makes sure that neither they nor their descendants outlive this
 * process, however it ends. Each child runs under a reaper; see reaper.h. */
#pragma once

#include "driver/process/failure.h"
#include "driver/process/launch.h"

typedef struct Supervisor Supervisor;

/* Also makes writing to a closed pipe an error instead of a signal, and raises the limit on open
 * files as far as it may. */
Supervisor *supervisor_new(void);

/* Runs the main loop until the children that are being terminated have gone. */
void supervisor_free(Supervisor *supervisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Supervisor, supervisor_free)

/* Takes a copy of a child's standard error, byte for byte. `write` must not block. */
typedef struct {
  void (*write)(const char *bytes, gsize length, gpointer data); /* NULL for no copy. */
  gpointer data;
} ErrorSink;

/* The descriptors are our ends, and are non-blocking. */
typedef struct {
  GPid reaper;               /* 0 if there is no child. */
  int input, output, errors; /* Pipes to its standard streams. */
  int channel;               /* It becomes readable when the program has ended, or cannot start. */
  ErrorSink error_sink;      /* The caller may set it. It is used until the child has gone. */
} Child;

/* Starts a program without waiting for it. This fails if the host is short of something, or if the
 * program is not in its sandbox. Any other program that cannot be run is reported later, through
 * the channel. A child that was started must be given to supervisor_terminate. */
gboolean supervisor_spawn(Supervisor *supervisor, const Launch *launch, Child *child,
                          Failure *failure);

/* The most that is read from a child at once, so that one that floods us cannot hold up others. */
#define CHILD_CHUNK_SIZE 4096

/* So many chunks empty a pipe of the default size. */
#define CHUNKS_IN_A_PIPE (65536 / CHILD_CHUNK_SIZE)

/* Reads once from the child's standard error, copies that to its sink, and returns what read(2)
 * did. */
gssize child_read_errors(const Child *child, char chunk[CHILD_CHUNK_SIZE]);

/* Says why the program is not running, once `child->channel` is readable. */
void child_read_exit(const Child *child, const Launch *launch, Failure *failure);

/* Takes over the child and closes its input. When it exits, or after `grace_ms`, it is killed along
 * with its descendants. */
void supervisor_terminate(Supervisor *supervisor, Child *child, guint grace_ms);

/* Whether some terminated child has yet to go, and so still holds processes and descriptors. */
gboolean supervisor_is_terminating(const Supervisor *supervisor);
