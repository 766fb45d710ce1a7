#include "match/rating/skipped.h"

#include "base/text.h"

#define EMPTY_LIST "-"

/* This is more than a live match gives a name or a reason, so only a file's can be cut. */
#define MAX_TEXT_BYTES 1100

void skipped_init(Skipped *skipped) {
  skipped->names = g_ptr_array_new();
  skipped->reasons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  skipped->summaries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
}

void skipped_clear(Skipped *skipped) {
  g_ptr_array_unref(skipped->names);
  g_hash_table_unref(skipped->summaries);
  g_hash_table_unref(skipped->reasons);
}

void skipped_reset(Skipped *skipped) {
  g_ptr_array_set_size(skipped->names, 0);
  g_hash_table_remove_all(skipped->summaries);
  g_hash_table_remove_all(skipped->reasons);
}

void skipped_add(Skipped *skipped, const char *name, const char *reason, const char *summary) {
  g_autofree char *printable = text_printable(word_of(name), MAX_TEXT_BYTES);
  if (g_hash_table_contains(skipped->reasons, printable))
    return;
  g_ptr_array_add(skipped->names, printable);
  g_hash_table_insert(skipped->summaries, printable,
                      text_printable(word_of(summary), MAX_TEXT_BYTES));
  g_hash_table_insert(skipped->reasons, g_steal_pointer(&printable),
                      text_printable(word_of(reason), MAX_TEXT_BYTES));
}

const char *skipped_reason(const Skipped *skipped, const char *name) {
  return g_hash_table_lookup(skipped->reasons, name);
}

const char *skipped_summary(const Skipped *skipped, const char *name) {
  return g_hash_table_lookup(skipped->summaries, name);
}

static void write_list(const GPtrArray *names, GHashTable *reasons, GString *out) {
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *name = g_shell_quote(names->pdata[i]);
    g_autofree char *reason = g_shell_quote(g_hash_table_lookup(reasons, names->pdata[i]));
    g_string_append_printf(out, "%s%s %s", i > 0 ? " " : "", name, reason);
  }
}

void skipped_write_tags(const Skipped *skipped, Record *record) {
  if (skipped->names->len == 0)
    text_append(record->tags[TAG_SKIPPED], EMPTY_LIST);
  write_list(skipped->names, skipped->reasons, record->tags[TAG_SKIPPED]);
  write_list(skipped->names, skipped->summaries, record->tags[TAG_SKIPPED_BRIEFLY]);
}

void skipped_read_tags(Skipped *skipped, const Record *record) {
  int n_words, n_brief = 0;
  g_auto(GStrv) words = NULL, brief = NULL;
  const char *tag = record_tag(record, TAG_SKIPPED);
  if (*tag == '\0' || !g_shell_parse_argv(tag, &n_words, &words, NULL))
    return;
  g_shell_parse_argv(record_tag(record, TAG_SKIPPED_BRIEFLY), &n_brief, &brief, NULL);
  skipped_reset(skipped);
  for (int i = 0; i + 1 < n_words; i += 2)
    skipped_add(skipped, words[i], words[i + 1],
                n_brief == n_words ? brief[i + 1] : "failed the check at the start");
}
