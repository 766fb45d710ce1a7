/* `bouton period`: proves that a game's nim-values repeat. */
#include "cli/study.h"
#include "cli/subcommands.h"
#include "game/heap-game.h"
#include "solve/heaps/values.h"

#define DEFAULT_TO (1 << 20)

static void print_period(Study *study, guint64 period, guint64 preperiod) {
  g_string_append_printf(study->output.text,
                         "period %" G_GUINT64_FORMAT " preperiod %" G_GUINT64_FORMAT "\n", period,
                         preperiod);
}

static int prove(Study *study) {
  const Rules *rules = &study->options.rules;
  if (rules->misere)
    return flags_fail("nim-values do not decide misere play; see bouton quotient");
  if (rules->max_take > 0 && !rules_ignore_cap(rules)) {
    print_period(study, rules->max_take + 1, 0);
    return EXIT_DONE;
  }
  if (g_str_equal(rules->name, "nim"))
    return flags_fail("in Nim a heap is its own value, so there is no period; see --rules");
  if (!rules_are_heap_game(rules) || !values_can_prove_period(rules))
    return flags_fail("no period is proven for %s: the test is for octal codes and finite "
                      "subtraction sets",
                      rules->name);
  g_auto(Values) values;
  values_init(&values, rules, &study->effort);
  gboolean reached = values_reach(&values, study->to);
  /* The proof must not rest on heaps beyond the bound, which the last step may have passed. */
  if (study->to < values.known.count) {
    values.known.count = study->to + 1;
    values.known.period = 0;
  }
  values_seek_period(&values);
  meter_erase(&study->meter);
  if (values.known.period == 0)
    return flags_fail("no period is proven up to heap %" G_GUINT64_FORMAT "; %s",
                      values.known.count - 1,
                      reached ? "--to looks further" : effort_excuse(&study->effort));
  print_period(study, values.known.period, values.known.preperiod);
  return EXIT_DONE;
}

int period_main(char **argv) {
  const Usage usage = {
      .name = "bouton period",
      .arguments = "--rules R",
      .summary = "Prove that a game's nim-values repeat, or say how far that was tried.",
      .examples = "Examples:\n"
                  "  bouton period --rules kayles\n"
                  "  bouton period --rules 0.376 --to 5000000",
  };
  Study study;
  int status;
  if (!study_begin(&study, usage, "Give up after this heap (default: 1048576)", argv, &status))
    return status;
  study.to = study.has_to ? study.to : DEFAULT_TO;
  return study_end(&study, prove(&study));
}
