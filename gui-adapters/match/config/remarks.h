/* What there is to say about a command line. It is collected while the whole line is read, so that
 * one run names everything that the user must change. Nothing is said twice. */
#pragma once

#include "base/error.h"

/* Each array owns its strings. */
typedef struct {
  GPtrArray *refusals; /* Why the command line cannot be run. */
  GPtrArray *ignored;  /* The names of the flags and keys that have no effect here. */
  GPtrArray *notes;    /* Other warnings. */
  BoutonError code;    /* That of the first refusal. */
} Remarks;

void remarks_init(Remarks *remarks);
void remarks_clear(Remarks *remarks);

/* If `*error` is set, this stores it as a refusal and clears it. */
void remarks_take_error(Remarks *remarks, GError **error);

void remarks_ignore(Remarks *remarks, const char *name);
void remarks_note(Remarks *remarks, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails, with a message that lists them all, if there are refusals. */
gboolean remarks_check(const Remarks *remarks, GError **error);

/* Prints the notes on standard error, with a single one for all that is ignored. */
void remarks_print(const Remarks *remarks);
