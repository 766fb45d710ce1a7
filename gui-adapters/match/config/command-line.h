/* Reads the flags of cutechess-cli and fastchess, which GOption cannot: they take one dash, and any
 * number of words. Whether they make sense together is for config.c to say. */
#pragma once

#include "match/config/config.h"

/* What has no meaning until every flag is known. */
typedef struct {
  GStrvBuilder *shared;  /* the words of -each */
  GPtrArray *word_lists; /* of each engine */
  guint64 games;
  gboolean repeat;
} Unsettled;

/* Clear `unsettled` whatever comes of it. */
gboolean command_line_read(char **argv, Config *config, Unsettled *unsettled, GError **error);
void unsettled_clear(Unsettled *unsettled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unsettled, unsettled_clear)
