/* How much work a question may cost, and how much it has. Work is counted in nodes, each some tens
 * of nanoseconds' worth. The atomic fields are for another thread to steer and watch by. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

#define EFFORT_UNLIMITED G_MAXINT64
/* About a millisecond: what may be done without leaving a main loop. */
#define NODES_PER_MS 20000
#define EFFORT_DEFAULT_MIB 256
/* What a question may take when nobody has said. */
#define EFFORT_DEFAULT_MS 10000

typedef enum {
  EFFORT_RUNNING,
  EFFORT_OUT_OF_NODES,
  EFFORT_OUT_OF_TIME,
  EFFORT_STOPPED
} EffortStatus;

typedef struct Effort Effort;
struct Effort {
  _Atomic guint64 nodes;
  guint64 max_nodes, next_check;
  _Atomic gint64 deadline; /* in monotonic time */
  atomic_bool stop;
  EffortStatus status;

  guint threads;
  gsize memory_limit, memory_used; /* by all tables together */

  _Atomic guint64 reached;             /* the heap up to which a table is known */
  void (*on_progress)(Effort *effort); /* called often while work goes on, if it is set */
  gpointer progress_data;
};

/* Starts afresh on a new question. */
static inline void effort_begin(Effort *effort, guint64 nodes, gint64 deadline) {
  atomic_store_explicit(&effort->nodes, 0, memory_order_relaxed);
  atomic_store_explicit(&effort->deadline, deadline, memory_order_relaxed);
  atomic_store_explicit(&effort->stop, FALSE, memory_order_relaxed);
  effort->max_nodes = nodes;
  effort->next_check = 0;
  effort->status = EFFORT_RUNNING;
}

/* The same, with a limit on time alone. */
void effort_begin_timed(Effort *effort, guint64 milliseconds);

static inline guint64 effort_nodes(const Effort *effort) {
  return atomic_load_explicit(&effort->nodes, memory_order_relaxed);
}

gboolean effort_check(Effort *effort);

/* Counts work. FALSE means that it must end. */
static inline gboolean effort_spend(Effort *effort, guint64 nodes) {
  nodes += effort_nodes(effort);
  atomic_store_explicit(&effort->nodes, nodes, memory_order_relaxed);
  return nodes < effort->next_check || effort_check(effort);
}

/* Lets one method have at most `nodes`, until effort_set_max_nodes is given what this returned. */
guint64 effort_limit_nodes(Effort *effort, guint64 nodes);
void effort_set_max_nodes(Effort *effort, guint64 max_nodes);

/* Accounts for memory. FALSE, with nothing taken, if that would pass the limit. */
gboolean effort_reserve_memory(Effort *effort, gsize bytes);
void effort_release_memory(Effort *effort, gsize bytes);

/* Why an answer is unknown: "time ran out". */
const char *effort_explain_unknown(const Effort *effort);
