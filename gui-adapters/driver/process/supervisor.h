/* Starts child processes, and makes sure that neither they nor their descendants outlive this
 * process, however it ends. Each child runs under a reaper; see reaper.h. */
#pragma once

#include "base/error.h"
#include "driver/process/launch.h"

typedef struct Supervisor Supervisor;

/* Also makes writing to a closed pipe an error instead of a signal, and raises the limit on open
 * files as far as it may. */
Supervisor *supervisor_new(void);

/* Runs the main loop until the children that are being terminated have gone. */
void supervisor_wait(Supervisor *supervisor);

/* Calls supervisor_wait first. */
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

/* Starts a program without waiting for it. This fails with BOUTON_ERROR_HOST, or with
 * BOUTON_ERROR_ENGINE if the program is not in its sandbox. Any other program that cannot be run is
 * reported later, through the channel. A child that was started must be given to
 * supervisor_terminate. */
gboolean supervisor_spawn(Supervisor *supervisor, const Launch *launch, Child *child,
                          GError **error);

/* As much as a pipe holds by default. */
#define CHILD_CHUNK_SIZE 65536

/* Reads once from the child's standard error, copies that to its sink, and returns what read(2)
 * did. */
gssize child_read_errors(const Child *child, char chunk[CHILD_CHUNK_SIZE]);

/* Returns why the program is not running, once `child->channel` is readable. The message is a
 * predicate, such as "exited with status 3". The code is BOUTON_ERROR_HOST if the host could not
 * start it, and otherwise BOUTON_ERROR_ENGINE. */
GError *child_read_exit(const Child *child, const Launch *launch);

/* Takes over the child and closes its input. When it exits, or after `grace_ms`, it is killed along
 * with its descendants. */
void supervisor_terminate(Supervisor *supervisor, Child *child, guint grace_ms);

/* Whether some terminated child has yet to go, and so still holds processes and descriptors. */
gboolean supervisor_is_terminating(const Supervisor *supervisor);
