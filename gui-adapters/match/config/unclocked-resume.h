/* Bouton 0.1.0 played tc=inf at the default time control, unless there was a limit on nodes or
 * depth. A tournament that it began so must be finished at that time control. */
#pragma once

#include "match/config/plan.h"

/* If the stored games that this run carries on from belong to such a tournament, this gives the
 * entrants that clock, gives the plan that tournament's ID, and prints a note. */
void unclocked_resume_adapt(Plan *plan);
