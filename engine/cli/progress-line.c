#include "cli/progress-line.h"

#include <unistd.h>

#define INTERVAL (STATUS_LINE_INTERVAL_MS * G_TIME_SPAN_MILLISECOND)
/* The rate is that of the last one or two such spans. An average over the whole run would mislead,
 * since heaps get dearer as they grow. */
#define RATE_SPAN (2 * G_TIME_SPAN_SECOND)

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
  ProgressLine *progress = effort->progress.data;
  guint64 heap = effort->progress.reached;
  ProgressSample now = {g_get_monotonic_time(), heap - MIN(heap, effort->folder.n_loaded)};
  if (now.time < progress->next_draw)
    return;
  progress->next_draw = now.time + INTERVAL;
  g_autoptr(GString) line = g_string_new(NULL);
  if (heap > 0)
    g_string_printf(line, "reached heap %" G_GUINT64_FORMAT, heap);
  else
    g_string_printf(line, "%" G_GUINT64_FORMAT " nodes", effort_nodes(effort));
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
  status_line_draw(&progress->line, line->str);
  if (now.time - progress->newer.time >= RATE_SPAN) {
    progress->older = progress->newer;
    progress->newer = now;
  }
}

void progress_line_start(ProgressLine *progress, Effort *effort) {
  ProgressSample start = {g_get_monotonic_time(), 0};
  *progress = (ProgressLine){.next_draw = start.time + INTERVAL, .older = start, .newer = start};
  status_line_init(&progress->line, STDERR_FILENO, NULL);
  effort->progress.on_check = progress->line.is_live ? draw : NULL;
  effort->progress.data = progress;
}
