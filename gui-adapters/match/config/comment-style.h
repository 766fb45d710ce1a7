/* What the PGN file says after each move, as chosen by fastchess's keys of -pgnout. */
#pragma once

#include "base/text.h"
#include "driver/clock.h"
#include "driver/search-info.h"

/* Start from {0}, which writes no comments. */
typedef struct {
  gboolean is_wanted;    /* Some key, or -moves, asks for comments. */
  gboolean is_forbidden; /* From min=true, which overrides that. */
  gboolean time_left;
  gboolean counts[N_INFO_COUNTS];
} CommentStyle;

static inline gboolean comment_style_is_on(const CommentStyle *style) {
  return style->is_wanted && !style->is_forbidden;
}

/* Returns FALSE unless `key` is one of ours and `value` is true or false. */
gboolean comment_style_read_key(CommentStyle *style, Word key, const char *value);

/* Appends a move's comment without its braces; see pgn/move-comment.h. `clock` is the mover's,
 * after the move, and `elapsed` is in microseconds. */
void comment_style_write(const CommentStyle *style, const SearchInfo *info, Dialect dialect,
                         gint64 elapsed, const Clock *clock, GString *out);
