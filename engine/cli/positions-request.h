/* The command line of `bouton positions`, and the checks that its flags make sense together. */
#pragma once

#include "options/options.h"
#include "positions/sample.h"

/* Initialize it to {0}, and free it with g_auto. */
typedef struct {
  Options options;
  Shape shape;     /* Its `n_heaps` is the smallest number of heaps. */
  gsize max_heaps; /* The largest number of heaps. */
  Position board;  /* Owns `shape.board` and `shape.games`. */
  GStrv excluded;  /* The paths of the files of --exclude, or NULL. */
  gboolean shuffle;
  gboolean is_sample; /* If this is FALSE, every position is listed, and the rest is unused. */
  guint64 count;
  gboolean has_share;
  guint64 n_won;
  guint64 nodes; /* The work for each candidate, or 0 for the default. */
} PositionsRequest;

void positions_request_clear(PositionsRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PositionsRequest, positions_request_clear)

/* Returns FALSE after printing the help or an error. The program should then exit with `status`. */
gboolean positions_request_parse(PositionsRequest *request, char **argv, int *status);
