#include "driver/process/throttle.h"

/* Another program may be using up the host for a moment, so a lone job gets a few tries. */
#define MAX_FAILURES_ALONE 4
#define RETRY_DELAY_MS 250

void throttle_init(Throttle *throttle, const Supervisor *supervisor, guint limit) {
  *throttle = (Throttle){.supervisor = supervisor, .limit = limit};
}

void throttle_clear(Throttle *throttle) {
  g_clear_handle_id(&throttle->retry_timer, g_source_remove);
}

gboolean throttle_has_room(const Throttle *throttle) {
  /* An engine that is still exiting holds what the next job would need. */
  if (throttle->has_starved && supervisor_is_terminating(throttle->supervisor))
    return FALSE;
  return throttle->n_running < throttle->limit && throttle->retry_timer == 0;
}

void throttle_job_started(Throttle *throttle) {
  throttle->n_running++;
}

void throttle_job_finished(Throttle *throttle) {
  throttle->n_running--;
  throttle->n_failures_alone = 0;
}

static void on_retry_time(gpointer data) {
  Throttle *throttle = data;
  throttle->retry_timer = 0;
}

gboolean throttle_job_starved(Throttle *throttle) {
  throttle->n_running--;
  throttle->limit = CLAMP(throttle->n_running, 1, throttle->limit);
  throttle->has_starved = TRUE;
  if (throttle->n_running > 0)
    return TRUE;
  throttle->retry_timer =
      g_timeout_add_once(throttle->n_failures_alone * RETRY_DELAY_MS, on_retry_time, throttle);
  return ++throttle->n_failures_alone < MAX_FAILURES_ALONE;
}
