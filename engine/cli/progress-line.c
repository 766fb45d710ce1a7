#include "cli/progress-line.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL (250 * G_TIME_SPAN_MILLISECOND)
/* The rate is that of the last one or two such spans. An average over the whole run would mislead,
 * since heaps get dearer as they grow. */
#define RATE_SPAN (2 * G_TIME_SPAN_SECOND)
/* A line that wrapped on a narrow terminal could not be drawn over. */
#define NO_WRAP "\033[?7l"
#define WRAP "\033[?7h"

static void write_rate(double rate, GString *out) {
  if (rate >= 1e6)
    g_string_append_printf(out, ", %.1fM heaps/s", rate / 1e6);
  else if (rate >= 1e3)
    g_string_append_printf(out, ", %.1fk heaps/s", rate / 1e3);
  else
    g_string_append_printf(out, ", %.1f heaps/s", rate);
}

/* Uses the largest unit of which there are at least two. */
static void write_duration(double seconds, GString *out) {
  static const struct {
    const char *name;
    double seconds;
  } units[] = {{"years", 31557600}, {"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}};
  gsize i = 0;
  while (i + 1 < G_N_ELEMENTS(units) && seconds < 2 * units[i].seconds)
    i++;
  g_string_append_printf(out, "%.0f %s", MAX(seconds / units[i].seconds, 1), units[i].name);
}

static void draw(Effort *effort) {
  ProgressLine *progress = effort->progress_data;
  guint64 heap = effort->reached;
  ProgressSample now = {g_get_monotonic_time(), heap - MIN(heap, effort->n_loaded)};
  if (now.time < progress->next_draw)
    return;
  progress->next_draw = now.time + INTERVAL;
  progress->drawn = TRUE;
  g_autoptr(GString) line = g_string_new(NULL);
  g_string_printf(line, "\r\033[K" NO_WRAP "reached heap %" G_GUINT64_FORMAT, heap);
  if (now.n_computed > progress->older.n_computed) {
    double rate = (double)(now.n_computed - progress->older.n_computed) * G_TIME_SPAN_SECOND /
                  (double)(now.time - progress->older.time);
    write_rate(rate, line);
    if (progress->last_heap > heap) {
      g_string_append(line, ", ");
      write_duration((double)(progress->last_heap - heap) / rate, line);
      g_string_append(line, progress->may_end_early ? " left until --to" : " left");
    }
  }
  g_string_append(line, WRAP);
  (void)fputs(line->str, stderr);
  if (now.time - progress->newer.time >= RATE_SPAN) {
    progress->older = progress->newer;
    progress->newer = now;
  }
}

void progress_line_start(ProgressLine *progress, Effort *effort) {
  ProgressSample start = {g_get_monotonic_time(), 0};
  *progress = (ProgressLine){.next_draw = start.time + INTERVAL, .older = start, .newer = start};
  effort->on_progress = isatty(STDERR_FILENO) ? draw : NULL;
  effort->progress_data = progress;
}

void progress_line_erase(ProgressLine *progress) {
  (void)fputs(progress->drawn ? "\r\033[K" : "", stderr);
  progress->drawn = FALSE;
}
