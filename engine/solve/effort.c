#include "solve/effort.h"

#define NODES_BETWEEN_CHECKS 512

void effort_begin_timed(Effort *effort, guint64 milliseconds) {
  effort_begin(effort, EFFORT_UNLIMITED,
               g_get_monotonic_time() + (gint64)milliseconds * G_TIME_SPAN_MILLISECOND);
}

gboolean effort_check(Effort *effort) {
  guint64 nodes = effort_nodes(effort);
  if (effort->tick != NULL)
    effort->tick(effort);
  if (effort->stop)
    effort->shortfall = SHORT_OF_LEAVE;
  else if (effort->deadline != EFFORT_UNLIMITED && g_get_monotonic_time() >= effort->deadline)
    effort->shortfall = SHORT_OF_TIME;
  else if (nodes >= effort->max_nodes)
    effort->shortfall = SHORT_OF_NODES;
  gboolean going = effort->shortfall == SHORT_OF_NOTHING;
  effort->next_check = going ? MIN(nodes + NODES_BETWEEN_CHECKS, effort->max_nodes) : 0;
  return going;
}

guint64 effort_narrow(Effort *effort, guint64 nodes) {
  guint64 wide = effort->max_nodes;
  effort->max_nodes = MIN(wide, effort_nodes(effort) + nodes);
  effort->next_check = 0;
  return wide;
}

void effort_widen(Effort *effort, guint64 max_nodes) {
  effort->max_nodes = max_nodes;
  if (effort->shortfall == SHORT_OF_NODES && effort_nodes(effort) < max_nodes)
    effort->shortfall = SHORT_OF_NOTHING;
}

gboolean effort_reserve(Effort *effort, gsize bytes) {
  if (bytes > effort->memory_limit - effort->memory_used)
    return FALSE;
  effort->memory_used += bytes;
  return TRUE;
}

void effort_release(Effort *effort, gsize bytes) {
  effort->memory_used -= bytes;
}

const char *effort_excuse(const Effort *effort) {
  static const char *const excuses[] = {
      [SHORT_OF_NOTHING] = "it needs more memory than Hash allows, or passes a limit of the method",
      [SHORT_OF_NODES] = "the work allowed ran out",
      [SHORT_OF_TIME] = "time ran out",
      [SHORT_OF_LEAVE] = "the search was stopped",
  };
  return excuses[effort->shortfall];
}
