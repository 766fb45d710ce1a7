#include "driver/process/warden.h"

#include <signal.h>
#include <unistd.h>

#include "driver/process/bubblewrap.h"

#define LOOK_INTERVAL (10 * G_TIME_SPAN_MILLISECOND)
#define MAX_LOOK_INTERVAL (500 * G_TIME_SPAN_MILLISECOND)

/* Pausing costs more than a quick bot's whole move. Such a bot is likely to be asked again within
 * this time, so its pause is put off for that long. */
#define PAUSE_DELAY (2 * G_TIME_SPAN_MILLISECOND)

/* A long system call goes on after SIGSTOP, and a batch system may send SIGCONT to everything. So a
 * program is only paused again, until it has run for this long in all. */
#define MAX_RAN_PAUSED (2 * G_TIME_SPAN_SECOND)

#define MAX_EXIT_GRACE_MS 100

void warden_init(Warden *warden, const Launch *launch, GPid reaper) {
  guint64 half_of_machine = (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE) / 2;
  *warden =
      (Warden){.reaper = launch->sandbox != NULL ? reaper : 0,
               .max_bytes = launch->memory_mib > 0 ? launch->memory_mib << 20 : half_of_machine,
               .next_look = G_MAXINT64};
}

void warden_clear(Warden *warden) {
  census_clear(&warden->census);
  *warden = (Warden){.next_look = G_MAXINT64};
}

static void resume(Warden *warden) {
  if (warden->state == WARD_PAUSED)
    census_signal(&warden->census, SIGCONT);
  warden->state = WARD_ASKED;
}

void warden_begin_request(Warden *warden, gint64 now) {
  if (warden->reaper == 0)
    return;
  resume(warden);
  warden->next_look = now + LOOK_INTERVAL;
}

void warden_end_request(Warden *warden, gint64 now, gint64 duration) {
  if (warden->reaper == 0)
    return;
  warden->state = WARD_IDLE;
  warden->next_look = warden->is_restless || duration > PAUSE_DELAY ? now : now + PAUSE_DELAY;
}

static gboolean check_limits(const Warden *warden, Failure *failure) {
  const Census *census = &warden->census;
  if (census->is_partial)
    failure_set(failure, FAULT_EXCESS, "had more than %d processes and threads", SANDBOX_MAX_TASKS);
  else if (census->resident_bytes > warden->max_bytes &&
           census_held_bytes(census) > warden->max_bytes)
    failure_set(failure, FAULT_EXCESS, "held more than its %" G_GUINT64_FORMAT " MiB of memory",
                warden->max_bytes >> 20);
  else if (warden->ran_paused > MAX_RAN_PAUSED)
    failure_set(failure, FAULT_EXCESS, "kept running while it was not being asked anything");
  else
    return TRUE;
  return FALSE;
}

void warden_look(Warden *warden, Failure *failure) {
  gint64 start = g_get_monotonic_time();
  Census *census = &warden->census;
  gint64 ran_before = census->total_ran;
  census_take(census, warden->reaper, SANDBOX_MAX_TASKS, warden->state == WARD_ASKED ? 0 : SIGSTOP);
  gboolean is_quiet = warden->state == WARD_PAUSED && census->n_runnable == 0;
  if (warden->state == WARD_PAUSED && !is_quiet)
    warden->ran_paused += MAX(census->total_ran - ran_before, 0);
  if (warden->state == WARD_IDLE) {
    /* The task that wrote the answer may not have gone back to sleep yet. */
    warden->is_restless = census->n_runnable > 1;
    warden->state = WARD_PAUSED;
  }
  warden->interval = is_quiet ? MIN(2 * warden->interval, MAX_LOOK_INTERVAL) : LOOK_INTERVAL;
  if (check_limits(warden, failure)) {
    /* However many tasks it has, looking at them takes only a tenth of our time. */
    gint64 end = g_get_monotonic_time();
    warden->next_look = end + CLAMP(9 * (end - start), warden->interval, MAX_LOOK_INTERVAL);
    return;
  }
  census_signal(census, SIGKILL);
  warden_clear(warden);
}

guint warden_release(Warden *warden, guint grace_ms) {
  if (warden->reaper == 0)
    return grace_ms;
  if (warden->is_restless || grace_ms == 0)
    return 0;
  resume(warden);
  return MIN(grace_ms, MAX_EXIT_GRACE_MS);
}
