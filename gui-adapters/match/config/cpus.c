#include "match/config/cpus.h"

#ifdef __linux__
#include <sched.h>
#endif

#include "io/cgroup.h"
#include "match/config/command-line.h"

#define MAX_CONCURRENCY 1024
#define MAX_CPU 1023

GArray *cpus_list_allowed(void) {
  GArray *cpus = g_array_new(FALSE, FALSE, sizeof(guint));
#ifdef __linux__
  /* GLib 2.74 also counts the processors that taskset or a batch system has closed to us. */
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    for (guint cpu = 0; cpu < CPU_SETSIZE; cpu++)
      if (CPU_ISSET(cpu, &allowed))
        g_array_append_val(cpus, cpu);
    return cpus;
  }
#endif
  for (guint cpu = 0; cpu < g_get_num_processors(); cpu++)
    g_array_append_val(cpus, cpu);
  return cpus;
}

/* A container often sees every processor of its host, but has a quota of time for only a few. */
static guint64 count_usable_cpus(void) {
  g_autoptr(GArray) allowed = cpus_list_allowed();
  guint64 quota = cgroup_cpu_limit("/");
  return MIN(allowed->len, quota);
}

gboolean cpus_read_concurrency(Parser *parser, GError **error) {
  Config *config = parser->config;
  const char *value;
  gint64 number;
  if (!parser_next_value(parser, &value, error))
    return FALSE;
  if (!g_ascii_string_to_signed(value, 10, -MAX_CONCURRENCY, MAX_CONCURRENCY, &number, NULL))
    return input_error(error, "-concurrency must be a whole number from %d to %d, not %s",
                       -MAX_CONCURRENCY, MAX_CONCURRENCY, QUOTED(word_of(value)));
  parser->deferred->concurrency_is_relative = number <= 0;
  if (number <= 0)
    number += (gint64)count_usable_cpus();
  config->concurrency = (guint64)CLAMP(number, 1, MAX_CONCURRENCY);
  return TRUE;
}

gboolean cpus_read_affinity(Parser *parser, GError **error) {
  g_clear_pointer(&parser->config->affinity_cpus, g_array_unref);
  GArray *cpus = parser->config->affinity_cpus = g_array_new(FALSE, FALSE, sizeof(guint));
  const char *list = parser_peek(parser);
  /* Any other word is an engine's command. */
  if (list == NULL || list[strspn(list, G_CSET_DIGITS ",-")] != '\0')
    return TRUE;
  parser_accept(parser, list);
  gboolean listed[MAX_CPU + 1] = {FALSE};
  g_auto(GStrv) ranges = g_strsplit(list, ",", -1);
  for (GStrv range = ranges; *range != NULL; range++) {
    Word low = {*range, strcspn(*range, "-")};
    Word high = low.text[low.length] == '-' ? word_of(low.text + low.length + 1) : low;
    guint64 first, last;
    if (!word_to_range(low, "a CPU of -use-affinity", 0, MAX_CPU, &first, error) ||
        !word_to_range(high, "the end of a range of -use-affinity", first, MAX_CPU, &last, error))
      return FALSE;
    for (guint cpu = (guint)first; cpu <= last; cpu++) {
      if (!listed[cpu])
        g_array_append_val(cpus, cpu);
      listed[cpu] = TRUE;
    }
  }
  return TRUE;
}
