#include "match/run/engine-pool.h"

/* Beyond those that every table needs, so that a class of bots is not restarted for each pair. */
#define MOST_IDLE 48
#define TRIALS_AT_ONCE 8
#define EXCHANGE_LINES 20
#define ERROR_LINES 30

void roster_init(Roster *roster, const Config *config, Supervisor *supervisor, FILE *log) {
  *roster = (Roster){config, supervisor, log, g_new0(Member, config->entrants->len), 0};
  for (guint i = 0; i < config->entrants->len; i++)
    roster->members[i] = (Member){.roster = roster, .entrant = config->entrants->pdata[i]};
}

void roster_clear(Roster *roster) {
  for (guint i = 0; i < roster->config->entrants->len; i++) {
    Member *member = &roster->members[i];
    member_retire(member);
    g_free(member->broken);
    g_free(member->exchange);
    g_free(member->errors);
  }
  g_free(roster->members);
}

static void log_line(Stream stream, const char *line, gpointer data) {
  const Member *member = data;
  g_autofree char *printable = text_printable(word_of(line), G_MAXSSIZE);
  (void)fprintf(member->roster->log, "%s %s%s\n", member->entrant->name, transcript_mark(stream),
                printable);
}

Engine *member_take_engine(Member *member) {
  Roster *roster = member->roster;
  if (member->idle.length > 0) {
    roster->n_idle--;
    return g_queue_pop_tail(&member->idle);
  }
  Engine *engine =
      engine_new(roster->supervisor, &member->entrant->spec, &roster->config->options.rules);
  if (roster->log != NULL)
    engine_listen(engine, log_line, member);
  return engine;
}

static void keep_tail(char **kept, const GString *lines, guint count) {
  GString *tail = g_string_new(NULL);
  transcript_write_tail(lines, count, "    ", tail);
  g_free(*kept);
  *kept = g_string_free(tail, FALSE);
}

static void dismiss(Member *member, Engine *engine) {
  const GString *errors = engine_transcript(engine)->errors;
  if (errors->len > 0 && (member->exchange == NULL || member->errors == NULL))
    keep_tail(&member->errors, errors, ERROR_LINES);
  engine_free(engine);
}

void member_return_engine(Member *member, Engine *engine, gboolean failed) {
  Roster *roster = member->roster;
  const Transcript *transcript = engine_transcript(engine);
  if (failed && member->exchange == NULL) {
    keep_tail(&member->exchange, transcript->exchange, EXCHANGE_LINES);
    if (transcript->errors->len > 0)
      keep_tail(&member->errors, transcript->errors, ERROR_LINES);
  }
  if (member->entrant->restart || roster->n_idle >= MOST_IDLE + 2 * roster->config->concurrency) {
    dismiss(member, engine);
  } else {
    g_queue_push_tail(&member->idle, engine);
    roster->n_idle++;
  }
}

void member_retire(Member *member) {
  while (member->idle.length > 0)
    dismiss(member, member_take_engine(member));
}

/* Games that hang end late, and so bunch together. "In a row" goes by when they began. */
void member_note_game(Member *member, guint64 game, gboolean hung) {
  if (member_is_benched(member) || game < member->latest_sound_game)
    return;
  member->n_hangs = hung ? member->n_hangs + 1 : 0;
  if (!hung)
    member->latest_sound_game = game;
}

gboolean member_is_benched(const Member *member) {
  return member->n_hangs >= MEMBER_MOST_HANGS;
}

typedef struct {
  Member *member;
  Engine *engine; /* while it is being tried */
  guint *n_running;
} Trial;

static void on_tried(const Reply *reply, gpointer data) {
  Trial *trial = data;
  Member *member = trial->member;
  if (reply->fault != FAULT_NONE) {
    member->broken = text_printable(word_of(reply->text), 1000);
  } else {
    member->overruled = handshake_find_conflicting_default(engine_handshake(trial->engine),
                                                           &member->roster->config->options.rules);
    member->entrant->setup = g_strdupv(engine_setup(trial->engine));
  }
  member_return_engine(member, g_steal_pointer(&trial->engine), reply->fault != FAULT_NONE);
  (*trial->n_running)--;
}

guint roster_try_all(Roster *roster, const gboolean *interrupted) {
  guint count = roster->config->entrants->len, n_started = 0, n_running = 0, n_broken = 0;
  g_autofree Trial *trials = g_new0(Trial, count);
  while (!*interrupted && (n_started < count || n_running > 0)) {
    for (; n_started < count && n_running < TRIALS_AT_ONCE; n_started++, n_running++) {
      Member *member = &roster->members[n_started];
      trials[n_started] = (Trial){member, member_take_engine(member), &n_running};
      engine_new_game(trials[n_started].engine, on_tried, &trials[n_started]);
    }
    g_main_context_iteration(NULL, TRUE);
  }
  for (guint i = 0; i < count; i++) {
    g_clear_pointer(&trials[i].engine, engine_free);
    n_broken += roster->members[i].broken != NULL;
  }
  return n_broken;
}
