/* Preloaded into a program, this kills it just before its Nth fsync, where N is $KILL_AT_STEP. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((visibility("default"))) int fsync(int fd) {
  static long n_calls;
  const char *step = getenv("KILL_AT_STEP");
  if (step != NULL && ++n_calls == strtol(step, NULL, 10))
    (void)raise(SIGKILL);
  return fd >= 0 ? 0 : -1;
}
