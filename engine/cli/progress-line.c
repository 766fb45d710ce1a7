#include "cli/meter.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL (250 * G_TIME_SPAN_MILLISECOND)

static void draw(Effort *effort) {
  Meter *meter = effort->progress_data;
  gint64 now = g_get_monotonic_time();
  if (now < meter->next_draw)
    return;
  *meter = (Meter){now + INTERVAL, TRUE};
  (void)fprintf(stderr, "\r\033[Kreached heap %" G_GUINT64_FORMAT, (guint64)effort->reached);
}

void meter_start(Meter *meter, Effort *effort) {
  *meter = (Meter){g_get_monotonic_time() + INTERVAL, FALSE};
  effort->on_progress = isatty(STDERR_FILENO) ? draw : NULL;
  effort->progress_data = meter;
}

void meter_erase(Meter *meter) {
  (void)fputs(meter->drawn ? "\r\033[K" : "", stderr);
  meter->drawn = FALSE;
}
