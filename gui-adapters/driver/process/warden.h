/* Keeps a sandboxed program from taking the machine from others. Its processes are paused except
 * while it is being asked something, and it is killed if it has too many or they hold too much.
 *
 * The warden has no timer of its own. Call warden_look when `next_look` has come. */
#pragma once

#include "driver/process/census.h"
#include "driver/process/failure.h"
#include "driver/process/launch.h"

typedef enum { WARD_ASKED, WARD_IDLE, WARD_PAUSED } WardState;

/* Times are monotonic, in microseconds. */
typedef struct {
  GPid reaper; /* 0 for a program with no sandbox, which is left alone. */
  guint64 max_bytes;
  WardState state;
  gint64 next_look, interval;
  Census census;
  gboolean is_restless; /* It has been seen to stay busy after an answer. */
  gint64 ran_paused;    /* How long it has run by undoing a pause. */
} Warden;

void warden_init(Warden *warden, const Launch *launch, GPid reaper);

/* From then on it does nothing. */
void warden_clear(Warden *warden);

/* Lets the program run. */
void warden_begin_request(Warden *warden, gint64 now);

/* Has it paused soon. `duration` is how long the request took. */
void warden_end_request(Warden *warden, gint64 now, gint64 duration);

/* If the program has broken a limit, this kills it and sets `failure`. */
void warden_look(Warden *warden, Failure *failure);

/* Lets the program run so that it can exit. Returns how much of `grace_ms` it may have for that. */
guint warden_release(Warden *warden, guint grace_ms);
