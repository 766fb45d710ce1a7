/* Checks a request's body, or a line of a file, before JSON-GLib sees it.
 *
 * JSON-GLib 1.6 accepts much that is not JSON, and misreads some of it: it reads 010 as 8, wraps
 * large integers, ends a string at \u0000, and drops the character after a lone surrogate, even a
 * closing quote. It also recurses without a limit. So it is given only text that has one reading.
 */
#pragma once

#include <glib.h>

/* The most values that the text may hold, at any depth. Nothing that we read needs as many. */
#define JSON_MAX_VALUES 200

/* Succeeds if the text is exactly one JSON object by the grammar of RFC 8259, in UTF-8, within
 * JSON_MAX_VALUES, whose strings hold no NUL or lone surrogate and whose integers fit in a gint64.
 * The text need not end with a NUL. The error names the first fault and its place. */
gboolean json_validate_object(const char *text, gsize length, GError **error);
