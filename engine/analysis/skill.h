/* Play below full strength. Like a learner, a weak player sometimes fails to work a position out
 * and moves at random, and does so more often in large positions than in the last few moves. */
#pragma once

#include "solve/solver.h"

/* Levels run from 0 to this. */
#define SKILL_PERFECT 20

/* Uses `random` to decide whether a player of this level moves at random in this position. That is
 * always so at level 0, and never at SKILL_PERFECT. The position must not be empty. */
gboolean skill_plays_randomly(guint level, const Position *position, Random *random);

/* Whether a player of this level cannot miss the verdict's move, because it wins at once: it is the
 * last move, or in misère play it leaves only the last. */
gboolean skill_sees_win(guint level, const Verdict *verdict);

/* Returns a generator that depends only on the seed, the level, MaxTake, the misère setting and the
 * position. So the same question gets the same move, whatever was asked before it. */
Random skill_random(guint64 seed, guint level, const Rules *rules, const Position *position);
