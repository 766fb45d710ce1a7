#include "match/run/affinity.h"

#include "match/config/cpus.h"

typedef struct {
  guint number, n_games;
} Cpu;

static Cpu *cpu_at(const Affinity *affinity, guint index) {
  return &g_array_index(affinity->cpus, Cpu, index);
}

static void add_cpus(Affinity *affinity, const GArray *numbers) {
  for (guint i = 0; i < numbers->len; i++) {
    Cpu cpu = {.number = g_array_index(numbers, guint, i)};
    g_array_append_val(affinity->cpus, cpu);
  }
}

static void add_allowed_cpus(Affinity *affinity) {
  g_autoptr(GArray) allowed = cpus_list_allowed();
  add_cpus(affinity, allowed);
}

void affinity_init(Affinity *affinity, const Config *config) {
  affinity->cpus = g_array_new(FALSE, FALSE, sizeof(Cpu));
  const GArray *listed = config->affinity_cpus;
  if (listed == NULL)
    return;
  add_cpus(affinity, listed);
  if (listed->len == 0)
    add_allowed_cpus(affinity);
}

void affinity_clear(Affinity *affinity) {
  g_clear_pointer(&affinity->cpus, g_array_unref);
}

static Cpu *find_cpu(const Affinity *affinity, guint number) {
  for (guint i = 0; i < affinity->cpus->len; i++)
    if (cpu_at(affinity, i)->number == number)
      return cpu_at(affinity, i);
  return NULL;
}

gboolean affinity_check(const Affinity *affinity, GError **error) {
  g_autoptr(GArray) cpus = g_array_new(FALSE, FALSE, sizeof(Cpu));
  Affinity allowed = {cpus};
  add_allowed_cpus(&allowed);
  for (guint i = 0; i < affinity->cpus->len; i++)
    if (find_cpu(&allowed, cpu_at(affinity, i)->number) == NULL)
      return input_error(error,
                         "-use-affinity lists CPU %u, which is not available to this process",
                         cpu_at(affinity, i)->number);
  return TRUE;
}

guint affinity_first_cpu(const Affinity *affinity) {
  return affinity->cpus->len > 0 ? cpu_at(affinity, 0)->number : ANY_CPU;
}

guint affinity_acquire(Affinity *affinity) {
  if (affinity->cpus->len == 0)
    return ANY_CPU;
  Cpu *best = cpu_at(affinity, 0);
  for (guint i = 1; i < affinity->cpus->len; i++)
    if (cpu_at(affinity, i)->n_games < best->n_games)
      best = cpu_at(affinity, i);
  best->n_games++;
  return best->number;
}

void affinity_release(Affinity *affinity, guint cpu) {
  if (cpu != ANY_CPU)
    find_cpu(affinity, cpu)->n_games--;
}
