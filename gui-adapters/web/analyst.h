/* Works out the views that are too hard to prove between two clicks. It does so on a thread of its
 * own, one view at a time, so that the server goes on answering other requests. */
#pragma once

#include "web/view.h"

typedef struct Analyst Analyst;

/* `grader` is the one that makes the quick views, and must outlive the analyst. Each analysis takes
 * it away, leaving an empty one in its place, and then puts it back. That way later quick views
 * find the tables that the analysis has computed. */
Analyst *analyst_new(Grader *grader);
void analyst_free(Analyst *analyst);

/* Takes the game out of `history`, which is left empty, and cancels the tab's earlier analysis.
 * `message` is paused until it can be answered with the view. If too many analyses are waiting, it
 * is answered at once with status 503. */
void analyst_ask(Analyst *analyst, const char *tab_id, History *history,
                 SoupServerMessage *message);

/* Cancels the tab's analysis, if it has one. Its request is answered with {}. */
void analyst_cancel_tab(Analyst *analyst, const char *tab_id);
