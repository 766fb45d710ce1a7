/* `bouton quotient`: a game's misère quotient, written out. */
#include "cli/study.h"
#include "cli/subcommands.h"
#include "solve/misere/presentation.h"

/* A line of text, or a member of a JSON object. Our words need no escaping. */
typedef struct {
  gboolean json;
  GString *out;
} Form;

static void write_number(Form *form, const char *key, gboolean known, guint64 number) {
  if (form->json)
    g_string_append_printf(form->out, "%s\"%s\":", form->out->len > 0 ? "," : "{", key);
  else if (known)
    g_string_append_printf(form->out, "%s ", key);
  if (known)
    text_append_number(form->out, number);
  text_append(form->out, form->json ? (known ? "" : "null") : known ? "\n" : "");
}

static void write_list(Form *form, const char *key, const GPtrArray *items) {
  g_string_append_printf(form->out, form->json ? ",\"%s\":[" : "%s", key);
  for (guint i = 0; i < items->len; i++)
    g_string_append_printf(form->out, form->json ? "%s\"%s\"" : "%s %s", i > 0 ? "," : "",
                           (const char *)items->pdata[i]);
  text_append(form->out, form->json ? "]" : "\n");
}

static void write_quotient(const Quotient *quotient, Form *form) {
  const Sequence *elements = &quotient->elements;
  g_auto(Presentation) presentation;
  presentation_init(&presentation, quotient, TRUE);
  g_autoptr(GPtrArray) generators = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) lost = g_ptr_array_new(), heaps = g_ptr_array_new();
  for (guint i = 0; i < presentation.n_generators; i++)
    g_ptr_array_add(generators, g_strdup(LABEL(i)));
  for (guint element = 0; element < quotient->monoid->order; element++)
    if (bits_has(&quotient->monoid->lost, element))
      g_ptr_array_add(lost, presentation.words->pdata[element]);
  gboolean closed = elements->period > 0;
  for (guint64 heap = 0; heap < (closed ? elements->preperiod + elements->period : elements->count);
       heap++)
    g_ptr_array_add(heaps, presentation.words->pdata[elements->at[heap]]);

  write_number(form, "order", TRUE, quotient->monoid->order);
  if (closed && !form->json) {
    study_write_period(elements->period, elements->preperiod, form->out);
  } else {
    write_number(form, "period", closed, elements->period);
    write_number(form, "preperiod", closed, elements->preperiod);
  }
  write_number(form, "bound", !closed, elements->count - 1);
  write_list(form, "generators", generators);
  write_list(form, "relations", presentation.relations);
  write_list(form, "lost", lost);
  if (form->json) {
    write_list(form, "heaps", heaps);
    text_append(form->out, "}\n");
  }
  for (guint heap = 0; !form->json && heap < heaps->len; heap++)
    g_string_append_printf(form->out, "heap %u %s\n", heap, (const char *)heaps->pdata[heap]);
}

static int compute(Study *study, gboolean json, guint64 milliseconds) {
  Quotient *quotient = solver_quotient(study->solver);
  Effort *effort = solver_effort(study->solver);
  if (quotient == NULL)
    return print_failure("quotients are for octal, subtraction and Grundy's games, not for %s",
                         solver_rules(study->solver)->name);
  if (milliseconds > 0)
    effort_begin_timed(effort, milliseconds);
  gboolean reached = quotient_extend_to(quotient, study->has_to ? study->to : G_MAXUINT64);
  meter_erase(&study->meter);
  if (quotient->monoid != NULL)
    write_quotient(quotient, &(Form){json, study->output.text});
  output_flush(&study->output);
  if (reached)
    return EXIT_SUCCESS;
  return print_failure("stopped after heap %" G_GUINT64_FORMAT ": %s", (guint64)effort->reached,
                       quotient->stuck ? "the next quotient is too large, and may be infinite"
                                       : "time ran out; --movetime allows more");
}

int quotient_main(char **argv) {
  gboolean json = FALSE;
  g_autofree char *movetime = NULL;
  const GOptionEntry entries[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write one JSON object", NULL},
      {"movetime", 0, 0, G_OPTION_ARG_FILENAME, &movetime,
       "Stop after MS milliseconds (default: " G_STRINGIFY(
           EFFORT_DEFAULT_MS) ", or no limit with --to)",
       "MS"},
      G_OPTION_ENTRY_NULL,
  };
  const Usage usage = {
      .name = "bouton quotient",
      .arguments = "--rules R",
      .summary = "Print the misere quotient of an octal, subtraction or Grundy's game.",
      .examples = "Examples:\n"
                  "  bouton quotient --rules kayles\n"
                  "  bouton quotient --rules 0.07 --to 30 --json",
      .entries = entries,
  };
  Study study;
  int status;
  if (!study_begin(&study, usage, "Only for sums of heaps up to this", argv, &status))
    return status;
  g_autoptr(GError) error = NULL;
  guint64 milliseconds = study.has_to ? 0 : EFFORT_DEFAULT_MS;
  if (!flags_read_number(movetime, "--movetime", 1, G_MAXINT32, &milliseconds, &error))
    return study_end(&study, print_usage_error("%s", error->message));
  return study_end(&study, compute(&study, json, milliseconds));
}
