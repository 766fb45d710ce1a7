/* Completes a partly chosen move of Moore's Nim by trial and error. That is cheap when there are
 * few heaps to choose from, and hopeless when there are many; moore-completion.h is for those. */
#pragma once

#include "solve/methods/moore-completion.h"

/* Like moore_can_complete(), where `heap` is the one with unchosen digits. It also draws on
 * partial->trial_nodes, and may wrongly say FALSE once those are used up. */
gboolean moore_try_completions(PartialMove *partial, guint heap, Choices choices);
