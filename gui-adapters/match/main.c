/* bouton-match: refereed, graded tournaments between any engines. */
#include <errno.h>
#include <glib-unix.h>

#include "io/diagnostic.h"
#include "io/output.h"
#include "match/report/feedback.h"
#include "match/report/results.h"
#include "match/run/slurm.h"
#include "match/run/tournament.h"
#include "match/store/load-files.h"

enum { EXIT_H0 = 3, EXIT_UNDECIDED = 4 };

static int print_results(const Config *config, Standings *standings, const char *preface) {
  static void (*const writers[])(const Standings *, const Config *,
                                 GString *) = {[FORMAT_TEXT] = results_write_text,
                                               [FORMAT_JSON] = results_write_json,
                                               [FORMAT_CSV] = results_write_csv};
  Output output;
  output_init(&output);
  if (config->format == FORMAT_TEXT)
    text_append(output.text, preface);
  else
    (void)fputs(preface, stderr);
  standings_sort(standings);
  writers[config->format](standings, config, output.text);
  Decision decision = standings_sprt(standings, &config->sprt).decision;
  int verdict = decision == SPRT_H1 ? EXIT_SUCCESS : decision == SPRT_H0 ? EXIT_H0 : EXIT_UNDECIDED;
  return output_finish(&output, config->sprt_exit ? verdict : EXIT_SUCCESS);
}

static int run_report(const Config *config, Loader *loader) {
  g_autoptr(GError) error = NULL;
  if (!report_read(config, loader, &error))
    return print_failure("%s", error->message);
  loader_tell_remarks(loader);
  if (loader->standings.n_games == 0)
    return print_failure("there is no finished game to report on");
  if (config->sprt_exit && loader->standings.pairings->len > 1)
    return print_failure("an SPRT compares two engines, not %u", loader->standings.players->len);
  g_autoptr(GString) missing = g_string_new(NULL);
  if (standings_sprt(&loader->standings, &config->sprt).decision == SPRT_UNDECIDED)
    seen_games_write_missing(&loader->seen_games, missing);
  int status = print_results(config, &loader->standings, missing->str);
  if (!feedback_write(config, &loader->standings, NULL, &error))
    return print_failure("%s", error->message);
  return status;
}

static gboolean on_signal(gpointer interrupted) {
  *(gboolean *)interrupted = TRUE;
  return G_SOURCE_CONTINUE;
}

/* Lists the entrants that are broken, and says whether the match can go on. */
static gboolean try_entrants(Roster *roster, const gboolean *interrupted, GError **error) {
  guint count = roster->config->entrants->len, n_broken = roster_try_all(roster, interrupted);
  for (guint i = 0; i < count; i++) {
    const Member *member = &roster->members[i];
    if (member->broken != NULL)
      print_note("%s %s", member->entrant->name, member->broken);
    if (member->broken != NULL && member->errors != NULL)
      (void)fputs(member->errors, stderr);
    if (member->overruled != NULL)
      print_note("%s has its own default for %s, which the match overrules; -rules, -misere and "
                 "-max-take choose the game",
                 member->entrant->name, member->overruled);
  }
  if (n_broken > 0 && count - n_broken < 2)
    return input_error(error, "too few engines can play; bouton-check may say more");
  return n_broken == 0 || roster->config->skip_broken ||
         input_error(error, "%u of %u engines cannot play; -skip-broken goes on without them",
                     n_broken, count);
}

static int play(Plan *plan, PgnFile *pgn_file, Loader *loader, FILE *log) {
  const Config *config = plan->config;
  g_autoptr(Supervisor) supervisor = supervisor_new();
  g_auto(Roster) roster;
  roster_init(&roster, config, supervisor, log);
  gboolean interrupted = FALSE;
  guint handlers[] = {g_unix_signal_add(SIGINT, on_signal, &interrupted),
                      g_unix_signal_add(SIGTERM, on_signal, &interrupted)};

  g_autoptr(GError) error = NULL, feedback_error = NULL;
  int status = EXIT_FAILURE;
  gboolean begun = try_entrants(&roster, &interrupted, &error);
  if (begun) {
    tournament_play(plan, &roster, pgn_file, loader, &interrupted, &error);
    status = print_results(config, &loader->standings, "");
  }
  if (!feedback_write(config, &loader->standings, &roster, &feedback_error))
    status = print_failure("%s", feedback_error->message);
  if (error != NULL || interrupted)
    status = print_failure("%s%s", error != NULL ? error->message : "interrupted",
                           begun && config->pgn != NULL ? "; add -resume to carry on" : "");
  g_source_remove(handlers[0]);
  g_source_remove(handlers[1]);
  return status;
}

static int run_on_slurm(const Config *config, Loader *loader, char **argv) {
  g_autoptr(GError) error = NULL;
  g_auto(Plan) plan;
  if (!plan_init(&plan, config, &error) || !slurm_submit(&plan, loader, argv, &error))
    return print_failure("%s", error->message);
  return EXIT_SUCCESS;
}

static int run_match(const Config *config, Loader *loader) {
  g_autoptr(GError) error = NULL;
  g_auto(Plan) plan;
  g_auto(PgnFile) pgn_file = {.fd = -1};
  (void)signal(SIGXFSZ, SIG_IGN); /* a file too large is then an error like a full disk */
  if (!plan_init(&plan, config, &error) || !pgn_file_open(&pgn_file, &plan, loader, &error))
    return print_failure("%s", error->message);
  loader_tell_remarks(loader);
  if (loader->standings.n_games > 0)
    print_note("resuming after %" G_GUINT64_FORMAT " games", loader->standings.n_games);
  FILE *log = config->log != NULL ? fopen(config->log, "a") : NULL;
  if (config->log != NULL && log == NULL)
    return print_failure("cannot open %s: %s", config->log, g_strerror(errno));
  if (log != NULL)
    (void)setvbuf(log, NULL, _IOLBF, 0);
  int status = play(&plan, &pgn_file, loader, log);
  if (log != NULL && (ferror(log) | fclose(log)) != 0)
    return print_failure("cannot write all of %s", config->log);
  return status;
}

int main(G_GNUC_UNUSED int argc, char **argv) {
  g_set_prgname("bouton-match");
  g_log_writer_default_set_use_stderr(TRUE);
  g_autoptr(GError) error = NULL;
  g_auto(Config) config;
  if (!config_parse(&config, argv, &error))
    return print_usage_error("%s", error->message);
  if (config.help || config.version)
    return fputs(config.help ? config_help : "Bouton " BOUTON_VERSION "\n", stdout) < 0;
  if (rules_ignore_max_take(&config.options.rules))
    print_note("%s ignores -max-take", config.options.rules.name);
  if (!feedback_prepare(&config, &error))
    return print_failure("%s", error->message);
  g_auto(Loader) loader;
  loader_init(&loader, &config.options.rules);
  if (config.report)
    return run_report(&config, &loader);
  if (config.n_jobs > 0 && config.n_shards == 0)
    return run_on_slurm(&config, &loader, argv);
  return run_match(&config, &loader);
}
