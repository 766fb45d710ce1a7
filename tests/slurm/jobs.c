/* bouton-match -slurm, on the real one-node Slurm that the script `cluster` starts. */
#include "match/results.h"

#define CANNOT_START 77 /* the script's exit status */

typedef struct {
  Scratch *scratch;
  Process *script;
} Cluster;

/* Without Slurm this skips the test, whose body must then return. In CI it fails the test. */
static void start_cluster(Cluster *cluster, G_GNUC_UNUSED gconstpointer data) {
  cluster->scratch = scratch_new();
  /* This keeps every Slurm command away from any cluster that the machine belongs to. */
  g_autofree char *configuration = scratch_path(cluster->scratch, "cluster/slurm.conf");
  g_setenv("SLURM_CONF", configuration, TRUE);

  const char *path = SOURCE_ROOT "/tests/slurm/cluster";
  const char *argv[] = {path, "sh", "-c", "echo ready; cat", NULL};
  ProcessOptions options = {.interactive = TRUE, .stop_signal = SIGTERM};
  Process *script = cluster->script = process_start_argv(cluster->scratch, &options, argv);
  wait_while_running(script, script->ended || text_has_lines(script->out, "ready"));
  if (!script->ended)
    return;
  assert_status(script, CANNOT_START);
  const char *ci = g_getenv("CI");
  if (ci != NULL && *ci != '\0')
    fail_at(G_STRLOC, "CI must run the Slurm tests, but %s", script->out);
  g_test_skip(g_strchomp(g_strdelimit(script->out, "\n", ' ')));
}

static void stop_cluster(Cluster *cluster, G_GNUC_UNUSED gconstpointer data) {
  process_wait(cluster->script); /* which ends the input of `cat`, and so the cluster */
  process_free(cluster->script);
  scratch_free(cluster->scratch);
}

static gboolean queue_is_empty(const Scratch *scratch) {
  g_usleep(200 * G_TIME_SPAN_MILLISECOND); /* so as not to take the processor from the jobs */
  g_autoptr(Process) queue = process_run_ok(scratch, "squeue --noheader");
  return *queue->out == '\0';
}

/* The names and arguments are hard to quote on purpose, as they pass through a batch script. */
#define LONG_MATCH                                                                                 \
  "bouton-match -engine cmd=bouton \"name=It's \\\"A\\\" $HOME\" 'option.Skill Level=12' "         \
  "-engine cmd=sh \"args=-c 'exec bouton --skill 9'\" 'name=B b' "                                 \
  "-each option.Seed=1 tc=600 -rounds 6000 -concurrency 2 -json"
#define SUBMIT_LONG_MATCH LONG_MATCH " -slurm 3 -pgnout 'file=my games'"

static void submit_and_cancel_second_task(const Scratch *scratch) {
  g_autoptr(Process) submission = process_run_ok(scratch, SUBMIT_LONG_MATCH);
  assert_stdout_has(submission, "Job array ... plays 3 of 3 shards.");
  g_autofree char *array = g_strchomp(text_find_all(submission->out, "^Job array (\\d+)"));

  g_autoptr(Process) task = process_run_ok(scratch, "scontrol show job %s_2", array);
  g_assert_cmpuint(text_count(task->out, "\\bRequeue=1\\b"), ==, 1);
  g_assert_cmpuint(text_count(task->out, "\\bCPUs/Task=2\\b"), ==, 1);

  wait_until(scratch_size(scratch, "my games/shard-2.pgn") > 0);
  run_ok(scratch, "scancel %s_2", array);
  wait_until(queue_is_empty(scratch));
}

static void test_only_a_cancelled_task_is_played_again(Cluster *cluster,
                                                       G_GNUC_UNUSED gconstpointer data) {
  if (cluster->script->ended)
    return;
  const Scratch *scratch = cluster->scratch;
  submit_and_cancel_second_task(scratch);
  g_assert_cmpuint(scratch_count(scratch, "my games/report.log", "^Missing games by entrant"), ==,
                   1);

  g_autoptr(Process) second = process_run_ok(scratch, SUBMIT_LONG_MATCH);
  assert_stdout(second, "Job array ... plays 1 of 3 shards.\n"
                        "Job ... writes my games/report.json.\n");
  /* While Slurm is at work, one process plays the same match for comparison. */
  g_autoptr(Process) unbroken = process_run_ok(scratch, LONG_MATCH " -pgnout whole.pgn");
  wait_until(queue_is_empty(scratch));
  g_assert_cmpuint(pgn_count_games(scratch, "whole.pgn"), ==, 12000);
  assert_same_games(scratch, "my games", "whole.pgn");
  g_autofree char *report = scratch_read(scratch, "my games/report.json");
  g_assert_cmpstr(report, ==, unbroken->out);

  g_autoptr(Process) third = process_run_ok(scratch, SUBMIT_LONG_MATCH);
  assert_stdout(third, "Every game has been played. Job ... writes my games/report.json.\n");
  wait_until(queue_is_empty(scratch));
}

/* Submits in an environment that would hide waiting jobs from squeue, and PATH from the tasks.
 * In the folder's name, %a is what Slurm would replace by a task's number. */
static void submit_in_awkward_environment(const Scratch *scratch, const char *flags) {
  g_autofree char *path = g_strdup_printf("PATH=%s/bin:%s", scratch, g_getenv("PATH"));
  ProcessOptions options = {.env = {"SQUEUE_STATES=running", "SBATCH_EXPORT=NONE", path}};
  g_autoptr(Process) submission =
      process_run_with(scratch, &options,
                       "bouton-match only-on-path bouton -rounds 2 -slurm 2 -pgnout '50%%a games' "
                       "-csv -html site %s",
                       flags);
  assert_status(submission, 0);
}

static void test_second_submission_waits(Cluster *cluster, G_GNUC_UNUSED gconstpointer data) {
  if (cluster->script->ended)
    return;
  const Scratch *scratch = cluster->scratch;
  scratch_link(scratch, "bin/only-on-path", BUILD_ROOT "/bouton");
  submit_in_awkward_environment(scratch, "-sbatch --hold");
  submit_in_awkward_environment(scratch, "");

  /* Each submission is an array and a report. Only the first array waits for no other job. */
  g_autoptr(Process) dependencies = process_run_ok(scratch, "squeue --noheader --format=%%E");
  g_assert_cmpuint(text_count(dependencies->out, "^.*afterany"), ==, 3);

  g_autoptr(Process) ids = process_run_ok(scratch, "squeue --noheader --format=%%F");
  run_ok(scratch, "scontrol release %s", ids->out);
  wait_until(queue_is_empty(scratch));
  assert_file(scratch, "50%a games/report.csv",
              "rank,name,games,...\n"
              "1,bouton,4,...\n"
              "1,only-on-path,4,...\n");
  run_ok(scratch, "grep -q gameCount.:4, site/bouton-site/results.js");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add("/slurm/a-cancelled-task-is-all-that-is-played-again", Cluster, NULL, start_cluster,
             test_only_a_cancelled_task_is_played_again, stop_cluster);
  g_test_add("/slurm/a-second-submission-waits-for-the-first-in-any-environment", Cluster, NULL,
             start_cluster, test_second_submission_waits, stop_cluster);
  return g_test_run();
}
