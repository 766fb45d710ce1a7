#include "protocol/schedule.h"

#include "protocol/go.h"

#define QUEUE_LIMIT (1 << 20)

typedef struct {
  Command command;
  guint64 number;
  gsize size;  /* Bytes allocated, which count towards QUEUE_LIMIT. */
  char text[]; /* The command's own copy of its text. */
} QueuedCommand;

void schedule_clear(Schedule *schedule) {
  g_queue_clear_full(&schedule->queue, g_free);
}

gboolean schedule_is_busy(const Schedule *schedule) {
  return schedule->session->owes_bestmove || task_is_running(&schedule->session->task);
}

static gboolean is_full(const Schedule *schedule) {
  return schedule->queued_bytes >= QUEUE_LIMIT;
}

static gboolean has_failed(const Schedule *schedule) {
  return schedule->session->failed || schedule->output->error != 0;
}

static void enqueue(Schedule *schedule, const Command *command) {
  gsize length = strlen(command->text);
  gsize size = sizeof(QueuedCommand) + length + 1;
  QueuedCommand *queued = g_malloc(size);
  *queued = (QueuedCommand){*command, schedule->latest, size};
  queued->command.text = memcpy(queued->text, command->text, length + 1);
  schedule->queued_bytes += size;
  g_queue_push_tail(&schedule->queue, queued);
}

static void run(Schedule *schedule, const Command *command, guint64 number) {
  schedule->running = number;
  command_run(command, schedule->session);
  output_flush_if_full(schedule->output);
}

/* Applies any `stop` or `ponderhit` to the running search, and collects its result if it has ended.
 * `go infinite` and `go ponder` are also released when the input has ended or the queue is full,
 * because the command that they wait for could then never be read. */
static void control_search(const Schedule *schedule) {
  Session *session = schedule->session;
  gboolean stopped = schedule->last_stop > schedule->running;
  gboolean released =
      schedule->last_ponderhit > schedule->running || schedule->closed || is_full(schedule);
  if (stopped || (released && session->hold == HOLD_INFINITE))
    task_stop(&session->task);
  if (stopped || released) {
    task_start_clock(&session->task);
    session->hold = HOLD_NONE;
  }
  task_collect(&session->task);
  go_finish(session);
}

void schedule_advance(Schedule *schedule) {
  while (!has_failed(schedule)) {
    if (schedule_is_busy(schedule))
      control_search(schedule);
    if (schedule_is_busy(schedule) || schedule->queue.length == 0)
      return;
    g_autofree QueuedCommand *next = g_queue_pop_head(&schedule->queue);
    schedule->queued_bytes -= next->size;
    run(schedule, &next->command, next->number);
  }
}

static void add_command(Schedule *schedule, const Command *command) {
  schedule->latest++;
  if (command->timing == TIMING_STOP || command->timing == TIMING_QUIT)
    schedule->last_stop = schedule->latest;
  else if (command->timing == TIMING_PONDERHIT)
    schedule->last_ponderhit = schedule->latest;
  else if (!schedule_is_busy(schedule))
    run(schedule, command, schedule->latest);
  else if (command->timing == TIMING_IMMEDIATE)
    command_run(command, schedule->session);
  else
    enqueue(schedule, command);
  schedule->closed = command->timing == TIMING_QUIT;
  schedule_advance(schedule);
}

void schedule_add(Schedule *schedule, Line *line) {
  Command commands[2];
  guint count = commands_parse(line, commands);
  for (guint i = 0; i < count && !has_failed(schedule); i++)
    add_command(schedule, &commands[i]);
}

void schedule_close(Schedule *schedule) {
  schedule->closed = TRUE;
  schedule_advance(schedule);
}

gboolean schedule_wants_lines(const Schedule *schedule) {
  /* In batch mode we read on during a search only if it waits for `stop` or `ponderhit`. */
  const Session *session = schedule->session;
  gboolean in_order =
      session->mode.batch && schedule_is_busy(schedule) && session->hold == HOLD_NONE;
  return !schedule->closed && !is_full(schedule) && !has_failed(schedule) && !in_order;
}

gboolean schedule_is_done(const Schedule *schedule) {
  return has_failed(schedule) || (schedule->closed && !schedule_is_busy(schedule));
}
