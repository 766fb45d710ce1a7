#include "match/results.h"

guint pgn_count_games(const Scratch *scratch, const char *file) {
  return scratch_count(scratch, file, "^\\[Event ");
}

char *pgn_tag_values(const Scratch *scratch, const char *file, const char *tag) {
  g_autofree char *pgn = scratch_read(scratch, file);
  g_autofree char *regex = g_strdup_printf("^\\[%s \"(.*)\"\\]$", tag);
  return text_find_all(pgn, regex);
}

guint pgn_count_distinct(const Scratch *scratch, const char *file, const char *tag) {
  g_autofree char *values = pgn_tag_values(scratch, file, tag);
  g_autofree char *distinct = text_sort_lines(values, TRUE);
  return text_count(distinct, "\n");
}

static void append_games(GString *games, const Scratch *scratch, const char *file) {
  g_autofree char *pgn = scratch_read(scratch, file);
  g_auto(GStrv) lines = g_strsplit_set(pgn, "\n", -1);
  for (GStrv line = lines; *line != NULL; line++) {
    if (g_str_has_prefix(*line, "[Event ") && games->len > 0)
      g_string_append_c(games, '\n');
    if (**line != '\0' && !g_str_has_prefix(*line, "[Date ") && !g_str_has_prefix(*line, "[Shard "))
      g_string_append_printf(games, "%s ", *line);
  }
}

/* One game to a line. */
static char *sorted_games(const Scratch *scratch, const char *name) {
  g_autoptr(GString) games = g_string_new(NULL);
  if (g_str_has_suffix(name, ".pgn")) {
    append_games(games, scratch, name);
  } else {
    g_autofree char *listing = scratch_list(scratch, name);
    g_auto(GStrv) entries = g_strsplit(listing, "\n", -1);
    for (GStrv entry = entries; *entry != NULL; entry++) {
      g_autofree char *file = g_build_filename(name, *entry, NULL);
      if (g_str_has_suffix(file, ".pgn"))
        append_games(games, scratch, file);
    }
  }
  return text_sort_lines(games->str, FALSE);
}

void pgn_assert_same(const char *location, const Scratch *scratch, const char *name,
                     const char *other) {
  g_autofree char *games = sorted_games(scratch, name);
  g_autofree char *other_games = sorted_games(scratch, other);
  if (*games == '\0')
    fail_at(location, "%s holds no game", name);
  if (!g_str_equal(games, other_games)) {
    text_show(name, games);
    text_show(other, other_games);
    fail_at(location, "%s and %s hold different games", name, other);
  }
}

static GStrv split_first_line(const char *csv) {
  g_autofree char *line = g_strndup(csv, strcspn(csv, "\n"));
  return g_strsplit(line, ",", -1);
}

/* The table with only the wanted columns, which keep the table's order. */
static char *select_columns(const char *csv, GStrv wanted) {
  g_auto(GStrv) header = split_first_line(csv);
  g_auto(GStrv) rows = g_strsplit(csv, "\n", -1);
  GString *selected = g_string_new(NULL);
  for (GStrv row = rows; *row != NULL && **row != '\0'; row++) {
    g_auto(GStrv) fields = g_strsplit(*row, ",", -1);
    const char *separator = "";
    for (guint i = 0; header[i] != NULL && fields[i] != NULL; i++) {
      if (g_strv_contains((const char *const *)wanted, header[i])) {
        g_string_append_printf(selected, "%s%s", separator, fields[i]);
        separator = ",";
      }
    }
    g_string_append_c(selected, '\n');
  }
  return g_string_free(selected, FALSE);
}

void standings_assert(const char *location, const Process *match, const char *pattern) {
  g_auto(GStrv) wanted = split_first_line(pattern);
  g_autofree char *standings = select_columns(match->out, wanted);
  process_assert_text(location, match, "the table", text_matches, standings, pattern);
}
