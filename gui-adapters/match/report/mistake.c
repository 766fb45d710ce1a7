#include "match/report/results.h"

#define LONGEST_SHOWN_POSITION 2000

static const Entrant *find_entrant(const Config *config, const char *name) {
  for (guint i = 0; i < config->entrants->len; i++)
    if (g_str_equal(((const Entrant *)config->entrants->pdata[i])->name, name))
      return config->entrants->pdata[i];
  return NULL;
}

static void add_line(GString *command, const char *line) {
  g_autofree char *quoted = shell_quote(line);
  g_string_append_printf(command, " %s", quoted);
}

/* Those of the rules that depart from plain Nim. */
static void write_flags(const Rules *rules, GString *out) {
  Options options = {.rules = *rules};
  for (const Option *option = option_table; option->name != NULL; option++) {
    g_autofree char *value = option_get(option, &options);
    if (option->group != OPTIONS_RULES || g_str_equal(value, option->initial))
      continue;
    g_string_append_printf(out, " --%s", option->flag);
    if (option->type != OPTION_CHECK)
      add_line(out, value);
  }
}

static void write_replay(const Entrant *entrant, const Mistake *mistake, GString *out) {
  g_autoptr(GString) command = g_string_new("printf '%s\\n' ");
  text_append(command, dialect_name(entrant->spec.dialect));
  for (GStrv line = entrant->setup; *line != NULL; line++)
    add_line(command, *line);
  g_autoptr(GString) line = g_string_new("position fen ");
  add_line(command, g_string_append(line, mistake->position)->str);
  const Clock clock = clock_start(&entrant->control);
  clock_write_go((Clock[]){clock, clock}, SIDE_P1, entrant->spec.dialect, text_clear(line));
  add_line(command, line->str);
  g_autofree char *program = launch_to_shell_command(&entrant->spec.launch);
  g_autofree char *found = launch_find_program(&entrant->spec.launch);
  gboolean lacks_dot = entrant->spec.launch.folder == NULL && found[0] == '.' &&
                       strchr(entrant->spec.launch.argv[0], '/') == NULL;
  g_string_append_printf(command, " | %s%s", lacks_dot ? "./" : "", program);
  g_autofree char *printable = text_printable(word_of(command->str), G_MAXSSIZE);
  g_string_append_printf(out, "  Ask it again: %s\n", printable);
}

void results_write_mistake(const Player *player, const Config *config, GString *out) {
  const Mistake *mistake = &player->smallest_mistake;
  if (mistake->size == 0)
    return;
  g_autofree char *position = text_printable(word_of(mistake->position), LONGEST_SHOWN_POSITION);
  g_string_append_printf(out, "\nSmallest mistake of %s: in %s it played %s, but %s wins.\n",
                         player->shown, position, mistake->played, mistake->right);
  if (strlen(mistake->position) > LONGEST_SHOWN_POSITION)
    return;
  const Entrant *entrant = find_entrant(config, player->name);
  if (entrant != NULL && entrant->setup != NULL)
    write_replay(entrant, mistake, out);
  text_append(out, "  See why: bouton solve");
  write_flags(&mistake->rules, out);
  g_string_append_printf(out, " %s\n", mistake->position);
}
