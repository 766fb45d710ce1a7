#include "solve/kernel/processor.h"

#include <glib.h>
#include <sched.h>

int processor_current(void) {
#ifdef __linux__
  return sched_getcpu();
#else
  return -1;
#endif
}

void processor_leave(G_GNUC_UNUSED int processor) {
#ifdef __linux__
  cpu_set_t allowed;
  if (processor < 0 || processor_current() != processor ||
      sched_getaffinity(0, sizeof allowed, &allowed) != 0)
    return;
  cpu_set_t others = allowed;
  CPU_CLR(processor, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0)
    sched_setaffinity(0, sizeof allowed, &allowed);
#endif
}
