#include "web/analyst.h"

#include "analysis/solver-thread.h"

#define MAX_ANALYSES 16

/* While the thread runs, it alone uses `history`, `grader` and `view`. */
typedef struct {
  Analyst *analyst;
  char *tab_id;
  SoupServerMessage *message; /* NULL once it needs no answer */
  SolverThread thread;        /* not running while the analysis waits for its turn */
  guint timeout;
  History history;
  Grader grader;
  JsonWriter view;
} Analysis;

struct Analyst {
  Grader *grader;
  GQueue analyses; /* The first is running, and the others wait. */
};

static void release_message(Analysis *analysis) {
  g_signal_handlers_disconnect_by_data(analysis->message, analysis);
  g_clear_object(&analysis->message);
}

/* Sends the reply, or an empty one if it is NULL, unless the request needs no answer. */
static void answer(Analysis *analysis, JsonWriter *reply) {
  if (analysis->message == NULL)
    return;
  JsonWriter empty = http_begin_reply();
  g_autoptr(SoupServerMessage) message = g_object_ref(analysis->message);
  release_message(analysis);
  http_reply(message, SOUP_STATUS_OK, reply != NULL ? reply : &empty);
  http_discard_reply(&empty);
  soup_server_message_unpause(message);
}

static void analysis_free(Analysis *analysis) {
  g_queue_remove(&analysis->analyst->analyses, analysis);
  g_clear_handle_id(&analysis->timeout, g_source_remove);
  http_discard_reply(&analysis->view);
  grader_clear(&analysis->grader);
  history_clear(&analysis->history);
  g_free(analysis->tab_id);
  g_free(analysis);
}

/* An analysis that is running is freed later, when its thread has noticed. */
static void cancel(Analysis *analysis) {
  solver_thread_cancel(&analysis->thread);
  answer(analysis, NULL);
  if (!solver_thread_is_running(&analysis->thread))
    analysis_free(analysis);
}

/* libsoup has given up on the request, for example because its client has gone. */
static void on_request_finished(G_GNUC_UNUSED SoupServerMessage *message, gpointer analysis) {
  release_message(analysis);
  cancel(analysis);
}

/* The view is then sent with what has been proven so far. */
static gboolean on_timeout(gpointer data) {
  Analysis *analysis = data;
  analysis->timeout = 0;
  solver_thread_cancel(&analysis->thread);
  return G_SOURCE_REMOVE;
}

static void analyse(gpointer data) {
  Analysis *analysis = data;
  analysis->view = http_begin_reply();
  view_write_thorough(&analysis->view, &analysis->history, &analysis->grader);
}

/* Returns the grader to the analyst, sends the view and frees the analysis. */
static void finish(Analysis *analysis) {
  grader_clear(analysis->analyst->grader);
  *analysis->analyst->grader = analysis->grader;
  analysis->grader = (Grader){0};
  answer(analysis, &analysis->view);
  analysis_free(analysis);
}

static void start_next(Analyst *analyst);

static void on_analysed(gpointer data) {
  Analyst *analyst = ((Analysis *)data)->analyst;
  finish(data);
  start_next(analyst);
}

static void start_next(Analyst *analyst) {
  Analysis *analysis;
  while ((analysis = g_queue_peek_head(&analyst->analyses)) != NULL &&
         !solver_thread_is_running(&analysis->thread)) {
    analysis->grader = *analyst->grader;
    *analyst->grader = (Grader){0};
    analysis->timeout = g_timeout_add(EFFORT_DEFAULT_MS, on_timeout, analysis);
    Effort *effort = solver_effort(grader_solver(&analysis->grader, &analysis->history.rules));
    if (solver_thread_start(&analysis->thread, (SolverJob){effort, analyse, on_analysed, analysis}))
      return;
    /* Without a thread there is time only for a quick view. */
    analysis->view = http_begin_reply();
    view_write(&analysis->view, &analysis->history, &analysis->grader);
    finish(analysis);
  }
}

Analyst *analyst_new(Grader *grader) {
  Analyst *analyst = g_new0(Analyst, 1);
  analyst->grader = grader;
  return analyst;
}

void analyst_free(Analyst *analyst) {
  while (analyst->analyses.length > 1)
    cancel(g_queue_peek_tail(&analyst->analyses));
  Analysis *running = g_queue_peek_head(&analyst->analyses);
  if (running != NULL) {
    cancel(running);
    solver_thread_join(&running->thread);
    analysis_free(running);
  }
  g_free(analyst);
}

void analyst_cancel_tab(Analyst *analyst, const char *tab_id) {
  for (GList *link = analyst->analyses.head; link != NULL; link = link->next) {
    Analysis *analysis = link->data;
    if (analysis->message != NULL && g_str_equal(analysis->tab_id, tab_id)) {
      cancel(analysis);
      return;
    }
  }
}

void analyst_ask(Analyst *analyst, const char *tab_id, History *history,
                 SoupServerMessage *message) {
  analyst_cancel_tab(analyst, tab_id);
  if (analyst->analyses.length >= MAX_ANALYSES) {
    http_reply_error(message, SOUP_STATUS_SERVICE_UNAVAILABLE,
                     G_STRINGIFY(MAX_ANALYSES) " analyses are under way; try again in a moment");
    return;
  }
  Analysis *analysis = g_new0(Analysis, 1);
  analysis->analyst = analyst;
  analysis->tab_id = g_strdup(tab_id);
  analysis->message = g_object_ref(message);
  analysis->history = *history;
  history_init(history);
  g_signal_connect(message, "finished", G_CALLBACK(on_request_finished), analysis);
  soup_server_message_pause(message);
  g_queue_push_tail(&analyst->analyses, analysis);
  start_next(analyst);
}
