#include "protocol/serve.h"

#include <errno.h>
#include <glib-unix.h>

#include "io/line-reader.h"
#include "protocol/schedule.h"

typedef struct {
  LineReader *reader;
  guint watch; /* The source that watches standard input, or 0 while reading is paused. */
  gboolean unreadable;
} Input;

static gboolean on_readable(int fd, G_GNUC_UNUSED GIOCondition condition, gpointer data) {
  Input *input = data;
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

static void pass_lines(Input *input, Schedule *schedule) {
  Line line;
  while (schedule_wants_lines(schedule) && line_reader_next(input->reader, &line))
    schedule_add(schedule, &line);
  if (schedule_wants_lines(schedule) && line_reader_has_ended(input->reader))
    schedule_close(schedule);
}

int serve(const Options *options, Mode mode) {
  Output output;
  output_init(&output);
  g_auto(Session) session;
  session_init(&session, options, mode, output.text);
  g_auto(Schedule) schedule = {.session = &session, .output = &output};
  g_autoptr(LineReader) reader = line_reader_new(LINE_LIMIT);
  Input input = {.reader = reader};

  if (!mode.batch && isatty(STDIN_FILENO))
    text_append(output.text,
                "Bouton " BOUTON_VERSION ", a Nim engine. Type help for the commands.\n");
  while (output_flush(&output) && !schedule_is_done(&schedule)) {
    watch_input(&input, schedule_wants_lines(&schedule));
    g_main_context_iteration(NULL, TRUE);
    schedule_advance(&schedule);
    pass_lines(&input, &schedule);
  }
  task_clear(&session.task);
  watch_input(&input, FALSE);
  return output_finish(&output, session.failed || input.unreadable);
}
