/* The comment that fastchess and cutechess write after a move, such as {+0.25/7 0.120s, n=5000}:
 * the engine's score and depth, the time that it took, and perhaps some counts. */
#pragma once

#include "base/text.h"

typedef struct {
  Word score; /* Such as +0.25, or -M12 for a loss in 12 plies. It is empty if there is none. */
  guint64 ms;
  const char *rest; /* What follows the time and the counts. It is "" if nothing does. */
} MoveComment;

/* Returns FALSE unless the text, without braces, begins like a move's comment. The result points
 * into the text. */
gboolean move_comment_parse(const char *text, MoveComment *comment);

/* Appends the score as UGI spells it, such as "cp 25" or "mate -12", if there is one. */
void move_comment_write_score(const MoveComment *comment, GString *out);
