/* The table of checks that bouton-check runs. To add a check, write its function in checks.c and
 * add a row at the end of that file. */
#pragma once

#include "check/tester.h"

typedef enum {
  CHECK_PREREQUISITE, /* It is required, and if it fails all later checks are skipped. */
  CHECK_REQUIRED,     /* bouton-match relies on it, so a failure fails the whole run. */
  CHECK_OPTIONAL,     /* A failure is reported, but does not change the exit status. */
} Importance;

typedef struct {
  const char *name;
  Importance importance;
  /* The tester's engine is newly started and ready for a game. Returns TRUE if the check passes,
   * and FALSE with an error if it fails. FALSE without an error means that the engine does not
   * offer the feature, and the check is reported as skipped. */
  gboolean (*run)(Tester *tester, GError **error);
} Check;

/* The checks in the order in which they run. A row whose name is NULL ends the table. */
extern const Check checks[];

/* The same for a bot that is told its legal moves. */
extern const Check legal_checks[];

/* The same for a bot of the plain protocol. */
extern const Check plain_checks[];
