/* The settings of a run of bouton-match, read from its command line and checked. */
#pragma once

#include "match/config/comment-style.h"
#include "match/config/entrant.h"
#include "match/config/remarks.h"
#include "match/rating/stats.h"
#include "options/options.h"
#include "positions/opening.h"

#define MAX_ROUNDS 1000000000

#define JOIN_SHARDS_HINT "join the shards' files with cat, and give that file to -resume"

/* The default `rating_interval`, which lets the length of the tournament choose one. */
#define RATING_INTERVAL_AUTO G_MAXUINT64

/* The exit statuses of -sprt-exit. */
enum { EXIT_SPRT_H1 = 0, EXIT_SPRT_H0 = 3, EXIT_SPRT_UNDECIDED = 4 };

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV } Format;

/* Whose console lines are printed while games are played, for the scripts that read them. */
typedef enum { OUTPUT_STYLE_BOUTON, OUTPUT_STYLE_CUTECHESS, OUTPUT_STYLE_FASTCHESS } OutputStyle;

/* A Config owns its arrays and entrants. Its `const` strings point into the command line, which
 * must outlive it, and a path is NULL if it was not given. */
typedef struct {
  gboolean help, version;
  Remarks remarks; /* For the caller to print. */
  Options options; /* Only the rules are used. */
  Sprt sprt;
  gboolean sprt_exit;   /* The exit status gives the SPRT's decision. */
  GPtrArray *arguments; /* The words that belong to no flag: files to report on, or commands. */

  /* Reporting on stored games. */
  gboolean report;
  gboolean mix; /* Games of different tournaments may be counted together. */

  /* Which games are played. */
  GPtrArray *entrants;       /* Of Entrant, in the order given. */
  GPtrArray *entrant_lists;  /* The paths given to -engines. */
  guint64 rounds;            /* In a round, each pairing plays one opening. */
  guint64 games_per_opening; /* 2 to play it from both sides, or 1. */
  gboolean gauntlet;
  guint64 n_seeds; /* In a gauntlet, only the first `n_seeds` entrants play all the others. */
  guint64 seed;    /* The random seed of the openings. */
  const char *book_path;
  gboolean shuffle_book;
  guint64 book_start;         /* The opening of the first round, counted from 1. */
  gboolean has_opening_shape; /* -openings has some of heaps=, min= and max=, */
  OpeningShape opening_shape; /* which are here, with defaults for the others. */

  /* How they are played. */
  guint64 concurrency;
  guint64 startup_ms;
  gboolean resume;
  GPtrArray *replay_names; /* The entrants whose stored games are played again. */
  GPtrArray *keep_names;   /* Those whose stored games stay, although their files have changed. */
  gboolean sync;           /* `isready` follows every position. */
  gboolean skip_broken;    /* The match goes on without the entrants that fail to start. */
  /* From -use-affinity, or NULL. It holds distinct CPU numbers as guint, and is empty if no list
   * was given, which means every CPU that we may use. */
  GArray *affinity_cpus;

  /* Playing on many machines. A shard is a share of the rounds. */
  guint64 shard, n_shards;  /* From -shard K/N, counted from 1. Both are 0 without that flag. */
  guint64 n_slurm_shards;   /* From -slurm N, or 0. */
  const char *slurm_folder; /* Where the jobs write their files. */
  const char *sbatch_flags;
  char *shard_file; /* In a Slurm job, this owns the string that `pgn_path` points to. */

  /* Output. */
  Format format;
  OutputStyle output_style;
  gboolean report_penta; /* The fastchess style gives the counts of pairs. */
  gboolean debug;        /* Every line to or from an engine is printed. */
  const char *pgn_path, *log_path, *feedback_folder;
  const char *moves_path, *html_folder;
  CommentStyle comment_style;
  const char *event, *site; /* The PGN tags of those names. `event` is NULL unless it was given. */
  guint64 rating_interval;  /* The games between two lines of progress; 0 prints none. */
} Config;

/* Reads and checks the command line. Call config_clear afterwards even if this fails. `error` must
 * not be NULL. */
gboolean config_parse(Config *config, char **argv, GError **error);
void config_clear(Config *config);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Config, config_clear)

/* Finds the index of the entrant with this name. Returns FALSE if there is none. */
gboolean config_find_entrant(const Config *config, const char *name, guint *index);

/* Whether -keep names this entrant. */
gboolean config_keeps(const Config *config, const char *name);

/* The id= of the entrant with this name, or NULL. */
const char *config_entrant_id(const Config *config, const char *name);

/* How to note each move's score and time, or NULL if neither -pgnout nor -moves needs them. */
static inline const CommentStyle *config_move_comments(const Config *config) {
  gboolean is_needed = config->moves_path != NULL || comment_style_is_on(&config->comment_style);
  return is_needed ? &config->comment_style : NULL;
}

/* The text that -help prints. */
extern const char config_help[];
