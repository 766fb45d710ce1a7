/* `bouton bench`: fixed work for comparing builds and machines. It runs on one thread with no
 * clock, so the number of nodes changes only when the engine's algorithms do. */
#include "analysis/choice.h"
#include "analysis/perft.h"
#include "cli/subcommands.h"
#include "game/notation.h"
#include "io/output.h"
#include "options/flags.h"

#define PERFT_DEPTH 5

/* Each kind of work spends the solver's effort, and returns whether it reached its answer. */
typedef gboolean (*Work)(Solver *solver, Position *position);

static gboolean solve(Solver *solver, Position *position) {
  Verdict verdict;
  solver_solve(solver, position, &verdict);
  return verdict.outcome != OUTCOME_UNKNOWN;
}

static gboolean play_to_end(Solver *solver, Position *position) {
  for (Verdict verdict;; rules_play(solver_rules(solver), position, &verdict.move)) {
    /* A formula spends no nodes of its own, so each position counts as one, as it does in `go`. */
    effort_spend(solver_effort(solver), 1);
    choice_make(solver, position, LENGTHS_OF_ENDINGS, &verdict);
    if (verdict.outcome == OUTCOME_UNKNOWN || verdict.move.n_takes == 0)
      return verdict.outcome != OUTCOME_UNKNOWN;
  }
}

static gboolean count_moves(Solver *solver, Position *position) {
  guint64 total;
  return perft_count(solver_rules(solver), position, PERFT_DEPTH, solver_effort(solver), NULL, NULL,
                     &total);
}

typedef struct {
  const char *name;
  Work work;
  const char *rules;
  gboolean misere;
  const char *position;
} Benchmark;

static const Benchmark benchmarks[] = {
    {"play", play_to_end, "nim", FALSE, "1000000/2000000/3000000"},
    {"play", play_to_end, "moore:2", FALSE, "30000/40000/50000/60000"},
    {"perft", count_moves, "nim", FALSE, "7/9/11/13"},
    {"solve", solve, "grundy", FALSE, "200000"},
    {"solve", solve, "0.6", FALSE, "100000"},
    {"solve", solve, "0.6", TRUE, "60"},
    {"solve", solve, "grundy", TRUE, "66"},
};

/* Runs one benchmark with a new solver, and writes its line. */
static gboolean run_benchmark(const Benchmark *benchmark, guint64 *total_nodes, GString *out,
                              GError **error) {
  g_auto(Rules) rules;
  rules_init(&rules);
  rules.misere = benchmark->misere;
  g_auto(Position) position = {0};
  if (!rules_set_name(&rules, word_of(benchmark->rules), error) ||
      !notation_parse_position(&rules, &position, benchmark->position, error))
    return FALSE;
  g_autoptr(Solver) solver = solver_new(&rules);
  const Effort *effort = solver_effort(solver);
  if (!benchmark->work(solver, &position))
    return limit_error(error, "cannot finish %s in %s: %s", benchmark->position, rules.name,
                       effort_explain_unknown(effort));
  *total_nodes += effort_nodes(effort);
  g_string_append_printf(out, "%s %s%s %s: %" G_GUINT64_FORMAT "\n", benchmark->name,
                         rules.misere ? "misere " : "", rules.name, benchmark->position,
                         effort_nodes(effort));
  return TRUE;
}

static int run_benchmarks(Output *output) {
  guint64 nodes = 0;
  gint64 start = g_get_monotonic_time();
  for (gsize i = 0; i < G_N_ELEMENTS(benchmarks) && output_flush(output); i++) {
    g_autoptr(GError) error = NULL;
    if (!run_benchmark(&benchmarks[i], &nodes, output->text, &error))
      return print_failure("%s", error->message);
  }
  guint64 microseconds = (guint64)MAX(g_get_monotonic_time() - start, 1);
  g_string_append_printf(output->text, "%" G_GUINT64_FORMAT " nodes %" G_GUINT64_FORMAT " nps\n",
                         nodes, nodes * G_USEC_PER_SEC / microseconds);
  return EXIT_SUCCESS;
}

int bench_main(char **argv) {
  const Usage usage = {
      .name = "bouton bench",
      .arguments = "",
      .summary = "Do a second or two of fixed work, and print the nodes of each part. The last\n"
                 "line is \"N nodes M nps\": N is the same in every run, and M is the speed.",
      .examples = "Example:\n"
                  "  bouton bench | tail -n 1",
      .entries = (const GOptionEntry[]){G_OPTION_ENTRY_NULL},
  };
  g_auto(Options) options;
  options_init(&options);
  g_auto(GStrv) extra = NULL;
  int status;
  if (!flags_parse(&usage, argv, &options, &extra, &status))
    return status;
  if (extra[0] != NULL)
    return print_usage_error("unexpected %s; the work is fixed", QUOTED(word_of(extra[0])));
  Output output;
  output_init(&output);
  status = run_benchmarks(&output);
  return output_finish(&output, status);
}
