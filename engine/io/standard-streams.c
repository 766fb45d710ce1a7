#include "io/standard-streams.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void standard_streams_ensure_open(void) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    /* open returns the lowest free number, and all below `fd` are in use by now. */
    if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) != fd) {
      perror("cannot open /dev/null in place of a closed standard stream");
      _exit(EXIT_FAILURE);
    }
  }
}
