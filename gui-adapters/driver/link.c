#include "driver/link.h"

#include <errno.h>
#include <unistd.h>

#include "base/text.h"
#include "driver/process/connection.h"
#include "io/line-reader.h"
#include "options/dialect.h"

#define REPLY_LIMIT (1 << 20)
#define ERROR_LINE_LIMIT 4096
#define CONNECT_TIMEOUT_MS 5000
/* A child that has closed its output gets this long to exit, so that we can report its status. */
#define EXIT_TIMEOUT (200 * G_TIME_SPAN_MILLISECOND)

/* During a wait the main loop wakes at least this often. So if much longer passes between two of
 * its iterations, this process was not running its loop, and would not have seen an answer. */
#define HEARTBEAT (10 * G_TIME_SPAN_MILLISECOND)
#define MAX_WATCHED_GAP (HEARTBEAT * 3 / 2)

typedef struct {
  LineReader *reader;
  gpointer watch; /* Its tag in the GSource, or NULL once the pipe has closed. */
} InputPipe;

typedef struct {
  ReplyFunc func; /* NULL when nothing is awaited. */
  gpointer data;
  const char *word;
  gint64 start, deadline;
  gint64 last_watched; /* When the main loop last looked at this link. */
  gint64 unwatched;
  gboolean answered;
} Wait;

/* A link is one GSource that watches its pipes and keeps its own deadline. A separate timer for
 * each request would cost more than the request itself. */
struct Link {
  GSource source;
  Supervisor *supervisor;
  const Launch *launch;
  Child child; /* For a connection, only `input` and `output` are set, both to its socket. */
  gboolean is_open, is_connection;
  char *last_error;    /* On a connection: the last line received, if that was an error. */
  gpointer exit_watch; /* The tag of the child's channel, until that has reported. */
  GError *exit_reason; /* Such as "exited with status 3", or NULL while it runs. */
  InputPipe output, errors;
  GString *send_buffer;
  gsize n_sent; /* How many bytes of `send_buffer` have been written. */
  gpointer send_watch;
  Wait wait;
  GString *answer;
  ListenFunc listen;
  gpointer data;
};

static void match_reply(Link *link, const char *text) {
  if (link->wait.func == NULL || link->wait.word == NULL || link->wait.answered)
    return;
  const char *after_word = text;
  Word word;
  gboolean takes_any = *link->wait.word == '\0';
  if (word_next(&after_word, &word) && (takes_any || word_is(word, link->wait.word))) {
    link->wait.answered = TRUE;
    Word rest = word_trimmed(takes_any ? text : after_word);
    text_append_length(g_string_truncate(link->answer, 0), rest.text, rest.length);
  }
}

static void note_server_error(Link *link, const char *line) {
  text_replace(&link->last_error, g_str_has_prefix(line, ERROR_LINE_PREFIX) ? line : NULL);
}

static void on_connection_closed(Link *link) {
  const Wait *wait = &link->wait;
  gboolean is_awaited = wait->func != NULL && !wait->answered &&
                        (wait->word == NULL || g_str_equal(wait->word, "bestmove"));
  gboolean was_idle = g_strcmp0(link->last_error, IDLE_CLOSE_LINE) == 0;
  BoutonError code = is_awaited && !was_idle ? BOUTON_ERROR_ENGINE : BOUTON_ERROR_HOST;
  if (link->last_error == NULL) {
    (void)bouton_error(&link->exit_reason, code, "closed the connection");
    return;
  }
  g_autofree char *said =
      text_printable(word_of(link->last_error + strlen(ERROR_LINE_PREFIX)), 300);
  (void)bouton_error(&link->exit_reason, code, "closed the connection: %s", said);
}

/* Like line_reader_fill, but the child's error sink gets the bytes too. */
static gssize fill_errors(Link *link) {
  char chunk[CHILD_CHUNK_SIZE];
  gssize count = child_read_errors(&link->child, chunk);
  if (count >= 0)
    line_reader_feed(link->errors.reader, chunk, (gsize)count);
  return count;
}

/* Reads from a pipe just once, so that a child that floods us cannot delay other links. Returns
 * TRUE if there may be more to read. */
static gboolean receive(Link *link, Stream stream) {
  InputPipe *pipe = stream == STREAM_ERRORS ? &link->errors : &link->output;
  if (pipe->watch == NULL)
    return FALSE;
  gssize count = stream == STREAM_ERRORS ? fill_errors(link)
                                         : line_reader_fill(pipe->reader, link->child.output);
  if (count == 0 || (count < 0 && errno != EAGAIN))
    g_source_remove_unix_fd(&link->source, g_steal_pointer(&pipe->watch));
  for (Line line; line_reader_next(pipe->reader, &line);) {
    link->listen(stream, line.too_long ? "(a line too long to read)" : line.text, link->data);
    if (stream == STREAM_RECEIVED)
      match_reply(link, line.text);
    if (link->is_connection)
      note_server_error(link, line.text);
  }
  if (link->is_connection && pipe->watch == NULL)
    on_connection_closed(link);
  return count > 0;
}

static void flush(Link *link) {
  if (!link->is_open)
    return;
  if (link->send_buffer->len > 0) {
    gssize count = write(link->child.input, link->send_buffer->str + link->n_sent,
                         link->send_buffer->len - link->n_sent);
    link->n_sent += (gsize)MAX(count, 0);
    if (link->n_sent == link->send_buffer->len || (count < 0 && errno != EAGAIN)) {
      text_clear(link->send_buffer);
      link->n_sent = 0;
    }
  }
  if (link->send_buffer->len > 0 && link->send_watch == NULL)
    link->send_watch = g_source_add_unix_fd(&link->source, link->child.input, G_IO_OUT);
  else if (link->send_buffer->len == 0 && link->send_watch != NULL)
    g_source_remove_unix_fd(&link->source, g_steal_pointer(&link->send_watch));
}

static void on_child_exit(Link *link) {
  g_source_remove_unix_fd(&link->source, g_steal_pointer(&link->exit_watch));
  /* Read its last output, but only so much: a descendant may still be writing to the pipes. */
  gboolean more = TRUE;
  for (int i = 0; more && i < 16; i++) {
    more = receive(link, STREAM_RECEIVED);
    more |= receive(link, STREAM_ERRORS);
  }
  g_clear_error(&link->exit_reason);
  link->exit_reason = child_read_exit(&link->child, link->launch);
}

/* Notes that the main loop is running now. Time for which it was not is added to the deadline. */
static void note_watching(Wait *wait, gint64 now) {
  gint64 missed = MAX(now - wait->last_watched - MAX_WATCHED_GAP, 0);
  wait->unwatched += missed;
  wait->deadline += missed;
  wait->last_watched = MAX(wait->last_watched, now);
}

/* Returns the time at which to call the callback, unless an answer comes first. Once the output has
 * closed no answer can come, so the deadline is brought forward. */
static gint64 due_time(Link *link, gint64 now) {
  if (link->wait.func == NULL)
    return G_MAXINT64;
  note_watching(&link->wait, now);
  if (link->wait.answered || link->exit_reason != NULL)
    return 0;
  if (link->output.watch == NULL && link->wait.word != NULL)
    link->wait.deadline = MIN(link->wait.deadline, now + EXIT_TIMEOUT);
  return link->wait.deadline;
}

static gboolean prepare(GSource *source, int *timeout) {
  gint64 now = g_source_get_time(source);
  gint64 due = due_time((Link *)source, now);
  *timeout = due == G_MAXINT64 ? -1 : (int)((CLAMP(due - now, 0, HEARTBEAT) + 999) / 1000);
  return due <= now;
}

static gboolean is_ready(Link *link, gpointer watch) {
  return watch != NULL && g_source_query_unix_fd(&link->source, watch) != 0;
}

static Reply make_reply(Link *link, gint64 now) {
  const Wait *wait = &link->wait;
  Reply reply = {.fault = FAULT_TIMEOUT,
                 .text = "did not answer in time",
                 .elapsed = MAX(now - wait->start - wait->unwatched, 0),
                 .unwatched = wait->unwatched};
  if (!wait->answered && link->exit_reason == NULL && link->output.watch == NULL &&
      wait->word != NULL)
    (void)engine_error(&link->exit_reason, "closed its output");
  if (wait->answered) {
    reply.fault = FAULT_NONE;
    reply.text = link->answer->str;
  } else if (link->exit_reason != NULL) {
    reply.fault = link->exit_reason->code == BOUTON_ERROR_HOST ? FAULT_HOST : FAULT_EXITED;
    reply.text = link->exit_reason->message;
  }
  return reply;
}

static gboolean dispatch(GSource *source, G_GNUC_UNUSED GSourceFunc func,
                         G_GNUC_UNUSED gpointer data) {
  Link *link = (Link *)source;
  /* Not g_source_get_time: the callback of another link may have run for long since the poll. */
  gint64 now = g_get_monotonic_time();
  /* If the deadline had passed before the poll, GLib has not told us the state of the pipes, so
   * read anyway. An answer that is already there then still counts. */
  if (is_ready(link, link->output.watch) || due_time(link, now) <= now)
    receive(link, STREAM_RECEIVED);
  if (is_ready(link, link->errors.watch))
    receive(link, STREAM_ERRORS);
  if (link->send_watch != NULL)
    flush(link);
  if (is_ready(link, link->exit_watch))
    on_child_exit(link);
  if (due_time(link, now) > now)
    return G_SOURCE_CONTINUE;

  Reply reply = make_reply(link, now);
  Wait wait = link->wait;
  link->wait = (Wait){0};
  wait.func(&reply, wait.data);
  return G_SOURCE_CONTINUE;
}

static void finalize(GSource *source) {
  Link *link = (Link *)source;
  g_clear_error(&link->exit_reason);
  g_free(link->last_error);
  line_reader_free(link->output.reader);
  line_reader_free(link->errors.reader);
  g_string_free(link->send_buffer, TRUE);
  g_string_free(link->answer, TRUE);
}

static gboolean open_connection(Link *link) {
  link->is_connection = TRUE;
  link->child.input = link->child.output =
      connection_open(link->launch->argv[0], CONNECT_TIMEOUT_MS, &link->exit_reason);
  return link->child.input >= 0;
}

static gboolean start_child(Link *link) {
  if (!supervisor_spawn(link->supervisor, link->launch, &link->child, &link->exit_reason))
    return FALSE;
  link->errors.watch = g_source_add_unix_fd(&link->source, link->child.errors, G_IO_IN);
  link->exit_watch = g_source_add_unix_fd(&link->source, link->child.channel, G_IO_IN);
  return TRUE;
}

Link *link_open(Supervisor *supervisor, const Launch *launch, ListenFunc listen, gpointer data) {
  static const GSourceFuncs funcs = {
      .prepare = prepare, .dispatch = dispatch, .finalize = finalize};
  Link *link = (Link *)g_source_new((GSourceFuncs *)&funcs, sizeof *link);
  link->supervisor = supervisor;
  link->launch = launch;
  link->output.reader = line_reader_new(REPLY_LIMIT);
  link->errors.reader = line_reader_new(ERROR_LINE_LIMIT);
  link->send_buffer = g_string_new(NULL);
  link->answer = g_string_new(NULL);
  link->listen = listen;
  link->data = data;
  /* Our callbacks never run the main loop, so allowing recursion is safe. It saves GLib from taking
   * the pipes out of the poll set, and putting them back, around every dispatch. */
  g_source_set_can_recurse(&link->source, TRUE);

  link->is_open = launch_is_socket(launch) ? open_connection(link) : start_child(link);
  if (link->is_open)
    link->output.watch = g_source_add_unix_fd(&link->source, link->child.output, G_IO_IN);
  g_source_attach(&link->source, NULL);
  return link;
}

void link_copy_errors(Link *link, ErrorSink sink) {
  link->child.error_sink = sink;
}

void link_close(Link *link, guint grace_ms) {
  flush(link);
  g_source_destroy(&link->source);
  if (link->is_open && link->is_connection)
    close(link->child.input);
  else if (link->is_open)
    supervisor_terminate(link->supervisor, &link->child, grace_ms);
  g_source_unref(&link->source);
}

gboolean link_has_exited(const Link *link) {
  return link->exit_reason != NULL;
}

void link_send(Link *link, const char *line) {
  link->listen(STREAM_SENT, line, link->data);
  text_append(link->send_buffer, line);
  g_string_append_c(link->send_buffer, '\n');
}

void link_await(Link *link, const char *word, gint64 microseconds, ReplyFunc func, gpointer data) {
  gint64 now = g_get_monotonic_time();
  link->wait = (Wait){.func = func,
                      .data = data,
                      .word = word,
                      .start = now,
                      .deadline = now + microseconds,
                      .last_watched = now};
  flush(link);
}
