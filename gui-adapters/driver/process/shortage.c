#include "driver/process/shortage.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#define SHORTAGE_OF_MEMORY "this machine allows too little memory (see ulimit -v and -d)"
#define SHORTAGE_OF_DESCRIPTORS "this machine allows too few open files (see ulimit -n)"

/* A Java virtual machine starts about this many threads. If fewer are free after an engine has died
 * and given its own back, it may well have died for want of one. */
#define TASKS_FOR_AN_ENGINE 32
#define PROBE_STACK_BYTES (256 << 10)
/* Below these limits an ordinary interpreter cannot be relied on to run. */
#define DESCRIPTORS_FOR_AN_ENGINE 64
#define MIB_FOR_AN_ENGINE 256

gboolean shortage_is_errno(int errno_value) {
  return errno_value == EAGAIN || errno_value == ENOMEM || errno_value == ENOBUFS ||
         errno_value == EMFILE || errno_value == ENFILE;
}

const char *shortage_describe_errno(int errno_value) {
  if (errno_value == EAGAIN)
    return SHORTAGE_OF_TASKS;
  if (errno_value == EMFILE || errno_value == ENFILE)
    return SHORTAGE_OF_DESCRIPTORS;
  return shortage_is_errno(errno_value) ? SHORTAGE_OF_MEMORY : g_strerror(errno_value);
}

static void *wait_for_gate(void *gate) {
  g_mutex_lock(gate);
  g_mutex_unlock(gate);
  return NULL;
}

/* Threads count against the same limits as processes, and are much cheaper. GThread cannot set a
 * stack size, and with the default size the probe itself could run out of address space. */
gboolean shortage_can_start_tasks(guint count) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, PROBE_STACK_BYTES);
  GMutex gate;
  g_mutex_init(&gate);
  g_mutex_lock(&gate);
  g_autofree pthread_t *threads = g_new(pthread_t, count);
  guint started = 0;
  while (started < count &&
         pthread_create(&threads[started], &attributes, wait_for_gate, &gate) == 0)
    started++;
  g_mutex_unlock(&gate);
  for (guint i = 0; i < started; i++)
    pthread_join(threads[i], NULL);
  g_mutex_clear(&gate);
  pthread_attr_destroy(&attributes);
  return started == count;
}

guint64 shortage_count_oom_kills(void) {
  g_autofree char *counters = NULL;
  if (!g_file_get_contents("/proc/vmstat", &counters, NULL, NULL))
    return 0;
  const char *name = "\noom_kill ", *line = strstr(counters, name);
  return line != NULL ? g_ascii_strtoull(line + strlen(name), NULL, 10) : 0;
}

static gboolean is_limited_below(int resource, rlim_t usual) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur < usual;
}

const char *shortage_find(guint64 oom_kills, int signal, guint64 memory_mib) {
  if (signal == SIGKILL && shortage_count_oom_kills() > oom_kills)
    return "this machine ran out of memory";
  /* An engine inherits our limits. If its own cap is within them, that is what it met. */
  rlim_t needed = (rlim_t)(memory_mib > 0 ? MIN(memory_mib, MIB_FOR_AN_ENGINE) : MIB_FOR_AN_ENGINE)
                  << 20;
  if (is_limited_below(RLIMIT_AS, needed) || is_limited_below(RLIMIT_DATA, needed))
    return SHORTAGE_OF_MEMORY;
  if (is_limited_below(RLIMIT_NOFILE, DESCRIPTORS_FOR_AN_ENGINE))
    return SHORTAGE_OF_DESCRIPTORS;
  return shortage_can_start_tasks(TASKS_FOR_AN_ENGINE) ? NULL : SHORTAGE_OF_TASKS;
}
