/* The user's flags for sbatch (-sbatch), with those that cannot go to every job set apart. */
#pragma once

#include "base/error.h"

/* It owns its fields. */
typedef struct {
  GPtrArray *common; /* The words that both the job array and the report job get. */
  char *throttle;    /* The "%2" of --array=1-4%2, or "". We choose the indexes ourselves. */
  char *clusters;    /* The value of -M or --clusters, or NULL. */
  gboolean wait;     /* --wait, which only the last job may get. */
} SbatchFlags;

/* Reads `text`, which may be NULL, as a shell would split it and as sbatch would then read it. As
 * in sbatch, the environment gives the defaults. Call sbatch_flags_clear afterwards even if it
 * fails. */
gboolean sbatch_flags_parse(SbatchFlags *flags, const char *text, GError **error);
void sbatch_flags_clear(SbatchFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SbatchFlags, sbatch_flags_clear)
