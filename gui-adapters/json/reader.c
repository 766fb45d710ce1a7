#include "json/reader.h"

#include "base/error.h"

static json_t *refuse(GError **error, gsize byte, const char *fault) {
  (void)input_error(error, "not one JSON object: at byte %" G_GSIZE_FORMAT ", %s", byte, fault);
  return NULL;
}

json_t *json_read_object(Word text, GError **error) {
  if (text.length == 0)
    return refuse(error, 1, "the text ends");
  /* Jansson 2.14 skips a NUL that follows a number or a keyword. */
  const char *nul = memchr(text.text, '\0', text.length);
  if (nul != NULL)
    return refuse(error, (gsize)(nul - text.text) + 1, "there is a NUL");
  json_error_t fault;
  g_autoptr(json_t) value = json_loadb(text.text, text.length, JSON_REJECT_DUPLICATES, &fault);
  if (value == NULL)
    return refuse(error, (gsize)fault.position,
                  json_error_code(&fault) == json_error_null_character ? "a string holds a NUL"
                                                                       : fault.text);
  return json_is_object(value) ? g_steal_pointer(&value) : refuse(error, 1, "an array begins");
}
