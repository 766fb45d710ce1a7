#include "cli/progress-line.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL (250 * G_TIME_SPAN_MILLISECOND)

static void draw(Effort *effort) {
  ProgressLine *progress = effort->progress_data;
  gint64 now = g_get_monotonic_time();
  if (now < progress->next_draw)
    return;
  *progress = (ProgressLine){now + INTERVAL, TRUE};
  (void)fprintf(stderr, "\r\033[Kreached heap %" G_GUINT64_FORMAT, (guint64)effort->reached);
}

void progress_line_start(ProgressLine *progress, Effort *effort) {
  *progress = (ProgressLine){g_get_monotonic_time() + INTERVAL, FALSE};
  effort->on_progress = isatty(STDERR_FILENO) ? draw : NULL;
  effort->progress_data = progress;
}

void progress_line_erase(ProgressLine *progress) {
  (void)fputs(progress->drawn ? "\r\033[K" : "", stderr);
  progress->drawn = FALSE;
}
