#include "match/report/mistake.h"

#include "driver/plain.h"
#include "game/notation.h"

/* A longer position is cut short, and no commands are given for it. */
#define MAX_PRINTED_POSITION_BYTES 2000

static const Entrant *find_entrant(const Config *config, const char *name) {
  for (guint i = 0; i < config->entrants->len; i++)
    if (g_str_equal(((const Entrant *)config->entrants->pdata[i])->name, name))
      return config->entrants->pdata[i];
  return NULL;
}

static void append_shell_word(GString *command, const char *word) {
  g_autofree char *quoted = shell_quote(word);
  g_string_append_printf(command, " %s", quoted);
}

/* Appends a flag for each rule that differs from plain Nim. */
static void write_rule_flags(const Rules *rules, GString *out) {
  Options options = {.rules = *rules};
  for (const Option *option = option_table; option->name != NULL; option++) {
    g_autofree char *value = option_get(option, &options);
    if (option->group != OPTIONS_RULES || g_str_equal(value, option->default_value))
      continue;
    g_string_append_printf(out, " --%s", option->flag);
    if (option->type != OPTION_CHECK)
      append_shell_word(out, value);
  }
}

static void append_plain_line(const Mistake *mistake, GString *command) {
  g_auto(Position) position = {0};
  notation_parse_position(&mistake->rules, &position, mistake->position, NULL);
  g_autoptr(GString) line = g_string_new(NULL);
  plain_write_heaps(&position, line);
  append_shell_word(command, line->str);
}

/* Appends the entrant's start-up lines, the mistake's position and `go`. */
static void append_protocol_lines(const Entrant *entrant, const Mistake *mistake,
                                  GString *command) {
  for (guint i = 0; i < entrant->spec.init_lines->len; i++)
    append_shell_word(command, entrant->spec.init_lines->pdata[i]);
  append_shell_word(command, dialect_name(entrant->spec.dialect));
  for (GStrv line = entrant->setoption_lines; *line != NULL; line++)
    append_shell_word(command, *line);
  g_autoptr(GString) line = g_string_new("position fen ");
  append_shell_word(command, g_string_append(line, mistake->position)->str);
  const Clock clock = clock_start(&entrant->control);
  clock_write_go((Clock[]){clock, clock}, SIDE_P1, entrant->spec.dialect, text_clear(line));
  append_shell_word(command, line->str);
}

/* Appends a shell pipeline that asks the entrant for its move in the mistake's position. */
static void write_replay_command(const Entrant *entrant, const Mistake *mistake, GString *out) {
  g_autofree char *program = launch_to_runnable_command(&entrant->spec.launch);
  if (program == NULL)
    return;
  g_autoptr(GString) command = g_string_new("printf '%s\\n'");
  if (entrant->spec.is_plain)
    append_plain_line(mistake, command);
  else
    append_protocol_lines(entrant, mistake, command);
  g_string_append_printf(command, " | %s", program);
  g_autofree char *printable = text_printable(word_of(command->str), G_MAXSSIZE);
  g_string_append_printf(out, "  Ask it again: %s\n", printable);
}

void mistake_write(const EntrantStats *stats, const Config *config, GString *out) {
  const Mistake *mistake = &stats->smallest_mistake;
  if (mistake->n_objects == 0)
    return;
  g_autofree char *position =
      text_printable(word_of(mistake->position), MAX_PRINTED_POSITION_BYTES);
  g_string_append_printf(out, "\nSmallest mistake of %s: in %s it played %s, but %s wins.\n",
                         stats->printable_name, position, mistake->played_move,
                         mistake->winning_move);
  if (strlen(mistake->position) > MAX_PRINTED_POSITION_BYTES)
    return;
  const Entrant *entrant = find_entrant(config, stats->name);
  if (entrant != NULL && entrant->setoption_lines != NULL)
    write_replay_command(entrant, mistake, out);
  text_append(out, "  See why: bouton solve");
  write_rule_flags(&mistake->rules, out);
  g_string_append_printf(out, " %s\n", mistake->position);
}
