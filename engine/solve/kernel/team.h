/* A team shares a run of heaps among threads. The run is cut into chunks, and with T workers,
 * worker i gets the chunks i, i + T, i + 2T, ... It prepares a chunk without waiting for anyone,
 * waits for its turn, and finishes the chunk, which publishes it. Worker 0 runs on the caller's
 * thread. engine/docs/nim-values.md shows why that is safe. */
#pragma once

#include "solve/effort.h"

#define MAX_WORKERS 64
/* A worker that works ahead may hold this many chunks that are prepared but not finished. */
#define MAX_PREPARED_CHUNKS 2

/* One step of a worker, for the chunk that starts at the heap `first`. FALSE stops the run. */
typedef gboolean (*TeamStep)(gpointer worker, guint64 first);

typedef struct {
  guint chunk_size;
  /* Whether a worker that is early prepares its next chunk too, instead of waiting. */
  gboolean works_ahead;
  /* This may rely only on what was published before the run, or by the worker's last turn. */
  TeamStep prepare;
  /* One worker at a time does this, in the order of the chunks. It sees all that earlier turns
   * wrote. If it returns FALSE, the chunk is not published. */
  TeamStep finish;
  /* This comes after the turn has been passed on, even if another worker has stopped the run. */
  TeamStep follow_up;
} TeamSteps;

typedef struct Team Team;

/* The team borrows `effort`. */
Team *team_new(Effort *effort);
void team_free(Team *team);

/* The effort that this worker must watch and spend, which lasts as long as the team. Only one
 * thread may spend an Effort, so the caller's is worker 0's, which pays for all. Each other worker
 * has one without limits, which is stopped when the clock or a stop ends the caller's. */
Effort *team_effort(Team *team, guint index);

/* How many workers the next run should have, if it has work for `useful` of them. That is 1 for a
 * while after a run in which they were slower than one thread, as on a busy machine. */
guint team_choose_size(const Team *team, guint64 useful);

/* Does the steps for the chunks from `start` to `end`, and returns the end of those that were
 * published. The run may stop at any point, even with none. No step is under way when it returns,
 * though the threads wait a moment for another run before they end. */
guint64 team_run(Team *team, const TeamSteps *steps, gpointer const *workers, guint n_workers,
                 guint64 start, guint64 end);

/* For steps that work ahead: while it prepares a chunk, a worker knows every heap that is at least
 * this much smaller than the chunk's last.
 *
 * Let K be `chunk_size` and T be `n_workers`. A worker that prepares the chunk at F has itself
 * published the chunk at F - 2TK, and so knows every heap up to F + K - 1 - 2TK. A lone worker
 * never works ahead, and knows every heap up to F - 1. */
static inline guint team_near_bound(guint n_workers, guint chunk_size) {
  return n_workers > 1 ? MAX_PREPARED_CHUNKS * n_workers * chunk_size : chunk_size;
}

/* For steps that work ahead: which of its MAX_PREPARED_CHUNKS buffers a worker uses for a chunk. */
static inline guint team_buffer_index(guint n_workers, guint chunk_size, guint64 first) {
  return (guint)(first / chunk_size / n_workers % MAX_PREPARED_CHUNKS);
}
