#include "solve/values/cursor.h"

static guint64 n_kept(guint64 width) {
  return MAX(width, CURSOR_STEP);
}

/* The spare room is in proportion to what is kept, so that moving that is a small part of the work.
 */
static guint64 capacity(guint64 width) {
  return n_kept(width) + n_kept(width) / 8 + CURSOR_STEP;
}

gsize cursor_bytes(guint64 width) {
  return capacity(width) * sizeof(guint16) + candidates_code_bytes(width);
}

gboolean cursor_init(Cursor *cursor, const HeapGame *game, const Sequence *table,
                     const SparseSpace *space, guint64 width, Effort *effort) {
  *cursor = (Cursor){.table = table, .width = width};
  cursor->view = (View){.recent = g_try_new(guint16, capacity(width)),
                        .max_part = width - MAX_SPLITTING_GAME_TAKE};
  if (cursor->view.recent == NULL)
    return FALSE;
  cursor->kernel = sparse_kernel_new(game, space, effort);
  return TRUE;
}

void cursor_clear(Cursor *cursor) {
  g_free(cursor->view.recent);
  g_clear_pointer(&cursor->kernel, sparse_kernel_free);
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
  if (end - view->base > capacity(cursor->width)) {
    guint64 base = view->count - n_kept(cursor->width);
    memmove(view->recent, view_at(view, base), n_kept(cursor->width) * sizeof *view->recent);
    view->base = base;
  }
  view->head = cursor->table->at; /* The table moves when it grows. */
  return sparse_kernel_run(cursor->kernel, view, end);
}
