/* The `query` command, which answers questions about the current position. */
#pragma once

#include "protocol/session.h"

/* Prints exactly one `response` to `text`, the words after `query`. It reports errors itself,
 * because the response must follow them, and so always returns TRUE. */
gboolean query_answer(Session *session, const char *text, GError **error);
