#include "match/config/comment-style.h"

#include <stdlib.h>

/* What each count is called in a comment. The depth has a place of its own. */
static const char *const labels[N_INFO_COUNTS] = {[INFO_NODES] = "n",
                                                  [INFO_SELDEPTH] = "sd",
                                                  [INFO_NPS] = "nps",
                                                  [INFO_HASHFULL] = "hashfull",
                                                  [INFO_TBHITS] = "tbhits"};

static gboolean *find_extra(CommentStyle *style, Word key) {
  for (InfoCount count = 0; count < N_INFO_COUNTS; count++)
    if (labels[count] != NULL && word_is(key, info_count_names[count]))
      return &style->counts[count];
  return word_is(key, "timeleft") ? &style->time_left : NULL;
}

gboolean comment_style_read_key(CommentStyle *style, Word key, const char *value) {
  gboolean is_true = g_str_equal(value, "true"), is_min = word_is(key, "min");
  gboolean *field = is_min ? &style->is_forbidden : find_extra(style, key);
  if (field == NULL || (!is_true && !g_str_equal(value, "false")))
    return FALSE;
  *field = is_true;
  style->is_wanted |= is_min ? !is_true : is_true;
  return TRUE;
}

static void write_seconds(gint64 microseconds, GString *out) {
  gint64 ms = MAX(microseconds, 0) / 1000;
  g_string_append_printf(out, "%" G_GINT64_FORMAT ".%03ds", ms / 1000, (int)(ms % 1000));
}

void comment_style_write(const CommentStyle *style, const SearchInfo *info, Dialect dialect,
                         gint64 elapsed, const Clock *clock, GString *out) {
  int size = abs(info->score);
  /* UGI counts a mate in plies, as the comment does, but UCI counts the winner's moves. */
  gint64 plies = dialect == DIALECT_UCI ? 2 * (gint64)size - (info->score > 0) : size;
  if (info->unit == SCORE_MATE)
    g_string_append_printf(out, "%cM%" G_GINT64_FORMAT, info->score > 0 ? '+' : '-', plies);
  else if (info->unit == SCORE_CP)
    g_string_append_printf(out, "%c%d.%02d", info->score >= 0 ? '+' : '-', size / 100, size % 100);
  if (info->unit != SCORE_NONE)
    g_string_append_printf(out, "/%" G_GUINT64_FORMAT " ", info->counts[INFO_DEPTH]);
  write_seconds(elapsed, out);
  if (style->time_left) {
    text_append(out, ", tl=");
    write_seconds(clock->left, out);
  }
  for (InfoCount count = 0; count < N_INFO_COUNTS; count++)
    if (style->counts[count])
      g_string_append_printf(out, ", %s=%" G_GUINT64_FORMAT, labels[count], info->counts[count]);
}
