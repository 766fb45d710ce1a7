#include "suite/agents.h"

#include <glib-unix.h>

#include "driver/process/shortage.h"
#include "driver/process/throttle.h"

/* The most by which an agent may overrun its time for a move. */
#define MAX_GRACE (1 * G_TIME_SPAN_SECOND)
/* How often one question may go through retry_untimed, or through retry_unavailable. */
#define MAX_ATTEMPTS 3
#define UNAVAILABLE_PREFIX "info string unavailable"
#define MAX_DETAIL_LENGTH 300
#define SHOWN_ERROR_LINES 8

/* The state of agents_run. Each question goes from ask_questions through on_ready to on_move, which
 * hands the answer to the examiner, or puts the question among the failures or the retries. */
typedef struct {
  const AgentSetup *setup;
  Examiner *examiner;
  Failures *failures;
  Console *console;
  Supervisor *supervisor;
  Throttle throttle; /* Limits how many questions are being asked at once. */
  GQueue busy, idle; /* Of Agent. */
  GQueue retries;    /* Of Question: those to ask again, before any new one. */
  char *go_command;
  gboolean has_been_ready; /* Some process of the agent has got as far as a question. */
  gboolean has_crashed;    /* Only the first crash gets a note. */
  char *shortage;          /* Why fewer now run at once, until the user has been told. */
  GError *error;
} Run;

/* One process of the agent, or one connection to it. */
typedef struct {
  Run *run;
  Engine *engine;
  History history;
  Question *question;         /* The one that it has yet to answer, or NULL. */
  guint64 n_earlier_failures; /* Those of the whole run, when the question was asked. */
  char *unavailable;          /* Why it cannot answer the question, if it has said so. */
} Agent;

static void on_line(Stream stream, const char *line, gpointer data) {
  Agent *agent = data;
  if (stream == STREAM_RECEIVED && g_str_has_prefix(line, UNAVAILABLE_PREFIX))
    text_replace(&agent->unavailable, text_skip_blanks(line + strlen(UNAVAILABLE_PREFIX)));
}

static Agent *agent_new(Run *run) {
  Agent *agent = g_new0(Agent, 1);
  agent->run = run;
  agent->engine = engine_new(run->supervisor, &run->setup->spec, &run->setup->rules);
  engine_listen(agent->engine, on_line, agent);
  history_init(&agent->history);
  if (!run->has_been_ready)
    engine_set_uci_hint(agent->engine, "--proto uci");
  return agent;
}

static void agent_free(gpointer data) {
  Agent *agent = data;
  engine_free(agent->engine);
  history_clear(&agent->history);
  g_clear_pointer(&agent->question, question_free);
  g_free(agent->unavailable);
  g_free(agent);
}

/* Returns "the agent" with the predicate, and then the end of its standard error. */
static char *describe_failure(const Agent *agent, const char *predicate) {
  g_autofree char *printable = text_printable(word_of(predicate), MAX_DETAIL_LENGTH);
  GString *text = g_string_new("the agent ");
  text_append(text, printable);
  const GString *errors = engine_transcript(agent->engine)->errors;
  if (errors->len > 0) {
    text_append(text, "; its standard error ends:\n");
    transcript_write_tail(errors, SHOWN_ERROR_LINES, "  ", text);
  }
  return g_strchomp(g_string_free(text, FALSE));
}

static void stop_run(Run *run, BoutonError code, const char *message) {
  if (run->error == NULL)
    (void)bouton_error(&run->error, code, "%s", message);
}

/* Makes the agent available for the next question. */
static void release(Agent *agent) {
  Run *run = agent->run;
  g_queue_remove(&run->busy, agent);
  g_queue_push_head(&run->idle, agent);
  throttle_job_finished(&run->throttle);
  if (run->shortage != NULL)
    console_note(run->console, "going on with %u at once, because %s", run->throttle.limit,
                 run->shortage);
  g_clear_pointer(&run->shortage, g_free);
}

/* Frees the agent, and has its question asked again with fewer running. That also suits an agent
 * that fails to start because its other processes hold all of a graphics card's memory. */
static void retry_with_fewer(Agent *agent, const Reply *reply) {
  Run *run = agent->run;
  g_autofree char *failure = describe_failure(agent, reply->text);
  gboolean is_host = reply->fault == FAULT_HOST;
  gboolean never_starts = !is_host && !run->has_been_ready && run->throttle.n_running == 1;
  g_queue_push_head(&run->retries, g_steal_pointer(&agent->question));
  g_queue_remove(&run->busy, agent);
  engine_kill(agent->engine);
  agent_free(agent);
  /* If the agent itself failed to start, an idle process may be the only one that ever will. */
  if (is_host)
    g_queue_clear_full(&run->idle, agent_free);
  guint limit = run->throttle.limit;
  if (!throttle_job_starved(&run->throttle) || never_starts)
    stop_run(run, is_host ? BOUTON_ERROR_HOST : BOUTON_ERROR_ENGINE, failure);
  else if (run->throttle.limit < limit)
    text_replace(&run->shortage, failure);
}

static void set_fault(Question *question, Result result, const char *predicate) {
  question->result = result;
  question->detail = text_printable(word_of(predicate), MAX_DETAIL_LENGTH);
}

static void stop_for_outage(Agent *agent, const char *predicate) {
  g_autofree char *failure = describe_failure(agent, predicate);
  g_autofree char *message =
      g_strdup_printf("no score, because the agent %s; the last time, %s",
                      agent->run->failures->answered.n_heaps > 0
                          ? "keeps failing, even on positions like those that it answered before"
                          : "has failed on every position that it was asked",
                      failure);
  stop_run(agent->run, BOUTON_ERROR_ENGINE, message);
}

static void hold_failure(Agent *agent, Result result, const char *predicate) {
  Failures *failures = agent->run->failures;
  set_fault(agent->question, result, predicate);
  failures_add(failures, g_steal_pointer(&agent->question));
  if (failures_agent_is_down(failures))
    stop_for_outage(agent, predicate);
}

static void hold_crash(Agent *agent, const Reply *reply) {
  Run *run = agent->run;
  if (!run->has_crashed && !question_is_control(agent->question)) {
    g_autofree char *failure = describe_failure(agent, reply->text);
    console_note(run->console, "first crash, in position %" G_GUINT64_FORMAT ": %s",
                 agent->question->number, failure);
    run->has_crashed = TRUE;
  }
  hold_failure(agent, RESULT_CRASH, reply->text);
  engine_kill(agent->engine);
}

static void retry_unavailable(Agent *agent) {
  if (++agent->question->n_unavailable == MAX_ATTEMPTS) {
    g_autofree char *predicate = g_strconcat("is unavailable: ", agent->unavailable, NULL);
    g_autofree char *message = describe_failure(agent, predicate);
    stop_run(agent->run, BOUTON_ERROR_ENGINE, message);
  }
  g_queue_push_tail(&agent->run->retries, g_steal_pointer(&agent->question));
}

/* Any move, even an illegal one, shows that the agent was working after the earlier failures. */
static void submit_answer(Agent *agent) {
  Run *run = agent->run;
  Question *question = g_steal_pointer(&agent->question);
  GQueue counted = G_QUEUE_INIT;
  failures_settle(run->failures, question, agent->n_earlier_failures, &counted, &run->retries);
  while (counted.length > 0)
    examiner_submit(run->examiner, g_queue_pop_head(&counted));
  if (question_is_control(question))
    question_free(question);
  else
    examiner_submit(run->examiner, question);
}

/* An agent whose service is down may pass on `None`, or the text of an error. */
static gboolean is_no_move(const char *bestmove) {
  Word word;
  Move move;
  return !word_next(&bestmove, &word) || !move_parse(&move, word, NULL);
}

static void take_bestmove(Agent *agent, const char *bestmove) {
  g_autoptr(GError) illegal = NULL;
  if (engine_play_bestmove(&agent->history, bestmove, &illegal)) {
    /* The history has the move as we would write it, which is how the winning moves are listed. */
    Word move = history_move_text(&agent->history, 0);
    agent->question->move = g_strndup(move.text, move.length);
    agent->question->result = RESULT_UNPROVEN;
    submit_answer(agent);
  } else if (!is_no_move(bestmove)) {
    set_fault(agent->question, RESULT_ILLEGAL, illegal->message);
    submit_answer(agent);
  } else if (agent->unavailable != NULL) {
    retry_unavailable(agent);
  } else {
    hold_failure(agent, RESULT_ILLEGAL, illegal->message);
  }
}

/* Has the question asked again. We were suspended or short of processor time while the move came,
 * so we cannot tell whether it was in time. */
static void retry_untimed(Agent *agent) {
  Run *run = agent->run;
  if (++agent->question->n_untimed == MAX_ATTEMPTS)
    stop_run(run, BOUTON_ERROR_HOST,
             "a move could not be timed, because bouton-suite itself kept being held up");
  g_queue_push_head(&run->retries, g_steal_pointer(&agent->question));
}

/* An engine may think for all of `movetime` and answer only then, so it gets a tenth more. */
static gint64 time_limit(const AgentSetup *setup) {
  gint64 movetime = (gint64)setup->movetime_ms * G_TIME_SPAN_MILLISECOND;
  return movetime + MIN(movetime / 10, MAX_GRACE);
}

/* An agent that obeys `stop` is spared a restart, which for a large model is slow. */
static void on_stopped(const Reply *reply, gpointer data) {
  Agent *agent = data;
  if (reply->fault != FAULT_NONE)
    engine_kill(agent->engine);
  release(agent);
}

static void on_move(const Reply *reply, gpointer data) {
  Agent *agent = data;
  const AgentSetup *setup = agent->run->setup;
  gint64 limit = time_limit(setup);
  if (reply->fault == FAULT_HOST) {
    retry_with_fewer(agent, reply);
    return;
  }
  agent->question->milliseconds = (guint64)(reply->elapsed / G_TIME_SPAN_MILLISECOND);
  if (reply->fault == FAULT_TIMEOUT || (reply->fault == FAULT_NONE && reply->elapsed > limit)) {
    g_autofree char *late =
        g_strdup_printf("did not move within %" G_GUINT64_FORMAT " ms", setup->movetime_ms);
    hold_failure(agent, RESULT_TIMEOUT, late);
  } else if (reply->fault != FAULT_NONE) {
    hold_crash(agent, reply);
  } else if (reply->elapsed + reply->unwatched > limit) {
    retry_untimed(agent);
  } else {
    take_bestmove(agent, reply->text);
  }
  if (reply->fault == FAULT_TIMEOUT)
    engine_stop(agent->engine, on_stopped, agent);
  else
    release(agent);
}

static void on_ready(const Reply *reply, gpointer data) {
  Agent *agent = data;
  Run *run = agent->run;
  if (reply->fault != FAULT_NONE) {
    g_autofree char *why = g_strconcat(
        reply->text, reply->fault == FAULT_TIMEOUT ? "; --startup-ms allows longer" : "", NULL);
    retry_with_fewer(agent, &(Reply){.fault = reply->fault, .text = why});
    return;
  }
  const char *option =
      run->has_been_ready
          ? NULL
          : handshake_find_conflicting_default(engine_handshake(agent->engine), &run->setup->rules);
  if (option != NULL)
    console_note(run->console,
                 "the agent's own setting of %s is overridden by the suite's rules; "
                 "give --rules, --misere and --max-take before the --",
                 option);
  run->has_been_ready = TRUE;
  agent->n_earlier_failures = run->failures->n_failures;
  g_clear_pointer(&agent->unavailable, g_free);
  g_clear_pointer(&agent->question->detail, g_free); /* It may have failed before. */
  history_begin(&agent->history, &run->setup->rules, &agent->question->position);
  engine_send_position(agent->engine, &agent->history);
  engine_ask(agent->engine, run->go_command, "bestmove", time_limit(run->setup), on_move, agent);
}

/* Returns NULL if there is nothing to ask until something happens. */
static Question *next_question(Run *run) {
  if (run->retries.length > 0)
    return g_queue_pop_head(&run->retries);
  const Failures *failures = run->failures;
  gboolean has_more = !examiner_needs_answers(run->examiner);
  if (!failures_need_control(failures, has_more))
    return examiner_take(run->examiner);
  return run->busy.length == 0 ? failures_new_control(failures, has_more) : NULL;
}

static void ask_questions(Run *run) {
  while (throttle_has_room(&run->throttle)) {
    Question *question = next_question(run);
    if (question == NULL)
      return;
    Agent *agent = run->idle.length > 0 ? g_queue_pop_head(&run->idle) : agent_new(run);
    agent->question = question;
    g_queue_push_tail(&run->busy, agent);
    throttle_job_started(&run->throttle);
    /* Each position is a new game. Its `isready` also clears away a stray second `bestmove`. */
    if (run->has_been_ready)
      engine_new_game(agent->engine, on_ready, agent);
    else
      engine_try_start(agent->engine, time_limit(run->setup), on_ready, agent);
  }
}

static gboolean on_signal(gpointer run) {
  stop_run(run, BOUTON_ERROR_HOST, "interrupted");
  return G_SOURCE_CONTINUE;
}

static void run_until_ended(Run *run) {
  const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  guint sources[G_N_ELEMENTS(signals)] = {0};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
    struct sigaction action;
    /* nohup asks for its signal to stay ignored. */
    if (signals[i] != SIGHUP ||
        (sigaction(SIGHUP, NULL, &action) == 0 && action.sa_handler != SIG_IGN))
      sources[i] = g_unix_signal_add_full(G_PRIORITY_HIGH, signals[i], on_signal, run, NULL);
  }
  while (run->error == NULL && !examiner_has_ended(run->examiner)) {
    ask_questions(run);
    g_main_context_iteration(NULL, TRUE);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_clear_handle_id(&sources[i], g_source_remove);
}

gboolean agents_run(const AgentSetup *setup, Examiner *examiner, Failures *failures,
                    Console *console, GError **error) {
  /* GLib handles signals on a thread, and aborts if it cannot start one. */
  if (!shortage_can_start_tasks(1))
    return host_error(error, SHORTAGE_OF_TASKS);
  g_autoptr(Supervisor) supervisor = supervisor_new();
  g_autofree char *go = g_strdup_printf("go movetime %" G_GUINT64_FORMAT, setup->movetime_ms);
  Run run = {.setup = setup,
             .examiner = examiner,
             .failures = failures,
             .console = console,
             .supervisor = supervisor,
             .go_command = go};
  throttle_init(&run.throttle, supervisor, (guint)setup->concurrency);
  run_until_ended(&run);
  throttle_clear(&run.throttle);
  g_queue_clear_full(&run.busy, agent_free);
  g_queue_clear_full(&run.idle, agent_free);
  while (run.retries.length > 0)
    question_free(g_queue_pop_head(&run.retries));
  g_free(run.shortage);
  if (run.error != NULL)
    g_propagate_error(error, run.error);
  return run.error == NULL;
}
