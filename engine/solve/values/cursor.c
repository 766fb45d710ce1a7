#include "solve/values/cursor.h"

static guint64 n_kept(const Cursor *cursor) {
  return MAX(cursor->width, CURSOR_STEP);
}

/* The spare room is in proportion to what is kept, so that moving that is a small part of the work.
 */
static guint64 capacity(const Cursor *cursor) {
  return n_kept(cursor) + n_kept(cursor) / 8 + CURSOR_STEP;
}

gboolean cursor_init(Cursor *cursor, const HeapGame *game, const Sequence *table,
                     const SparseSpace *space, guint64 width, Effort *effort) {
  *cursor = (Cursor){.table = table, .effort = effort, .width = width};
  Sequence buffer = {0};
  if (!sequence_reserve(&buffer, capacity(cursor), effort))
    return FALSE;
  cursor->view = (View){.recent = buffer.at, .max_part = width - MAX_SPLITTING_GAME_TAKE};
  cursor->kernel = sparse_kernel_new(game, space, effort);
  return TRUE;
}

void cursor_clear(Cursor *cursor) {
  if (cursor->kernel == NULL)
    return;
  sequence_clear(&(Sequence){.at = cursor->view.recent, .capacity = capacity(cursor)},
                 cursor->effort);
  sparse_kernel_free(cursor->kernel);
  *cursor = (Cursor){0};
}

void cursor_start_at(Cursor *cursor, guint64 end, const guint16 *values) {
  memcpy(cursor->view.recent, values, cursor->width * sizeof *values);
  cursor->view.base = end - cursor->width;
  cursor->view.count = end;
}

SparseResult cursor_step(Cursor *cursor, guint64 heap) {
  View *view = &cursor->view;
  guint64 end = view->count + MIN(heap - view->count, CURSOR_STEP - 1) + 1;
  if (end - view->base > capacity(cursor)) {
    guint64 base = view->count - n_kept(cursor);
    memmove(view->recent, view_at(view, base), n_kept(cursor) * sizeof *view->recent);
    view->base = base;
  }
  view->head = cursor->table->at; /* The table moves when it grows. */
  return sparse_kernel_run(cursor->kernel, view, end);
}
