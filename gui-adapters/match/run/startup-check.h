/* Before any game is played, every entrant is started once, so that one which cannot play is
 * reported at once instead of forfeiting all its games. */
#pragma once

#include "match/run/roster.h"

/* Runs the main loop until every entrant has been checked. An entrant that
 * passes gets its `setoption_lines`. One that does not gets a `startup_error` in its faults, which
 * is also printed on standard error.
 *
 * Fails if any entrant did not pass, unless -skip-broken was given and at least two are left. */
gboolean startup_check_run(Roster *roster, GError **error);
