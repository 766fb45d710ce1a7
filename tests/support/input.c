#include "support/input.h"

#define COPIES_PER_WRITE 50000

char *repeat(const char *item, const char *separator, guint count) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    g_string_append(g_string_append(text, i > 0 ? separator : ""), item);
  return g_string_free(text, FALSE);
}

char *numbered(const char *prefix, const char *separator, guint count) {
  GString *text = g_string_new(NULL);
  for (guint i = 1; i <= count; i++)
    g_string_append_printf(text, "%s%s%u", i > 1 ? separator : "", prefix, i);
  return g_string_free(text, FALSE);
}

void send_repeated(Process *process, const char *text, guint count) {
  g_autofree char *chunk = repeat(text, "", COPIES_PER_WRITE);
  for (guint i = 0; i < count / COPIES_PER_WRITE; i++)
    process_send(process, chunk);
  g_autofree char *rest = repeat(text, "", count % COPIES_PER_WRITE);
  process_send(process, rest);
}

Process *run_on_input(const char *command, const char *input, ...) {
  va_list arguments;
  va_start(arguments, input);
  g_autofree char *text = g_strdup_vprintf(input, arguments);
  va_end(arguments);
  Process *process = process_run_with(NULL, &(ProcessOptions){.input = text}, "%s", command);
  assert_status(process, 0);
  assert_stderr(process, "");
  return process;
}
