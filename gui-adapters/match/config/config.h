/* What the command line asks for. */
#pragma once

#include "match/config/entrant.h"
#include "match/rating/stats.h"
#include "options/options.h"

#define ROUND_LIMIT 1000000000

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV } Format;

/* The strings are borrowed from the command line. */
typedef struct {
  gboolean help, version;
  Options options; /* for the rules */
  Sprt sprt;
  Format format;

  gboolean report, mix, sprt_exit;
  GPtrArray *arguments; /* files to report on, or commands */

  GPtrArray *entrants;
  guint64 rounds, concurrency, seed;
  gboolean gauntlet;
  guint64 n_seeds; /* who play all others in a gauntlet */
  const char *book;
  gboolean shuffle;
  guint64 book_start;
  guint64 shard, n_shards; /* from 1; 0 if the run is not one */
  guint64 n_jobs;          /* the shards to play on Slurm, or 0 */
  const char *folder;      /* of their files */
  const char *sbatch;      /* more flags for that */
  char *shard_file;        /* owned */
  const char *pgn, *log, *feedback, *event;
  guint64 rating_interval, startup_ms;
  gboolean resume, sync, skip_broken;
} Config;

/* Clear the config whatever comes of it. */
gboolean config_parse(Config *config, char **argv, GError **error);
void config_clear(Config *config);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Config, config_clear)

extern const char config_help[];
