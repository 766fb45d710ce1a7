#include "driver/link.h"

#include <errno.h>
#include <sys/wait.h>

#include "base/text.h"
#include "io/line-reader.h"

#define REPLY_LIMIT (1 << 20)
#define ERROR_LINE_LIMIT 4096
/* How long a child that has closed its output may take to exit and so tell us why. */
#define EXIT_PATIENCE (200 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  LineReader *reader;
  gpointer watch; /* NULL once the pipe has closed */
} Inlet;

typedef struct {
  ReplyFunc func; /* NULL when nothing is awaited */
  gpointer data;
  const char *word;
  gint64 start, deadline;
  gboolean answered;
} Wait;

/* One source with its own deadline: a timer for each question would cost more than the question. */
struct Link {
  GSource source;
  Supervisor *supervisor;
  Child child;
  GCancellable *exit_watch;
  char *epitaph; /* why it is gone */
  Inlet output, errors;
  GString *outbox;
  gsize n_sent; /* of its bytes */
  gpointer outbox_watch;
  Wait wait;
  GString *answer;
  ListenFunc listen;
  gpointer data;
};

static void hear_reply(Link *link, const char *text) {
  Word word;
  word_next(&text, &word);
  if (link->wait.func != NULL && link->wait.word != NULL && !link->wait.answered &&
      word_is(word, link->wait.word)) {
    link->wait.answered = TRUE;
    Word rest = word_trimmed(text);
    text_append_length(g_string_truncate(link->answer, 0), rest.text, rest.length);
  }
}

/* Reads once, so that a child that floods us delays nothing else. TRUE if there may be more. */
static gboolean receive(Link *link, Stream stream) {
  Inlet *inlet = stream == STREAM_ERRORS ? &link->errors : &link->output;
  if (inlet->watch == NULL)
    return FALSE;
  gssize count = line_reader_fill(inlet->reader, stream == STREAM_ERRORS ? link->child.errors
                                                                         : link->child.output);
  if (count == 0 || (count < 0 && errno != EAGAIN))
    g_source_remove_unix_fd(&link->source, g_steal_pointer(&inlet->watch));
  for (Line line; line_reader_next(inlet->reader, &line);) {
    link->listen(stream, line.too_long ? "(a line too long to read)" : line.text, link->data);
    if (stream == STREAM_RECEIVED)
      hear_reply(link, line.text);
  }
  return count > 0;
}

static void flush(Link *link) {
  if (link->outbox->len > 0) {
    gssize count = write(link->child.input, link->outbox->str + link->n_sent,
                         link->outbox->len - link->n_sent);
    link->n_sent += (gsize)MAX(count, 0);
    if (link->n_sent == link->outbox->len || (count < 0 && errno != EAGAIN)) {
      text_clear(link->outbox);
      link->n_sent = 0;
    }
  }
  if (link->outbox->len > 0 && link->outbox_watch == NULL)
    link->outbox_watch = g_source_add_unix_fd(&link->source, link->child.input, G_IO_OUT);
  else if (link->outbox->len == 0 && link->outbox_watch != NULL)
    g_source_remove_unix_fd(&link->source, g_steal_pointer(&link->outbox_watch));
}

static void on_exit_of_child(GObject *object, GAsyncResult *result, gpointer data) {
  GSubprocess *process = G_SUBPROCESS(object);
  if (!g_subprocess_wait_finish(process, result, NULL))
    return; /* the link has been closed */
  Link *link = data;
  for (int i = 0; i < 16 && (receive(link, STREAM_RECEIVED) | receive(link, STREAM_ERRORS)); i++) {
  }
  int status = g_subprocess_get_status(process);
  g_free(link->epitaph);
  link->epitaph = WIFSIGNALED(status)
                      ? g_strdup_printf("was killed by signal %d (%s)", WTERMSIG(status),
                                        g_strsignal(WTERMSIG(status)))
                      : g_strdup_printf("exited with status %d", WEXITSTATUS(status));
}

/* When the wait ends, unless something comes first. */
static gint64 due_time(Link *link) {
  if (link->wait.func == NULL)
    return G_MAXINT64;
  if (link->wait.answered || link->epitaph != NULL)
    return 0;
  if (link->output.watch == NULL && link->wait.word != NULL)
    link->wait.deadline =
        MIN(link->wait.deadline, g_source_get_time(&link->source) + EXIT_PATIENCE);
  return link->wait.deadline;
}

static gboolean prepare(GSource *source, int *timeout) {
  gint64 due = due_time((Link *)source);
  gint64 left = due - g_source_get_time(source);
  *timeout = due == G_MAXINT64 ? -1 : (int)CLAMP((left + 999) / 1000, 0, G_MAXINT);
  return left <= 0;
}

static gboolean is_ready(Link *link, gpointer watch) {
  return watch != NULL && g_source_query_unix_fd(&link->source, watch) != 0;
}

static gboolean dispatch(GSource *source, G_GNUC_UNUSED GSourceFunc func,
                         G_GNUC_UNUSED gpointer data) {
  Link *link = (Link *)source;
  gint64 now = g_source_get_time(source);
  /* A source that was due before the poll has no fresh word on its pipes. */
  if (is_ready(link, link->output.watch) || due_time(link) <= now)
    receive(link, STREAM_RECEIVED);
  if (is_ready(link, link->errors.watch))
    receive(link, STREAM_ERRORS);
  if (link->outbox_watch != NULL)
    flush(link);
  if (due_time(link) > now)
    return G_SOURCE_CONTINUE;

  Wait wait = link->wait;
  link->wait = (Wait){0};
  Reply reply = {FAULT_TIMEOUT, "did not answer in time", MAX(now - wait.start, 0)};
  if (!wait.answered && link->epitaph == NULL && link->output.watch == NULL && wait.word != NULL)
    link->epitaph = g_strdup("closed its output");
  if (wait.answered)
    reply = (Reply){FAULT_NONE, link->answer->str, reply.elapsed};
  else if (link->epitaph != NULL)
    reply = (Reply){FAULT_EXITED, link->epitaph, reply.elapsed};
  wait.func(&reply, wait.data);
  return G_SOURCE_CONTINUE;
}

static void finalize(GSource *source) {
  Link *link = (Link *)source;
  g_object_unref(link->exit_watch);
  g_free(link->epitaph);
  line_reader_free(link->output.reader);
  line_reader_free(link->errors.reader);
  g_string_free(link->outbox, TRUE);
  g_string_free(link->answer, TRUE);
}

Link *link_open(Supervisor *supervisor, const Launch *launch, ListenFunc listen, gpointer data) {
  static const GSourceFuncs funcs = {
      .prepare = prepare, .dispatch = dispatch, .finalize = finalize};
  Link *link = (Link *)g_source_new((GSourceFuncs *)&funcs, sizeof *link);
  link->supervisor = supervisor;
  link->exit_watch = g_cancellable_new();
  link->output.reader = line_reader_new(REPLY_LIMIT);
  link->errors.reader = line_reader_new(ERROR_LINE_LIMIT);
  link->outbox = g_string_new(NULL);
  link->answer = g_string_new(NULL);
  link->listen = listen;
  link->data = data;
  /* Nothing here runs the main loop, and this spares GLib taking the pipes out of the poll and
   * putting them back around every dispatch. */
  g_source_set_can_recurse(&link->source, TRUE);

  g_autoptr(GError) error = NULL;
  if (supervisor_spawn(supervisor, launch, &link->child, &error)) {
    link->output.watch = g_source_add_unix_fd(&link->source, link->child.output, G_IO_IN);
    link->errors.watch = g_source_add_unix_fd(&link->source, link->child.errors, G_IO_IN);
    g_subprocess_wait_async(link->child.process, link->exit_watch, on_exit_of_child, link);
  } else {
    link->epitaph = g_strconcat("could not start: ", error->message, NULL);
  }
  g_source_attach(&link->source, NULL);
  return link;
}

void link_close(Link *link, guint grace_ms) {
  flush(link);
  g_cancellable_cancel(link->exit_watch);
  g_source_destroy(&link->source);
  if (link->child.process != NULL)
    supervisor_terminate(link->supervisor, &link->child, grace_ms);
  g_source_unref(&link->source);
}

gboolean link_has_exited(const Link *link) {
  return link->epitaph != NULL;
}

void link_send(Link *link, const char *line) {
  link->listen(STREAM_SENT, line, link->data);
  text_append(link->outbox, line);
  g_string_append_c(link->outbox, '\n');
}

void link_await(Link *link, const char *word, gint64 microseconds, ReplyFunc func, gpointer data) {
  gint64 now = g_get_monotonic_time();
  link->wait = (Wait){func, data, word, now, now + microseconds, FALSE};
  flush(link);
}
