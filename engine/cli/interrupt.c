#include "cli/interrupt.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#define GRACE_SECONDS 3

/* These are globals because a signal handler can reach nothing else. */
static _Atomic(Effort *) watched_effort;
static atomic_int caught_signal;

static void end_by_signal(int number) {
  sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  (void)raise(number);
}

/* Says how far the work got, with only what a signal handler may call, unless that would block. */
static void report_from_handler(guint64 heap) {
  static const char start[] = "interrupted after heap ";
  char line[sizeof start + sizeof "18446744073709551615"], *end = line + sizeof line, *first = end;
  *--first = '\n';
  do
    *--first = (char)('0' + heap % 10);
  while ((heap /= 10) > 0);
  for (gsize i = sizeof start - 1; i > 0; i--)
    *--first = start[i - 1];
  if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 1)
    (void)!write(STDERR_FILENO, first, (gsize)(end - first));
}

static void on_grace_over(G_GNUC_UNUSED int number) {
  const Effort *effort = watched_effort;
  if (effort != NULL)
    report_from_handler(effort->progress.reached);
  end_by_signal(caught_signal);
}

static void on_signal(int number) {
  /* A repeat is not taken as impatience, since `timeout` sends each signal twice. */
  if (caught_signal != 0)
    return;
  caught_signal = number;
  Effort *effort = watched_effort;
  if (effort != NULL)
    effort->stop = TRUE;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_grace_over}, NULL);
  alarm(GRACE_SECONDS);
}

void interrupt_watch(Effort *effort) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  watched_effort = effort;
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
    struct sigaction old;
    /* A signal that is ignored, as under nohup, stays so. */
    if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
      sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
                NULL);
  }
}

gboolean interrupt_has_come(void) {
  return caught_signal != 0;
}

void interrupt_forget_effort(void) {
  watched_effort = NULL;
}

void interrupt_finish(void) {
  if (caught_signal != 0)
    end_by_signal(caught_signal);
}
