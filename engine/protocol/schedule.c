#include "protocol/schedule.h"

#include "protocol/go.h"

#define QUEUE_LIMIT (1 << 20)

typedef struct {
  Command command;
  guint64 number;
  gsize size;
  char text[];
} Waiting;

void schedule_clear(Schedule *schedule) {
  g_queue_clear_full(&schedule->waiting, g_free);
}

static gboolean is_busy(const Schedule *schedule) {
  return schedule->session->owes_bestmove || task_is_running(&schedule->session->task);
}

static gboolean is_full(const Schedule *schedule) {
  return schedule->waiting_bytes >= QUEUE_LIMIT;
}

static gboolean has_failed(const Schedule *schedule) {
  return schedule->session->failed || schedule->output->error != 0;
}

static void enqueue(Schedule *schedule, const Command *command) {
  gsize length = strlen(command->text);
  Waiting *waiting = g_malloc(sizeof *waiting + length + 1);
  *waiting = (Waiting){*command, schedule->latest, sizeof *waiting + length + 1};
  waiting->command.text = memcpy(waiting->text, command->text, length + 1);
  schedule->waiting_bytes += waiting->size;
  g_queue_push_tail(&schedule->waiting, waiting);
}

static void run(Schedule *schedule, const Command *command, guint64 number) {
  schedule->running = number;
  command_run(command, schedule->session);
  output_flush_if_full(schedule->output);
}

/* A held search also goes free when the command that would free it can no longer be read. */
static void steer(const Schedule *schedule) {
  Session *session = schedule->session;
  gboolean stopped = schedule->last_stop > schedule->running;
  gboolean freed =
      schedule->last_ponderhit > schedule->running || schedule->closed || is_full(schedule);
  if (stopped || (freed && session->hold == HOLD_INFINITE))
    task_stop(&session->task);
  if (stopped || freed) {
    task_release(&session->task);
    session->hold = HOLD_NONE;
  }
  task_collect(&session->task);
  go_finish(session);
}

void schedule_advance(Schedule *schedule) {
  while (!has_failed(schedule)) {
    if (is_busy(schedule))
      steer(schedule);
    if (is_busy(schedule) || schedule->waiting.length == 0)
      return;
    g_autofree Waiting *next = g_queue_pop_head(&schedule->waiting);
    schedule->waiting_bytes -= next->size;
    run(schedule, &next->command, next->number);
  }
}

static void add_command(Schedule *schedule, const Command *command) {
  schedule->latest++;
  if (command->turn == TURN_STOP || command->turn == TURN_QUIT)
    schedule->last_stop = schedule->latest;
  else if (command->turn == TURN_PONDERHIT)
    schedule->last_ponderhit = schedule->latest;
  else if (!is_busy(schedule))
    run(schedule, command, schedule->latest);
  else if (command->turn == TURN_AT_ONCE)
    command_run(command, schedule->session);
  else
    enqueue(schedule, command);
  schedule->closed = command->turn == TURN_QUIT;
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
  /* In a batch, only a search that is held lets later commands overtake it. */
  const Session *session = schedule->session;
  gboolean in_order = session->mode.batch && is_busy(schedule) && session->hold == HOLD_NONE;
  return !schedule->closed && !is_full(schedule) && !has_failed(schedule) && !in_order;
}

gboolean schedule_is_done(const Schedule *schedule) {
  return has_failed(schedule) || (schedule->closed && !is_busy(schedule));
}
