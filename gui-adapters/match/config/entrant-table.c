#include "match/config/entrant-table.h"

#include "match/config/entrant.h"
#include "positions/table-record.h"

typedef struct {
  TableReader reader;
  TableRecord record;
  GPtrArray *keys; /* One for each column. It is empty until the headings have been read. */
  EntrantRowFunc func;
  gpointer data;
} Table;

gboolean entrant_table_is_named(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot != NULL && (word_is(word_of(dot), ".csv") || word_is(word_of(dot), ".tsv"));
}

static char *copy_cell(const TableRecord *record, guint column) {
  char *text = cell_copy_text(table_record_cell(record, column));
  line_normalize_blanks(text);
  return g_strstrip(text);
}

/* Returns the key that a heading stands for. Only an option's name keeps its case. */
static char *key_of_heading(const char *heading) {
  gsize length = strcspn(heading, ".");
  g_autofree char *head = g_ascii_strdown(heading, (gssize)length);
  return g_strconcat(head, heading + length, NULL);
}

static gboolean check_key(const Table *table, const char *key, GError **error) {
  if (*key == '\0')
    return TRUE;
  if (!entrant_is_key(key))
    return input_error(error, "the heading %s is not an engine key; the keys are " ENTRANT_KEYS,
                       QUOTED(word_of(key)));
  g_autofree char *word = g_strconcat(key, "=", NULL);
  return entrant_word_accumulates(word) || g_str_equal(key, "env") ||
         !g_ptr_array_find_with_equal_func(table->keys, key, g_str_equal, NULL) ||
         input_error(error, "two columns are headed %s", QUOTED(word_of(key)));
}

static gboolean read_headings(Table *table, GError **error) {
  TableRecord *record = &table->record;
  /* Excel takes a first line such as `sep=;` to name the separator. The headings show it too. */
  if (g_str_has_prefix(record->text->str + strspn(record->text->str, "\""), "sep="))
    return TRUE;
  if (!table_record_is_delimited(record))
    table_record_split(record, ",");
  table->reader.separator = record->separator;
  for (guint column = 0; column < record->cells->len; column++) {
    g_autofree char *heading = copy_cell(record, column), *key = key_of_heading(heading);
    if (column == MAX_ENTRANTS)
      return limit_error(error, "a table has at most %d columns", MAX_ENTRANTS);
    if (!check_key(table, key, error))
      return FALSE;
    g_ptr_array_add(table->keys, g_steal_pointer(&key));
  }
  return TRUE;
}

static gboolean read_row(const Table *table, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint column = 0; column < table->record.cells->len; column++) {
    g_autofree char *value = copy_cell(&table->record, column);
    const char *key = column < table->keys->len ? table->keys->pdata[column] : "";
    if (*value == '\0')
      continue;
    if (*key == '\0')
      return input_error(error, "%s is in column %u, which has no heading", QUOTED(word_of(value)),
                         column + 1);
    g_autofree char *word = g_strconcat(key, "=", value, NULL);
    g_strv_builder_add(builder, word);
  }
  g_auto(GStrv) words = g_strv_builder_end(builder);
  return *words == NULL || table->func(words, table->data, error);
}

gboolean entrant_table_read(TextFile *file, EntrantRowFunc func, gpointer data, GError **error) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
  Table table = {.reader.has_free_text = TRUE, .keys = keys, .func = func, .data = data};
  while (table_reader_next(&table.reader, file, &table.record, error)) {
    if (*error != NULL ||
        !(keys->len == 0 ? read_headings(&table, error) : read_row(&table, error))) {
      g_prefix_error(error, "%s, line %" G_GUINT64_FORMAT ": ", file->name, table.record.line);
      break;
    }
  }
  table_record_clear(&table.record);
  table_reader_clear(&table.reader);
  return *error == NULL;
}
