/* Finds exactly which of the infinitely many sums of a tower's layers are lost in misère play. */
#pragma once

#include "solve/misere/tower.h"

/* Returns the id of the set of all sums that the player to move loses, or NO_SET. */
int lost_set_find(Tower *tower);
