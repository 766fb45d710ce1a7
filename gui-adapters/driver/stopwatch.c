#include "driver/stopwatch.h"

#include <sched.h>
#include <sys/resource.h>

#define MAX_WATCHED_GAP (STOPWATCH_HEARTBEAT * 3 / 2)

/* Looking at the processes would slow down a match of quick engines. Little is lost by the delay,
 * since Linux counts a wait for a processor only when it ends. */
#define BASELINE_DELAY (3 * G_TIME_SPAN_MILLISECOND)

#define MAX_TASKS 1024

/* An engine that writes this much waits for the processor on which we read it. */
#define FLOOD_BYTES (256 << 10)

/* An engine is starved once this many times its limit, and a second, have passed. */
#define MAX_STRETCH 4

void stopwatch_start(Stopwatch *watch, GPid reaper, gint64 limit, gint64 now) {
  stopwatch_clear(watch);
  *watch = (Stopwatch){.reaper = reaper,
                       .limit = limit,
                       .start = now,
                       .last_watched = now,
                       .next_look = now + MIN(limit, BASELINE_DELAY),
                       .ran_when_late = -1};
}

void stopwatch_clear(Stopwatch *watch) {
  census_clear(&watch->baseline);
}

void stopwatch_note_watching(Stopwatch *watch, gint64 now) {
  watch->unwatched += MAX(now - watch->last_watched - MAX_WATCHED_GAP, 0);
  watch->last_watched = MAX(watch->last_watched, now);
}

static void take_own_baseline(Stopwatch *watch) {
  if (watch->own_baseline.id == 0)
    watch->own_baseline = census_own_times();
}

void stopwatch_note_output(Stopwatch *watch, gsize n_bytes) {
  watch->n_bytes += n_bytes;
  /* Reading a flood may keep us from the first look until it is over. */
  if (watch->n_bytes > FLOOD_BYTES / 16)
    take_own_baseline(watch);
}

/* How many processors the task competes for on equal terms: none if it is below our priority. */
static gint64 count_processors(G_GNUC_UNUSED GPid task) {
#ifdef __linux__
  cpu_set_t allowed;
  if (getpriority(PRIO_PROCESS, (id_t)task) <= getpriority(PRIO_PROCESS, 0) &&
      (sched_getscheduler(task) != SCHED_IDLE || sched_getscheduler(0) == SCHED_IDLE) &&
      sched_getaffinity(task, sizeof allowed, &allowed) == 0)
    return CPU_COUNT(&allowed);
#endif
  return 0;
}

static TaskTimes times_since(const Census *baseline, TaskTimes times) {
  for (guint i = 0; i < baseline->tasks->len; i++) {
    TaskTimes old = g_array_index(baseline->tasks, TaskTimes, i);
    if (old.id == times.id)
      return (TaskTimes){times.id, times.ran - old.ran, times.waited - old.waited};
  }
  return times;
}

/* What the engine's tasks have done since the baseline. */
typedef struct {
  gint64 ran, waited; /* Over all of them. */
  TaskTimes longest;  /* The one that waited longest. */
  gboolean is_runnable;
} Usage;

static Usage find_usage(const Stopwatch *watch) {
  g_auto(Census) census = {0};
  census_take(&census, watch->reaper, MAX_TASKS, 0);
  Usage usage = {.is_runnable = census.n_runnable > 0};
  for (guint i = 0; i < census.tasks->len; i++) {
    TaskTimes times = times_since(&watch->baseline, g_array_index(census.tasks, TaskTimes, i));
    usage.ran += times.ran;
    usage.waited += times.waited;
    if (times.waited > usage.longest.waited)
      usage.longest = times;
  }
  usage.ran = MAX(usage.ran, census.total_ran - watch->baseline.total_ran);
  return usage;
}

/* Updates `excused` and `held_up`. Neither shrinks when a task ends and takes its times along. */
static Usage measure(Stopwatch *watch, gint64 now) {
  if (watch->baseline_time == 0)
    return (Usage){0};
  Usage usage = find_usage(watch);
  gint64 span = now - watch->baseline_time;
  gint64 n_processors = usage.longest.id != 0 ? count_processors(usage.longest.id) : 0;
  if (n_processors > 0) {
    gint64 left_to_others = now - watch->start - usage.ran / n_processors;
    watch->excused = MAX(watch->excused, MIN(usage.longest.waited, left_to_others));
  }
  gboolean floods = watch->n_bytes > FLOOD_BYTES;
  if (floods) {
    watch->excused = 0;
    usage.is_runnable = FALSE;
  }
  if (watch->unwatched > 0 && (floods || (usage.waited > 2 * span && usage.ran > span / 2))) {
    TaskTimes own = census_own_times();
    watch->held_up =
        own.waited - watch->own_baseline.waited + (floods ? own.ran - watch->own_baseline.ran : 0);
  }
  return usage;
}

static Timing current_timing(const Stopwatch *watch, gint64 now) {
  gint64 most = MAX(now - watch->start - watch->excused, 0);
  gint64 unwatched = CLAMP(watch->unwatched - watch->held_up, 0, most);
  return (Timing){most - unwatched, unwatched};
}

StopwatchState stopwatch_look(Stopwatch *watch, gint64 now) {
  Usage usage = measure(watch, now);
  if (watch->baseline_time == 0 && watch->reaper != 0) {
    watch->baseline_time = now;
    census_take(&watch->baseline, watch->reaper, MAX_TASKS, 0);
    take_own_baseline(watch);
    usage.is_runnable = watch->baseline.n_runnable > 0;
  }
  gint64 watched = now - watch->start - watch->unwatched;
  gint64 left = watch->limit - current_timing(watch, now).elapsed;
  if (left > 0) {
    watch->ran_when_late = -1;
  } else {
    /* A wait that is still going on has not been counted, so we see it out. */
    gboolean may_be_waiting = usage.is_runnable && usage.ran <= watch->limit &&
                              (watch->ran_when_late < 0 || usage.ran == watch->ran_when_late);
    if (!may_be_waiting)
      return STOPWATCH_EXPIRED;
    watch->ran_when_late = usage.ran;
    left = STOPWATCH_HEARTBEAT;
  }
  /* We look now and then, since a thread that is made for each move is gone by the answer. */
  watch->next_look = now + MIN(left, MAX(watched / 4, STOPWATCH_HEARTBEAT));
  return watched > MAX_STRETCH * watch->limit + G_TIME_SPAN_SECOND ? STOPWATCH_STARVED
                                                                   : STOPWATCH_RUNNING;
}

Timing stopwatch_read(Stopwatch *watch, gint64 now) {
  measure(watch, now);
  return current_timing(watch, now);
}
