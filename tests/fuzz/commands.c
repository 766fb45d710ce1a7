#include "protocol/commands.h"

#include "fuzz/fuzz.h"
#include "protocol/go.h"

/* Runs the input as protocol commands. The replies must be lines of printable ASCII that do not end
 * in a space. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_auto(Options) options;
  options_init(&options);
  g_autoptr(GString) out = g_string_new(NULL);
  Session session;
  session_init(&session, &options, (Mode){0}, out);
  g_autoptr(LineReader) reader = fuzz_lines(data, size);
  for (Line line; line_reader_next(reader, &line);) {
    Command commands[2];
    for (guint i = 0, count = commands_parse(&line, commands); i < count; i++) {
      command_run(&commands[i], &session);
      task_clear(&session.task);
      session.hold = HOLD_NONE;
      go_finish(&session);
    }
  }
  g_assert_true(session_close(&session));
  for (const char *at = out->str; *at != '\0'; at++)
    g_assert_true(g_ascii_isprint(*at) || (*at == '\n' && at[-1] != ' '));
  return 0;
}
