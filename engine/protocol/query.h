/* `query`: questions about the position. */
#pragma once

#include "protocol/session.h"

/* Prints exactly one `response`, after an error too. */
gboolean query_answer(Session *session, const char *text, GError **error);
