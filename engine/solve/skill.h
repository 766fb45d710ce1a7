/* Playing below full strength, the way a learner does. */
#pragma once

#include "game/rules.h"

#define SKILL_PERFECT 20

/* Whether a player of this level fails to work the position out, and so moves at random. That is
 * always so at level 0 and never at the top, and likelier the larger the position. */
gboolean skill_plays_randomly(guint level, const Position *position, Random *random);

/* A generator that depends on the seed, the level, the rules and the position alone. */
Random skill_random(guint64 seed, guint level, const Rules *rules, const Position *position);
