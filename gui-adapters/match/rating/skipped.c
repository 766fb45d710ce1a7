#include "match/rating/skipped.h"

#include "base/text.h"

#define EMPTY_LIST "-"

/* This is more than a live match gives a name or a reason, so only a file's can be cut. */
#define MAX_TEXT_BYTES 1100

void skipped_init(Skipped *skipped) {
  skipped->names = g_ptr_array_new();
  skipped->reasons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void skipped_clear(Skipped *skipped) {
  g_ptr_array_unref(skipped->names);
  g_hash_table_unref(skipped->reasons);
}

void skipped_reset(Skipped *skipped) {
  g_ptr_array_set_size(skipped->names, 0);
  g_hash_table_remove_all(skipped->reasons);
}

void skipped_add(Skipped *skipped, const char *name, const char *reason) {
  g_autofree char *printable = text_printable(word_of(name), MAX_TEXT_BYTES);
  if (g_hash_table_contains(skipped->reasons, printable))
    return;
  g_ptr_array_add(skipped->names, printable);
  g_hash_table_insert(skipped->reasons, g_steal_pointer(&printable),
                      text_printable(word_of(reason), MAX_TEXT_BYTES));
}

const char *skipped_reason(const Skipped *skipped, const char *name) {
  return g_hash_table_lookup(skipped->reasons, name);
}

void skipped_write_tag(const Skipped *skipped, GString *out) {
  if (skipped->names->len == 0)
    text_append(out, EMPTY_LIST);
  for (guint i = 0; i < skipped->names->len; i++) {
    g_autofree char *name = g_shell_quote(skipped->names->pdata[i]);
    g_autofree char *reason = g_shell_quote(skipped_reason(skipped, skipped->names->pdata[i]));
    g_string_append_printf(out, "%s%s %s", i > 0 ? " " : "", name, reason);
  }
}

void skipped_read_tag(Skipped *skipped, const char *tag) {
  int n_words;
  g_auto(GStrv) words = NULL;
  if (*tag == '\0' || !g_shell_parse_argv(tag, &n_words, &words, NULL))
    return;
  skipped_reset(skipped);
  for (int i = 0; i + 1 < n_words; i += 2)
    skipped_add(skipped, words[i], words[i + 1]);
}
