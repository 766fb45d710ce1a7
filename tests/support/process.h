/* Testing the built programs as processes. main calls shell_init, which puts them on PATH.
 *
 *   g_autoptr(Scratch) scratch = scratch_new();
 *   g_autoptr(Process) match = process_start(scratch, "bouton-match bouton bouton -pgnout g.pgn");
 *   wait_until(scratch_size(scratch, "g.pgn") > 0);
 *   process_signal(match, SIGTERM);
 *   process_wait(match);
 *   assert_status(match, 1);
 *   assert_stderr_has(match, "bouton-match: interrupted...");
 *
 * A command is a printf format. It is split into words by the shell's rules of quoting, but no
 * shell runs it, so it has no pipes, redirections or variables. text.h describes patterns.
 * A failed assertion, a missed deadline or a command that cannot start aborts the test program. */
#pragma once

#include <signal.h>

#include "support/files.h"

/* The longest that anything is waited for. It is generous, as the machine may be busy. */
#define DEADLINE_SECONDS 120

/* Zero is the default for every field: pass &(ProcessOptions){.input = "go\n"}, or NULL. */
typedef struct {
  const char *input;        /* all of standard input, which by default is empty */
  gsize input_size;         /* needed only if the input holds NUL */
  gboolean interactive;     /* standard input is instead a pipe, for process_send */
  gboolean terminal;        /* interactive, on a pseudo-terminal; `out` is all that it shows */
  gboolean merge_stderr;    /* standard error goes to `out` too, as with 2>&1 */
  const char *env[8];       /* "NAME=value" sets a variable, and "NAME" unsets it */
  int stop_signal;          /* ends a process that outlives its test; by default SIGKILL */
  guint64 max_file_bytes;   /* RLIMIT_FSIZE, which also limits the output that is captured */
  guint64 max_memory_bytes; /* RLIMIT_AS; see skip_if_sanitized */
  guint64 max_open_files;   /* RLIMIT_NOFILE */
  guint64 max_cpu_seconds;  /* RLIMIT_CPU */
} ProcessOptions;

typedef struct {
  char *command;
  GPid pid; /* also the id of its process group */
  gboolean ended;
  int status;      /* once ended: the exit status, or KILLED_BY(signal) */
  char *out, *err; /* standard output and error, up to the last process_poll or process_wait */

  /* The rest is private. */
  int input_fd, out_fd, err_fd, terminal_fd, stop_signal;
} Process;

#define KILLED_BY(signal) (-(signal))

/* These run a command in the scratch folder, and wait for it to end with any status. */
Process *process_run(const Scratch *scratch, const char *command, ...) G_GNUC_PRINTF(2, 3);
Process *process_run_with(const Scratch *scratch, const ProcessOptions *options,
                          const char *command, ...) G_GNUC_PRINTF(3, 4);

/* Runs a command that must exit with status 0. run_ok is for when its output does not matter. */
#define process_run_ok(scratch, ...) process_check_ok(G_STRLOC, process_run(scratch, __VA_ARGS__))
#define run_ok(scratch, ...) process_free(process_run_ok(scratch, __VA_ARGS__))

/* These start a command in the background. */
Process *process_start(const Scratch *scratch, const char *command, ...) G_GNUC_PRINTF(2, 3);
Process *process_start_with(const Scratch *scratch, const ProcessOptions *options,
                            const char *command, ...) G_GNUC_PRINTF(3, 4);
Process *process_start_argv(const Scratch *scratch, const ProcessOptions *options,
                            const char *const *argv);

/* Ends the process and its group, if it still runs. */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

/* Writes to the standard input of an interactive process. */
void process_send(Process *process, const char *text);

/* Signals the process alone, not its children. It must not have ended. */
void process_signal(Process *process, int signal);

/* Brings `out`, `err` and `status` up to date, and returns whether the process has ended. */
gboolean process_poll(Process *process);

/* Returns whether the process ended within that time. */
gboolean process_wait_for(Process *process, double seconds);

/* Closes an interactive process's input, and waits for the end. */
void process_wait(Process *process);

/* Prints the command, its state and its output on standard error. */
void process_show(const Process *process);

/* Whether any process has this id. A zombie counts as dead. */
gboolean pid_is_alive(GPid pid);

/* The ids (GPid) of the living children of a process, their children, and so on. */
GArray *pid_descendants(GPid pid);

/* If the programs are built with a sanitizer, which cannot run under a memory limit, this marks
 * the test as skipped and returns TRUE. */
gboolean skip_if_sanitized(void);

/* Assertions, which show the command and all that it printed when they fail. The plain forms
 * match the whole stream, and the _has forms some consecutive lines of it. */
#define assert_status(process, status) process_assert_status(G_STRLOC, process, status)
#define assert_stdout(process, pattern) PROCESS_ASSERT(process, out, text_matches, pattern)
#define assert_stderr(process, pattern) PROCESS_ASSERT(process, err, text_matches, pattern)
#define assert_stdout_has(process, pattern) PROCESS_ASSERT(process, out, text_has_lines, pattern)
#define assert_stderr_has(process, pattern) PROCESS_ASSERT(process, err, text_has_lines, pattern)

/* Evaluates the condition every few milliseconds until it holds. */
#define wait_until(condition) wait_while_running(NULL, condition)

/* The same, but fails at once if the process ends first. The condition sees fresh output, as in
 * wait_while_running(engine, text_has_lines(engine->out, "readyok")). */
#define wait_while_running(process, condition)                                                     \
  for (Waiting waiting = waiting_begin(G_STRLOC, #condition, process); !(condition);)              \
  waiting_pause(&waiting)

/* What follows serves the macros above. */

#define PROCESS_ASSERT(process, stream, test, pattern)                                             \
  process_assert_text(G_STRLOC, process, "std" #stream, test, (process)->stream, pattern)
void process_assert_text(const char *location, const Process *process, const char *stream,
                         TextTest test, const char *text, const char *pattern);
void process_assert_status(const char *location, const Process *process, int status);
Process *process_check_ok(const char *location, Process *process);

typedef struct {
  const char *location, *condition;
  Process *process;
  gint64 deadline;
} Waiting;
Waiting waiting_begin(const char *location, const char *condition, Process *process);
void waiting_pause(Waiting *waiting);
