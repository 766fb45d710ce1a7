#include "protocol/serve.h"

#include <errno.h>
#include <glib-unix.h>

#include "io/line-reader.h"
#include "protocol/schedule.h"

typedef struct {
  LineReader *reader;
  guint watch; /* The source that watches standard input, or 0 while reading is paused. */
  gboolean unreadable;
  gboolean is_web_request;
  gboolean has_arrived; /* Something was read in the main loop's last iteration. */
} Input;

/* Notices when a conversation has had nothing to do for Mode's `idle_seconds`. */
typedef struct {
  gint64 timeout; /* In microseconds, or 0 for none. */
  gint64 last_active;
  guint source; /* It only wakes the main loop, and is 0 once it has. */
} IdleTimer;

static gboolean on_readable(int fd, G_GNUC_UNUSED GIOCondition condition, gpointer data) {
  Input *input = data;
  input->has_arrived = TRUE;
  if (line_reader_fill(input->reader, fd) < 0 && errno != EAGAIN) {
    /* A terminal or socket that has hung up is just the end of the input. */
    input->unreadable = errno != EIO && errno != ECONNRESET;
    if (input->unreadable)
      g_printerr("%s: cannot read the input: %s\n", g_get_prgname(), g_strerror(errno));
    line_reader_feed(input->reader, "", 0);
  }
  return G_SOURCE_CONTINUE;
}

static void watch_input(Input *input, gboolean wanted) {
  if (!wanted)
    g_clear_handle_id(&input->watch, g_source_remove);
  else if (input->watch == 0)
    input->watch = g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP, on_readable, input);
}

/* Any web page can make a browser send a request to a port on loopback, with commands in its body.
 * The page cannot choose how the request begins: with a method such as POST, or with a TLS record.
 */
static gboolean begins_web_request(const char *line) {
  static const char *const starts[] = {"GET ",     "HEAD ",  "POST ",    "PUT ",    "DELETE ",
                                       "OPTIONS ", "PATCH ", "CONNECT ", "\x16\x03"};
  for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
    if (g_str_has_prefix(line, starts[i]))
      return TRUE;
  return strstr(line, " HTTP/") != NULL;
}

static void pass_lines(Input *input, Schedule *schedule) {
  Line line;
  while (schedule_wants_lines(schedule) && line_reader_next(input->reader, &line)) {
    input->is_web_request =
        line.number == 1 && schedule->session->mode.is_client && begins_web_request(line.text);
    if (input->is_web_request)
      return;
    schedule_add(schedule, &line);
  }
  if (schedule_wants_lines(schedule) && line_reader_has_ended(input->reader))
    schedule_close(schedule);
}

static void on_idle_timer(gpointer data) {
  IdleTimer *timer = data;
  timer->source = 0;
}

/* Call this before each wait of the main loop. Returns FALSE if the idle time is up. Moving a timer
 * at every command would slow a busy client down, so it is only set again after it has fired. */
static gboolean check_idle_time(IdleTimer *timer, gboolean was_active) {
  if (timer->timeout == 0)
    return TRUE;
  gint64 now = g_get_monotonic_time();
  if (was_active)
    timer->last_active = now;
  gint64 left = timer->last_active + timer->timeout - now;
  if (left > 0 && timer->source == 0)
    timer->source = g_timeout_add_once((guint)(left / 1000 + 1), on_idle_timer, timer);
  return left > 0;
}

int serve(const Options *options, Mode mode) {
  Output output;
  output_init(&output);
  output.timeout_ms = (int)mode.idle_seconds * 1000;
  IdleTimer idle_timer = {.timeout = mode.idle_seconds * G_TIME_SPAN_SECOND};
  Session session;
  session_init(&session, options, mode, output.text);
  g_auto(Schedule) schedule = {.session = &session, .output = &output};
  g_autoptr(LineReader) reader = line_reader_new(LINE_LIMIT);
  Input input = {.reader = reader};

  if (!mode.batch && isatty(STDIN_FILENO))
    text_append(output.text,
                "Bouton " BOUTON_VERSION ", a Nim engine. Type help for the commands.\n");
  gboolean was_active = TRUE, was_idle = FALSE;
  while (output_flush(&output) && !schedule_is_done(&schedule) && !input.is_web_request) {
    was_idle = !check_idle_time(&idle_timer, was_active);
    if (was_idle) {
      text_append(output.text, IDLE_CLOSE_LINE "\n");
      break;
    }
    watch_input(&input, schedule_wants_lines(&schedule));
    input.has_arrived = FALSE;
    g_main_context_iteration(NULL, TRUE);
    was_active = input.has_arrived || schedule_is_busy(&schedule);
    schedule_advance(&schedule);
    pass_lines(&input, &schedule);
  }
  task_clear(&session.task);
  watch_input(&input, FALSE);
  g_clear_handle_id(&idle_timer.source, g_source_remove);

  int status = session.failed || input.unreadable ? EXIT_FAILURE : EXIT_SUCCESS;
  if (was_idle || output.error == ETIMEDOUT)
    status = SERVE_EXIT_IDLE;
  else if (input.is_web_request)
    status = SERVE_EXIT_WEB_REQUEST;
  /* The last answers are written first, as saving tables may take a while. */
  status = output_finish(&output, status);
  if (!session_close(&session) && status == EXIT_SUCCESS)
    return EXIT_FAILURE;
  return status;
}
