#include "driver/link.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "driver/process/connection.h"
#include "driver/process/warden.h"
#include "io/line-reader.h"
#include "options/dialect.h"

#define REPLY_LIMIT (1 << 20)
#define ERROR_LINE_LIMIT 4096
#define CONNECT_TIMEOUT_MS 5000
/* A child that has closed its output gets this long to exit, so that we can report its status. */
#define EXIT_TIMEOUT (200 * G_TIME_SPAN_MILLISECOND)
/* How often we check whether an engine that is starting has read its input. */
#define START_POLL_INTERVAL G_TIME_SPAN_MILLISECOND

typedef struct {
  LineReader *reader;
  gpointer watch; /* Its tag in the GSource, or NULL once the pipe has closed. */
} InputPipe;

typedef struct {
  ReplyFunc func; /* NULL when nothing is awaited. */
  gpointer data;
  const char *word;
  gint64 limit;
  gint64 unread_time; /* While the engine is starting, when its input was last seen unread; or 0. */
  gint64 closed_time; /* When its output was found to have closed, or 0. */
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
  Failure ending;      /* FAULT_NONE while it runs. */
  Warden warden;
  InputPipe output, errors;
  GString *send_buffer;
  gsize n_sent; /* How many bytes of `send_buffer` have been written. */
  gpointer send_watch;
  Wait wait;
  Stopwatch stopwatch;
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
  failure_set(&link->ending, is_awaited && !was_idle ? FAULT_EXITED : FAULT_SHORTAGE,
              "closed the connection");
  if (link->last_error == NULL)
    return;
  g_autofree char *said =
      text_printable(word_of(link->last_error + strlen(ERROR_LINE_PREFIX)), 300);
  failure_add_detail(&link->ending, ": %s", said);
}

/* Reads one chunk from a pipe. Returns TRUE if there may be more to read. */
static gboolean receive(Link *link, Stream stream) {
  InputPipe *pipe = stream == STREAM_ERRORS ? &link->errors : &link->output;
  if (pipe->watch == NULL)
    return FALSE;
  char chunk[CHILD_CHUNK_SIZE];
  gssize count = stream == STREAM_ERRORS ? child_read_errors(&link->child, chunk)
                                         : read(link->child.output, chunk, sizeof chunk);
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
    g_source_remove_unix_fd(&link->source, g_steal_pointer(&pipe->watch));
  if (count >= 0) {
    line_reader_feed(pipe->reader, chunk, (gsize)count);
    stopwatch_note_output(&link->stopwatch, (gsize)count);
  }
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

/* Reads what is waiting, but only so much: the engine may still be writing. */
static void receive_all(Link *link, Stream stream) {
  for (int i = 0; i <= CHUNKS_IN_A_PIPE && receive(link, stream);)
    i++;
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
  receive_all(link, STREAM_RECEIVED);
  receive_all(link, STREAM_ERRORS);
  if (link->ending.fault != FAULT_EXCESS)
    child_read_exit(&link->child, link->launch, &link->ending);
  warden_clear(&link->warden);
}

/* Returns when the wait needs attention, unless an answer comes first. */
static gint64 next_look(const Link *link) {
  const Wait *wait = &link->wait;
  if (wait->func == NULL)
    return G_MAXINT64;
  if (wait->answered || link_has_exited(link))
    return 0;
  gint64 time = link->stopwatch.next_look;
  if (wait->unread_time != 0)
    time = MIN(time, wait->unread_time + START_POLL_INTERVAL);
  return wait->closed_time != 0 ? MIN(time, wait->closed_time + EXIT_TIMEOUT) : time;
}

static gboolean prepare(GSource *source, int *timeout) {
  Link *link = (Link *)source;
  gint64 now = g_source_get_time(source), due = MIN(next_look(link), link->warden.next_look);
  if (link->wait.func != NULL) {
    stopwatch_note_watching(&link->stopwatch, now);
    due = MIN(due, now + STOPWATCH_HEARTBEAT);
  }
  *timeout = due == G_MAXINT64 ? -1 : (int)((MAX(due - now, 0) + 999) / 1000);
  return due <= now;
}

static gboolean is_ready(Link *link, gpointer watch) {
  return watch != NULL && g_source_query_unix_fd(&link->source, watch) != 0;
}

/* Starts the real limit once the engine has read its input. */
static void watch_start(Link *link, gint64 now) {
  Wait *wait = &link->wait;
  int n_unread = 0;
  if (!wait->answered && ioctl(link->child.input, FIONREAD, &n_unread) == 0 && n_unread > 0) {
    wait->unread_time = now;
    return;
  }
  stopwatch_start(&link->stopwatch, link->child.reaper, wait->limit, wait->unread_time);
  stopwatch_note_watching(&link->stopwatch, now);
  wait->unread_time = 0;
}

/* Returns FALSE if the wait goes on. Otherwise sets `failure`, unless the answer has come. */
static gboolean has_wait_ended(Link *link, gint64 now, Failure *failure) {
  Wait *wait = &link->wait;
  stopwatch_note_watching(&link->stopwatch, now);
  if (wait->unread_time != 0)
    watch_start(link, now);
  if (wait->answered)
    return TRUE;
  if (wait->closed_time == 0 && link->output.watch == NULL && wait->word != NULL)
    wait->closed_time = now;
  StopwatchState state = now >= link->stopwatch.next_look && !link_has_exited(link)
                             ? stopwatch_look(&link->stopwatch, now)
                             : STOPWATCH_RUNNING;
  if (wait->closed_time != 0 && !link_has_exited(link) &&
      (state != STOPWATCH_RUNNING || now >= wait->closed_time + EXIT_TIMEOUT))
    failure_set(&link->ending, FAULT_EXITED, "closed its output");
  if (link_has_exited(link))
    failure_copy(failure, &link->ending);
  else if (state == STOPWATCH_EXPIRED)
    failure_set(failure, FAULT_TIMEOUT, "did not answer in time");
  else if (state == STOPWATCH_STARVED)
    failure_set(failure, FAULT_STARVED,
                "spent most of its time waiting for a processor, because this machine is busy");
  return failure->fault != FAULT_NONE;
}

static gboolean dispatch(GSource *source, G_GNUC_UNUSED GSourceFunc func,
                         G_GNUC_UNUSED gpointer data) {
  Link *link = (Link *)source;
  /* Not g_source_get_time: the callback of another link may have run for long since the poll. */
  gint64 now = g_get_monotonic_time();
  /* If the deadline had passed before the poll, GLib has not told us the state of the pipes, so
   * read anyway. An answer that is already there then still counts. */
  if (next_look(link) <= now)
    receive_all(link, STREAM_RECEIVED);
  else if (is_ready(link, link->output.watch))
    receive(link, STREAM_RECEIVED);
  if (is_ready(link, link->errors.watch))
    receive(link, STREAM_ERRORS);
  if (link->send_watch != NULL)
    flush(link);
  if (is_ready(link, link->exit_watch))
    on_child_exit(link);
  if (link->warden.next_look <= now)
    warden_look(&link->warden, &link->ending);
  g_auto(Failure) failure = {0};
  if (link->wait.func == NULL || !has_wait_ended(link, now, &failure))
    return G_SOURCE_CONTINUE;

  Reply reply = {failure, link->answer->str, stopwatch_read(&link->stopwatch, now)};
  warden_end_request(&link->warden, now, now - link->stopwatch.start);
  Wait wait = link->wait;
  link->wait = (Wait){0};
  wait.func(&reply, wait.data);
  return G_SOURCE_CONTINUE;
}

static void finalize(GSource *source) {
  Link *link = (Link *)source;
  failure_clear(&link->ending);
  warden_clear(&link->warden);
  stopwatch_clear(&link->stopwatch);
  g_free(link->last_error);
  line_reader_free(link->output.reader);
  line_reader_free(link->errors.reader);
  g_string_free(link->send_buffer, TRUE);
  g_string_free(link->answer, TRUE);
}

static gboolean open_connection(Link *link) {
  link->is_connection = TRUE;
  link->child.input = link->child.output =
      connection_open(link->launch->argv[0], CONNECT_TIMEOUT_MS, &link->ending);
  return link->child.input >= 0;
}

static gboolean start_child(Link *link) {
  if (!supervisor_spawn(link->supervisor, link->launch, &link->child, &link->ending))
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
  warden_init(&link->warden, launch, link->child.reaper);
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
    supervisor_terminate(link->supervisor, &link->child, warden_release(&link->warden, grace_ms));
  g_source_unref(&link->source);
}

gboolean link_has_exited(const Link *link) {
  return link->ending.fault != FAULT_NONE;
}

void link_send(Link *link, const char *line) {
  link->listen(STREAM_SENT, line, link->data);
  text_append(link->send_buffer, line);
  g_string_append_c(link->send_buffer, '\n');
}

void link_await(Link *link, const char *word, gint64 microseconds, ReplyFunc func, gpointer data) {
  gint64 now = g_get_monotonic_time();
  link->wait = (Wait){.func = func, .data = data, .word = word, .limit = microseconds};
  stopwatch_start(&link->stopwatch, link->child.reaper, microseconds, now);
  flush(link);
  warden_begin_request(&link->warden, now);
}

void link_allow_start(Link *link, gint64 microseconds) {
  link->wait.unread_time = link->stopwatch.start;
  stopwatch_start(&link->stopwatch, link->child.reaper, microseconds, link->wait.unread_time);
}

gint64 link_unlimited_wait_start(const Link *link) {
  return link->wait.func != NULL && link->wait.limit >= NO_TIME_LIMIT ? link->stopwatch.start : 0;
}
