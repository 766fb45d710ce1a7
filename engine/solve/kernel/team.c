#include "solve/kernel/team.h"

#include "solve/kernel/processor.h"

#define SPINS_BEFORE_YIELDING 2000
#define CACHE_LINE_SIZE 64
/* Workers repeat some of each other's work, so one alone would need about this share of the time
 * that they are busy for together. */
#define ALONE_PERCENT 80
/* Once the threads have lost MAX_LOSS against that, one thread works alone for a while. Up to
 * MAX_GAIN of what they gained before is set against a loss. The first pause is short, since even a
 * quiet machine holds a thread up now and then. Each further one is PAUSE_GROWTH times as long,
 * until the threads have gained MAX_GAIN again. */
#define MAX_LOSS (4 * G_TIME_SPAN_MILLISECOND)
#define MAX_GAIN (20 * G_TIME_SPAN_MILLISECOND)
#define FIRST_PAUSE (10 * G_TIME_SPAN_MILLISECOND)
#define PAUSE_GROWTH 10
#define MAX_PAUSE (5 * G_TIME_SPAN_SECOND)
/* A new thread can take milliseconds to get a processor of its own, so one that has done its part
 * waits this long for the next run before it ends. */
#define LINGER_TIME (2 * G_TIME_SPAN_MILLISECOND)

/* The state of a member's thread. An idle thread may end just as the caller gives it more work, so
 * both change THREAD_IDLE by compare-and-swap. */
enum { THREAD_ENDED, THREAD_IDLE, THREAD_WORKING };

/* What the team keeps for one worker. `worker` is the caller's own data, which the steps get. */
typedef struct {
  Team *team;
  guint index;
  gpointer worker;
  guint64 prepared_end; /* the end of the last chunk that it prepared in this run, or 0 */
  Effort *effort, own_effort;
  GThread *thread; /* NULL for worker 0, and once it has been joined */
  _Atomic guint64 state;
  char padding[CACHE_LINE_SIZE];
} Member;

struct Team {
  Effort *effort;
  Member *members[MAX_WORKERS]; /* made when first needed */

  /* The current run. */
  const TeamSteps *steps;
  guint64 start, end;
  guint n_workers;
  int first_processor; /* where worker 0 was at its start */
  atomic_bool stop;    /* the run is ending early, so a turn that is awaited may never come */

  /* Only worker 0 uses these, which are in the units of g_get_monotonic_time(). */
  char padding_before[CACHE_LINE_SIZE];
  gint64 start_time, waiting_time, earlier_loss, pause, alone_until;

  /* `n_published` changes with every chunk, so it must not share a cache line with the above. */
  char padding[CACHE_LINE_SIZE];
  _Atomic guint64 n_published;
};

static Member *get_member(Team *team, guint index) {
  if (team->members[index] == NULL) {
    Member *member = team->members[index] = g_new0(Member, 1);
    member->team = team;
    member->index = index;
    member->own_effort.memory.limit = G_MAXSIZE;
    member->effort = index == 0 ? team->effort : &member->own_effort;
  }
  return team->members[index];
}

Effort *team_effort(Team *team, guint index) {
  return get_member(team, index)->effort;
}

/* How much longer this run and those before it have taken than one thread would have. */
static gint64 estimate_loss(const Team *team, gint64 now) {
  gint64 elapsed = now - team->start_time, busy = elapsed - team->waiting_time;
  return team->earlier_loss + elapsed - busy * team->n_workers * ALONE_PERCENT / 100;
}

static void stop_if_interrupted(Team *team) {
  if (!effort_is_interrupted(team->effort))
    return;
  team->stop = TRUE;
  for (guint i = 1; i < team->n_workers; i++)
    team->members[i]->effort->stop = TRUE;
}

/* Spins, because a turn is much shorter than the time that it takes to wake a thread, and then
 * lets other threads run. Returns whether `*counter` has become `wanted`. */
static gboolean wait_a_moment(const _Atomic guint64 *counter, guint64 wanted) {
  for (guint spins = 0; spins < SPINS_BEFORE_YIELDING; spins++)
    if (*counter == wanted)
      return TRUE;
  g_thread_yield();
  return FALSE;
}

/* Worker 0 also watches the clock as it waits, and stops the run if the threads are losing time. */
static void wait_and_watch(Team *team, const _Atomic guint64 *counter, guint64 wanted) {
  gint64 before = g_get_monotonic_time();
  gboolean has_come = wait_a_moment(counter, wanted);
  gint64 now = g_get_monotonic_time();
  team->waiting_time += now - before;
  if (has_come)
    return;
  /* Yielding can take a whole time slice. */
  effort_watch_clock(team->effort, NODES_PER_MS);
  stop_if_interrupted(team);
  if (estimate_loss(team, now) > MAX_LOSS)
    team->stop = TRUE;
}

/* Waits until every heap below `first` is published. Returns FALSE if the run stops instead. */
static gboolean wait_for_turn(const Member *member, guint64 first) {
  Team *team = member->team;
  while (!team->stop && team->n_published != first) {
    if (member->index == 0)
      wait_and_watch(team, &team->n_published, first);
    else
      wait_a_moment(&team->n_published, first);
  }
  return !team->stop;
}

/* Does nothing if the chunk is already prepared, or lies beyond the run. */
static gboolean prepare_chunk(Member *member, guint64 first) {
  const Team *team = member->team;
  if (first < member->prepared_end || first >= team->end)
    return TRUE;
  member->prepared_end = first + team->steps->chunk_size;
  return team->steps->prepare(member->worker, first);
}

/* Returns FALSE if the run must stop. */
static gboolean do_chunk(Member *member, guint64 first, guint64 next) {
  Team *team = member->team;
  const TeamSteps *steps = team->steps;
  if (team->stop || !prepare_chunk(member, first))
    return FALSE;
  if (steps->works_ahead && team->n_published != first && !prepare_chunk(member, next))
    return FALSE;
  if (!wait_for_turn(member, first) || !steps->finish(member->worker, first))
    return FALSE;
  /* This pairs with the load in wait_for_turn(): whoever sees the new count sees the chunk. */
  atomic_store_explicit(&team->n_published, first + steps->chunk_size, memory_order_release);
  return steps->follow_up(member->worker, first);
}

static void do_chunks(Member *member) {
  Team *team = member->team;
  guint64 chunk_size = team->steps->chunk_size, stride = team->n_workers * chunk_size;
  guint64 first = team->start + member->index * chunk_size;
  while (first < team->end && do_chunk(member, first, first + stride))
    first += stride;
  if (first < team->end)
    team->stop = TRUE;
}

static gboolean leave_idle_state(Member *member, guint64 state) {
  return atomic_compare_exchange_strong(&member->state, &(guint64){THREAD_IDLE}, state);
}

static gpointer run_thread(gpointer data) {
  Member *member = data;
  while (member->state == THREAD_WORKING) {
    processor_leave(member->team->first_processor);
    do_chunks(member);
    member->state = THREAD_IDLE;
    gint64 end_time = g_get_monotonic_time() + LINGER_TIME;
    while (member->state == THREAD_IDLE)
      if (!wait_a_moment(&member->state, THREAD_WORKING) && g_get_monotonic_time() > end_time)
        leave_idle_state(member, THREAD_ENDED);
  }
  return NULL;
}

/* Sets the member's thread to work, or a new one. Returns FALSE if the system refuses that. */
static gboolean start_member(Member *member) {
  effort_begin(member->effort, EFFORT_UNLIMITED, EFFORT_UNLIMITED);
  if (leave_idle_state(member, THREAD_WORKING))
    return TRUE;
  g_clear_pointer(&member->thread, g_thread_join);
  member->state = THREAD_WORKING;
  member->thread = g_thread_try_new("values", run_thread, member, NULL);
  if (member->thread == NULL)
    member->state = THREAD_ENDED;
  return member->thread != NULL;
}

/* Carries the loss or gain of the run that has just ended over to the next, or starts a pause. */
static void pause_if_losing(Team *team) {
  gint64 now = g_get_monotonic_time();
  gint64 loss = estimate_loss(team, now);
  team->earlier_loss = loss > MAX_LOSS ? 0 : MAX(loss, -MAX_GAIN);
  if (loss > MAX_LOSS) {
    team->pause = CLAMP(PAUSE_GROWTH * team->pause, FIRST_PAUSE, MAX_PAUSE);
    team->alone_until = now + team->pause;
  } else if (loss <= -MAX_GAIN) {
    team->pause = 0;
  }
}

static void run_on_threads(Team *team) {
  team->start_time = g_get_monotonic_time();
  team->first_processor = processor_current();
  guint n_started = 1;
  while (n_started < team->n_workers && start_member(team->members[n_started]))
    n_started++;
  team->waiting_time = g_get_monotonic_time() - team->start_time;
  if (n_started < team->n_workers) {
    /* This run then computes nothing, and later ones ask for fewer threads. */
    team->stop = TRUE;
    team->effort->threads = n_started;
  }
  do_chunks(team->members[0]);
  stop_if_interrupted(team);
  for (guint i = 1; i < n_started; i++)
    while (team->members[i]->state == THREAD_WORKING)
      wait_and_watch(team, &team->members[i]->state, THREAD_IDLE);
  pause_if_losing(team);
}

guint64 team_run(Team *team, const TeamSteps *steps, gpointer const *workers, guint n_workers,
                 guint64 start, guint64 end) {
  team->steps = steps;
  team->n_workers = n_workers;
  team->n_published = team->start = start;
  team->end = end;
  team->stop = FALSE;
  for (guint i = 0; i < n_workers; i++) {
    Member *member = get_member(team, i);
    member->worker = workers[i];
    member->prepared_end = 0;
  }
  if (n_workers > 1)
    run_on_threads(team);
  else
    do_chunks(get_member(team, 0));
  return team->n_published;
}

guint team_choose_size(const Team *team, guint64 useful) {
  if (team->alone_until > 0 && g_get_monotonic_time() < team->alone_until)
    return 1;
  return (guint)MAX(1, MIN(useful, MIN(team->effort->threads, MAX_WORKERS)));
}

Team *team_new(Effort *effort) {
  Team *team = g_new0(Team, 1);
  team->effort = effort;
  return team;
}

void team_free(Team *team) {
  for (guint i = 0; i < MAX_WORKERS && team->members[i] != NULL; i++) {
    leave_idle_state(team->members[i], THREAD_ENDED);
    g_clear_pointer(&team->members[i]->thread, g_thread_join);
    g_free(team->members[i]);
  }
  g_free(team);
}
