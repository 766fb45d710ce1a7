#include "match/run/slurm.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

#include "match/store/load-files.h"

/* Runs one of Slurm's commands, and returns its output. Its errors go straight to the user. */
static char *run(GStrvBuilder *words, const char *input, GError **error) {
  g_auto(GStrv) argv = g_strv_builder_end(words);
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  /* With these people choose which jobs squeue shows them, and we must see all of ours. */
  g_auto(GStrv) variables = g_listenv();
  for (GStrv name = variables; *name != NULL; name++)
    if (g_str_has_prefix(*name, "SQUEUE_"))
      g_subprocess_launcher_unsetenv(launcher, *name);
  g_autoptr(GSubprocess) process =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, error);
  g_autofree char *output = NULL;
  if (process == NULL || !g_subprocess_communicate_utf8(process, input, NULL, &output, NULL, error))
    return NULL;
  if (!g_subprocess_get_successful(process)) {
    (void)input_error(error, "%s failed", argv[0]);
    return NULL;
  }
  return g_strstrip(g_steal_pointer(&output));
}

static void G_GNUC_PRINTF(2, 3) add(GStrvBuilder *words, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *word = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_strv_builder_add(words, word);
}

typedef struct {
  const Config *config;
  const char *name;    /* of its jobs */
  const char *command; /* a script's lines, up to the end of our command line */
  const char *folder;  /* as the start of one of Slurm's file name patterns */
  char *after;         /* the jobs to wait for, each after a colon */
} Submission;

/* Submits a job that waits for `after`, and adds it there. */
static gboolean submit(Submission *submission, GStrvBuilder *own, const char *last_arguments,
                       GError **error) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add_many(words, "sbatch", "--parsable", "--requeue", "--ntasks=1", "--export=ALL",
                          NULL);
  g_auto(GStrv) theirs = NULL, ours = g_strv_builder_end(own);
  if (submission->config->sbatch != NULL) {
    if (!g_shell_parse_argv(submission->config->sbatch, NULL, &theirs, NULL))
      return input_error(error, "the value of -sbatch is empty or has an unclosed quote");
    g_strv_builder_addv(words, (const char **)theirs);
  }
  g_strv_builder_addv(words, (const char **)ours);
  add(words, "--job-name=%s", submission->name);
  if (*submission->after != '\0')
    add(words, "--dependency=afterany%s", submission->after);
  g_autofree char *script = g_strdup_printf("%s %s\n", submission->command, last_arguments);
  g_autofree char *job = run(words, script, error);
  if (job == NULL)
    return FALSE;
  g_free(submission->after);
  submission->after = g_strdup_printf(":%.*s", (int)strcspn(job, ";"), job);
  return TRUE;
}

/* An earlier submission may still be running, and must finish with the files first. */
static char *find_earlier_jobs(const char *name, GError **error) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add_many(words, "squeue", "--me", "--all", "--noheader", "--format=%F", "--name",
                          name, NULL);
  g_autofree char *output = run(words, NULL, error);
  if (output == NULL)
    return NULL;
  g_auto(GStrv) jobs = g_strsplit(output, "\n", -1);
  GString *after = g_string_new(NULL);
  for (guint i = 0; jobs[i] != NULL; i++)
    if (i == 0 || !g_str_equal(jobs[i], jobs[i - 1]))
      g_string_append_printf(after, ":%s", jobs[i]);
  return g_string_free(after, FALSE);
}

static char *write_command(char **argv) {
  g_auto(GStrv) words = g_strdupv(argv);
  char *self = g_file_read_link("/proc/self/exe", NULL);
  if (self != NULL) {
    g_free(words[0]);
    words[0] = self;
  }
  g_autofree char *here = g_get_current_dir(), *folder = shell_quote(here);
  g_autofree char *line = launch_to_shell_command(&(Launch){.argv = words});
  return g_strdup_printf("#!/bin/sh\ncd %s || exit\nexec %s", folder, line);
}

static gboolean lacks_games(const Plan *plan, const SeenGames *seen_games, guint64 shard) {
  guint64 per_round = plan_games_per_round(plan);
  for (guint64 round = shard - 1; round < plan->config->rounds; round += plan->config->n_jobs)
    for (guint64 game = 1; game <= per_round; game++)
      if (!seen_games_has(seen_games, plan->identity, round * per_round + game))
        return TRUE;
  return FALSE;
}

/* As --array wants them: 1-4,7. */
static guint64 list_shards(const Plan *plan, const SeenGames *seen_games, GString *list) {
  guint64 count = 0;
  for (guint64 shard = 1; shard <= plan->config->n_jobs; shard++) {
    guint64 first = shard;
    while (shard <= plan->config->n_jobs && lacks_games(plan, seen_games, shard))
      shard++;
    if (shard > first)
      g_string_append_printf(list, "%s%" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT,
                             count > 0 ? "," : "", first, shard - 1);
    count += shard - first;
  }
  return count;
}

static gboolean read_folder(const Plan *plan, Loader *loader, GError **error) {
  const char *folder = plan->config->folder;
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return input_error(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
  return report_read_path(folder, TRUE, loader, error) &&
         (seen_games_holds_only(&loader->seen_games, plan->identity, plan->config->n_jobs) ||
          input_error(error, "%s holds games of another tournament, or of another number of shards",
                      folder));
}

/* Slurm expands % in all of a path, and has no way to write a backslash. */
static char *folder_as_pattern(const char *folder, GError **error) {
  g_autofree char *path = g_canonicalize_filename(folder, NULL);
  if (strchr(path, '\\') != NULL) {
    (void)input_error(error, "Slurm cannot write to %s, as its path holds a backslash", path);
    return NULL;
  }
  GString *pattern = g_string_new(path);
  g_string_replace(pattern, "%", "%%", 0);
  return g_string_free(pattern, FALSE);
}

static gboolean submit_shards(Submission *submission, const Plan *plan, const SeenGames *seen_games,
                              GError **error) {
  const Config *config = submission->config;
  g_autoptr(GString) shards = g_string_new(NULL);
  guint64 count = list_shards(plan, seen_games, shards);
  if (count == 0) {
    printf("Every game has been played. ");
    return TRUE;
  }
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  add(words, "--array=%s", shards->str);
  add(words, "--output=%s/shard-%%a.log", submission->folder);
  add(words, "--open-mode=append");
  add(words, "--cpus-per-task=%" G_GUINT64_FORMAT, config->concurrency);
  g_autofree char *last_arguments =
      g_strdup_printf("-shard \"$SLURM_ARRAY_TASK_ID/%" G_GUINT64_FORMAT "\"", config->n_jobs);
  if (!submit(submission, words, last_arguments, error))
    return FALSE;
  printf("Job array %s plays %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " shards.\n",
         submission->after + 1, count, config->n_jobs);
  return TRUE;
}

static gboolean submit_report(Submission *submission, GError **error) {
  static const char *const endings[] = {
      [FORMAT_TEXT] = "txt", [FORMAT_JSON] = "json", [FORMAT_CSV] = "csv"};
  const Config *config = submission->config;
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  add(words, "--output=%s/report.%s", submission->folder, endings[config->format]);
  add(words, "--error=%s/report.log", submission->folder);
  g_strv_builder_add_many(words, "--open-mode=truncate", "--cpus-per-task=1", NULL);
  if (!submit(submission, words, "-report", error))
    return FALSE;
  printf("Job %s writes %s/report.%s.\n", submission->after + 1, config->folder,
         endings[config->format]);
  return TRUE;
}

gboolean slurm_submit(const Plan *plan, Loader *loader, char **argv, GError **error) {
  const Config *config = plan->config;
  (void)signal(SIGPIPE, SIG_IGN); /* sbatch may input_error a flag before it reads the script */
  g_autofree char *sbatch = g_find_program_in_path("sbatch");
  if (sbatch == NULL)
    return input_error(
        error,
        "Slurm's sbatch is not on PATH. GNU parallel can play the shards instead:\n"
        "  parallel -q bouton-match FLAG... -shard {}/N -pgnout file=FOLDER/{}.pgn ::: $(seq N)\n"
        "  bouton-match -report FOLDER");
  g_autofree char *folder = folder_as_pattern(config->folder, error);
  if (folder == NULL || !read_folder(plan, loader, error))
    return FALSE;
  g_autofree char *name = g_strconcat("bouton-", plan->identity, NULL);
  g_autofree char *command = write_command(argv);
  Submission submission = {config, name, command, folder, find_earlier_jobs(name, error)};
  gboolean sound = submission.after != NULL &&
                   submit_shards(&submission, plan, &loader->seen_games, error) &&
                   submit_report(&submission, error);
  g_free(submission.after);
  return sound;
}
