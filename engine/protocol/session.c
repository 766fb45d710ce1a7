#include "protocol/session.h"

#include "game/notation.h"

void session_init(Session *session, const Options *options, Mode mode, GString *out) {
  *session = (Session){
      .mode = mode,
      .options = *options,
      .launch_options = *options,
      .solver = solver_new(&options->rules),
      .out = out,
      .source = g_string_new(NULL),
      .searchmoves = g_array_new(FALSE, FALSE, sizeof(Move)),
      .lines = g_array_new(FALSE, FALSE, sizeof(Verdict)),
  };
  session_set_position(session, "startpos", NULL);
}

void session_clear(Session *session) {
  solver_free(session->solver);
  position_clear(&session->position);
  g_string_free(session->source, TRUE);
  g_array_unref(session->searchmoves);
  g_array_unref(session->lines);
}

void session_complain(Session *session, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_add(session->out, "info string error: ");
  g_string_append_vprintf(session->out, format, arguments);
  g_string_append_c(session->out, '\n');
  va_end(arguments);
  session->failed = session->mode.strict;
}

void session_say(Session *session, const char *text) {
  while (*text != '\0') {
    gsize length = strcspn(text, "\n");
    text_add(session->out, "info string ");
    text_add_length(session->out, text, length);
    g_string_append_c(session->out, '\n');
    text += length + (text[length] == '\n');
  }
}

static gboolean replay(Session *session, GError **error) {
  session->has_position = notation_read_position(&session->options.rules, &session->position,
                                                 session->source->str, error);
  return session->has_position;
}

gboolean session_set_position(Session *session, const char *text, GError **error) {
  text_add(text_empty(session->source), text);
  return replay(session, error);
}

gboolean session_play_moves(Session *session, const char *text, GError **error) {
  if (*text_skip_blanks(text) == '\0')
    return TRUE;
  if (!session_check_position(session, error))
    return FALSE;
  text_add(session->source, " moves ");
  text_add(session->source, text);
  session->has_position =
      notation_play_moves(&session->options.rules, &session->position, text, error);
  return session->has_position;
}

gboolean session_set_option(Session *session, const Option *option, Word value, GError **error) {
  if (!option_set(option, &session->options, value, error))
    return FALSE;
  if (rules_equal(&session->options.rules, solver_rules(session->solver)))
    return TRUE;
  solver_free(session->solver);
  session->solver = solver_new(&session->options.rules);
  if (!session->has_position || replay(session, error))
    return TRUE;
  g_prefix_error(error, "%s is set, but the position does not fit the new rules: ", option->name);
  return FALSE;
}

gboolean session_check_position(const Session *session, GError **error) {
  return session->has_position ||
         refuse(error, "there is no position since the last error; send position or uginewgame");
}
