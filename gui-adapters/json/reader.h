/* Reads JSON with Jansson, and only text that has one reading. io/json-writer.h writes it. */
#pragma once

#include <jansson.h>

#include "base/word.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Returns the object, which the caller owns, if the text is exactly one JSON object by RFC 8259, in
 * UTF-8. It may hold no NUL, lone surrogate, repeated key or integer outside a gint64, and may be
 * nested at most 2048 deep. Otherwise the error names the first fault and its place. */
json_t *json_read_object(Word text, GError **error);
