#include "io/output.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* In bytes. This is a little less than the 64 KiB that a pipe holds. */
#define FLUSH_THRESHOLD 60000

void output_init(Output *output) {
  *output = (Output){.text = g_string_new(NULL)};
  (void)signal(SIGPIPE, SIG_IGN);
}

/* The descriptor is non-blocking if it is a client's socket, or if our parent left it so. */
static void wait_for_room(Output *output) {
  struct pollfd out = {.fd = STDOUT_FILENO, .events = POLLOUT};
  if (poll(&out, 1, output->timeout_ms > 0 ? output->timeout_ms : -1) == 0)
    output->error = ETIMEDOUT;
}

gboolean output_flush(Output *output) {
  for (gsize done = 0; done < output->text->len && output->error == 0;) {
    gssize written = write(STDOUT_FILENO, output->text->str + done, output->text->len - done);
    if (written >= 0)
      done += (gsize)written;
    else if (errno == EAGAIN)
      wait_for_room(output);
    else if (errno != EINTR)
      output->error = errno;
  }
  g_string_truncate(output->text, 0);
  return output->error == 0;
}

gboolean output_flush_if_full(Output *output) {
  if (output->text->len >= FLUSH_THRESHOLD)
    return output_flush(output);
  return output->error == 0;
}

int output_finish(Output *output, int status) {
  output_flush(output);
  g_string_free(output->text, TRUE);
  if (output->error == 0 || output->error == EPIPE || output->error == ECONNRESET ||
      output->error == ETIMEDOUT)
    return status;
  g_printerr("%s: cannot write the output: %s\n", g_get_prgname(), g_strerror(output->error));
  return 1;
}
