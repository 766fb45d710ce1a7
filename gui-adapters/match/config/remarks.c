#include "match/config/remarks.h"

#include "io/diagnostic.h"

/* This is more than any real command line earns, and bounds the search for duplicates. */
#define MAX_REMARKS 200

void remarks_init(Remarks *remarks) {
  *remarks = (Remarks){.refusals = g_ptr_array_new_null_terminated(0, g_free, TRUE),
                       .ignored = g_ptr_array_new_null_terminated(0, g_free, TRUE),
                       .notes = g_ptr_array_new_with_free_func(g_free)};
}

void remarks_clear(Remarks *remarks) {
  g_ptr_array_unref(remarks->refusals);
  g_ptr_array_unref(remarks->ignored);
  g_ptr_array_unref(remarks->notes);
}

static void add_once(GPtrArray *texts, const char *text) {
  if (texts->len < MAX_REMARKS && !g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
    g_ptr_array_add(texts, g_strdup(text));
}

void remarks_take_error(Remarks *remarks, GError **error) {
  if (*error == NULL)
    return;
  if (remarks->refusals->len == 0)
    remarks->code = (BoutonError)(*error)->code;
  add_once(remarks->refusals, (*error)->message);
  g_clear_error(error);
}

void remarks_ignore(Remarks *remarks, const char *name) {
  add_once(remarks->ignored, name);
}

void remarks_note(Remarks *remarks, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *note = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  add_once(remarks->notes, note);
}

gboolean remarks_check(const Remarks *remarks, GError **error) {
  if (remarks->refusals->len == 0)
    return TRUE;
  g_autofree char *list = g_strjoinv("\n  ", (GStrv)remarks->refusals->pdata);
  const char *heading = remarks->refusals->len > 1 ? "several things must be changed:\n  " : "";
  return bouton_error(error, remarks->code, "%s%s", heading, list);
}

void remarks_print(const Remarks *remarks) {
  if (remarks->ignored->len > 0) {
    g_autofree char *list = g_strjoinv(", ", (GStrv)remarks->ignored->pdata);
    print_note("ignoring what cannot change a result here: %s", list);
  }
  for (guint i = 0; i < remarks->notes->len; i++)
    print_note("%s", (const char *)remarks->notes->pdata[i]);
}
