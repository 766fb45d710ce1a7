#include "protocol/commands.h"

#include "protocol/go.h"
#include "protocol/query.h"
#include "solve/explain.h"

#define IGNORED G_GNUC_UNUSED

static gboolean shake_hands(Session *session, Dialect dialect) {
  session->dialect = dialect;
  text_append(session->out, "id name Bouton " BOUTON_VERSION "\nid author the Bouton developers\n");
  options_write(&session->launch_options, session->out);
  text_append(session->out, dialect == DIALECT_UCI ? "uciok\n" : "ugiok\n");
  return TRUE;
}

static gboolean run_ugi(Session *session, IGNORED const char *text, IGNORED GError **error) {
  return shake_hands(session, DIALECT_UGI);
}

static gboolean run_uci(Session *session, IGNORED const char *text, IGNORED GError **error) {
  return shake_hands(session, DIALECT_UCI);
}

static gboolean run_isready(Session *session, IGNORED const char *text, IGNORED GError **error) {
  text_append(session->out, "readyok\n");
  return TRUE;
}

static gboolean run_nothing(IGNORED Session *session, IGNORED const char *text,
                            IGNORED GError **error) {
  return TRUE;
}

static gboolean run_newgame(Session *session, IGNORED const char *text, GError **error) {
  return session_set_position(session, "startpos", error);
}

static gboolean run_position(Session *session, const char *text, GError **error) {
  const char *rest = text;
  Word kind;
  word_next(&rest, &kind);
  if (word_is(kind, "fen"))
    return session_set_position(session, rest, error);
  if (word_is(kind, "startpos"))
    return session_set_position(session, text, error);
  session->has_position = FALSE;
  return input_error(error, "position needs startpos or fen, as in position fen 3/4/5, not %s",
                     QUOTED(kind));
}

static gboolean run_setoption(Session *session, const char *text, GError **error) {
  Word word;
  if (!word_next(&text, &word) || !word_is(word, "name"))
    return input_error(error, "write setoption name NAME value VALUE, not setoption %s",
                       QUOTED(word));
  Word name = {text_skip_blanks(text), 0};
  while (word_next(&text, &word) && !word_is(word, "value"))
    name.length = (gsize)(text - name.text);
  const Option *option = option_find(name, error);
  return option != NULL && session_set_option(session, option, word_trimmed(text), error);
}

static void explain(gpointer data, GString *out) {
  Session *session = data;
  g_autoptr(GString) explanation = g_string_new(NULL);
  explain_position(session->solver, &session->position, explanation);
  session_say(explanation->str, out);
}

static gboolean run_explain(Session *session, const char *text, GError **error) {
  Word extra;
  if (word_next(&text, &extra))
    return input_error(error, "unexpected %s; set the position first, then send explain alone",
                       QUOTED(extra));
  if (!session_check_position(session, error))
    return FALSE;
  session_think(session, explain, NULL);
  return TRUE;
}

static gboolean run_help(Session *session, IGNORED const char *text, IGNORED GError **error) {
  session_say("position fen 3/4/5 [moves a2 ...]  set the heaps, named a, b, c, ...\n"
              "moves a2                           play a move: take 2 from heap a\n"
              "go                                 find the best move\n"
              "explain                            show why\n"
              "query outcome                      or winning, moves, after MOVE, fen,\n"
              "                                   nimsum, p1turn, gameover, result\n"
              "setoption name Misere value true   set an option; ugi lists them\n"
              "uginewgame, isready, stop, quit    as in UGI and UCI\n"
              "PROTOCOL.md has the whole protocol, and bouton --help the flags.\n",
              session->out);
  return TRUE;
}

/* A line that was not understood may have been meant to set a position. */
static gboolean run_too_long(Session *session, IGNORED const char *text, GError **error) {
  session->has_position = FALSE;
  return input_error(error, "a line longer than %d MiB was thrown away", LINE_LIMIT_MIB);
}

static gboolean run_not_text(Session *session, IGNORED const char *text, GError **error) {
  session->has_position = FALSE;
  return input_error(error, "a line with NUL or invalid UTF-8 was thrown away; send plain text");
}

static gboolean run_unknown(Session *session, const char *text, GError **error) {
  Word first, word;
  word_next(&text, &first);
  for (word = first; word.length > 0; word_next(&text, &word))
    if (word_is(word, "fen") || word_is(word, "startpos") || word_is(word, "moves"))
      session->has_position = FALSE;
  return input_error(error, "unknown command %s; help lists the commands", QUOTED(first));
}

typedef struct {
  const char *name;
  gboolean (*run)(Session *session, const char *text, GError **error);
  Turn turn;
  gboolean is_standard; /* UCI has these found after unknown words too */
} Entry;

static const Entry entries[] = {
    {"position", run_position, TURN_WAITS, TRUE},
    {"go", go_start, TURN_WAITS, TRUE},
    {"query", query_answer, TURN_WAITS, FALSE},
    {"moves", session_play_moves, TURN_WAITS, FALSE},
    {"isready", run_isready, TURN_AT_ONCE, TRUE},
    {"uginewgame", run_newgame, TURN_WAITS, TRUE},
    {"ucinewgame", run_newgame, TURN_WAITS, TRUE},
    {"setoption", run_setoption, TURN_WAITS, TRUE},
    {"stop", run_nothing, TURN_STOP, TRUE},
    {"ponderhit", run_nothing, TURN_PONDERHIT, TRUE},
    {"quit", run_nothing, TURN_QUIT, TRUE},
    {"ugi", run_ugi, TURN_WAITS, TRUE},
    {"uci", run_uci, TURN_WAITS, TRUE},
    {"debug", run_nothing, TURN_WAITS, TRUE},
    {"register", run_nothing, TURN_WAITS, TRUE},
    {"explain", run_explain, TURN_WAITS, FALSE},
    {"d", run_explain, TURN_WAITS, FALSE},
    {"help", run_help, TURN_WAITS, FALSE},
};

static const Entry *find_entry(Word word) {
  for (gsize i = 0; i < G_N_ELEMENTS(entries); i++)
    if (word_is(word, entries[i].name))
      return &entries[i];
  return NULL;
}

guint commands_parse(Line *line, Command commands[2]) {
  /* NUL is not even allowed in a comment: it is the sign of a garbled stream. */
  gboolean is_ascii = line_is_ascii(line);
  gboolean has_nul = !is_ascii && line_find_problem(line) != NULL;
  if (!is_ascii)
    line->length = line_normalize_blanks(line->text);
  line_drop_comment(line);
  if (line->too_long || has_nul || (!is_ascii && !line_is_text(line))) {
    commands[0] = (Command){line->too_long ? run_too_long : run_not_text, TURN_WAITS, ""};
    return 1;
  }

  guint count = 0;
  Word word;
  for (const char *text = line->text; word_next(&text, &word);) {
    const Entry *entry = find_entry(word);
    if (entry != NULL && (count == 0 || entry->is_standard)) {
      if (count > 0)
        line->text[word.text - line->text - 1] = '\0';
      commands[count++] = (Command){entry->run, entry->turn, text};
      break;
    }
    commands[0] = (Command){run_unknown, TURN_WAITS, line->text};
    count = 1;
  }
  return count;
}

void command_run(const Command *command, Session *session) {
  g_autoptr(GError) error = NULL;
  if (!command->run(session, command->text, &error))
    session_complain(session, "%s", error->message);
}
