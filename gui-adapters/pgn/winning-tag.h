/* The Winning tag, which stores what grading proved about a game.
 *
 * A solver keeps its tables, so what it can prove within a budget depends on what it was asked
 * before. A game is therefore graded once, and every later reader takes the grades from this tag.
 *
 * It has a letter for each position of the game, the final one included: w or b for the side that
 * can force a win, or ? if that was not proven. A run of one letter is written with its length, so
 * "3?w2b" is ???wbb. The tag is thus never longer than the moves. */
#pragma once

#include "analysis/grade.h"
#include "pgn/record.h"

/* Both need a grader that has just been run on the record's `history`. */

/* Sets the tag. Nim gets none: it is graded by a formula, and so alike every time. */
void winning_tag_write(Record *record, const History *history, const Grader *grader);

/* Replaces the grader's outcomes with the stored ones. It changes nothing if the tag is absent or
 * malformed, or if it is not of this game: its length differs, or it contradicts the grader. */
void winning_tag_apply(const Record *record, const History *history, Grader *grader);
