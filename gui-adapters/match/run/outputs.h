/* Everything that a match writes while clocks are running.
 *
 * If one of these blocked the main loop, the engines' replies would go unread. So each is written
 * in the background, and when one falls behind, the tournament just starts no new game. */
#pragma once

#include "io/background-writer.h"
#include "match/run/stderr-files.h"
#include "match/store/moves-file.h"
#include "match/store/pgn-file.h"

typedef enum { OUTPUT_PGN, OUTPUT_LOG, OUTPUT_STDOUT, OUTPUT_STDERR, N_OUTPUTS } OutputKind;

typedef struct {
  const Config *config;
  PgnFile *pgn_file;                    /* Borrowed. */
  int log_fd;                           /* -1 without -log. */
  BackgroundWriter *writers[N_OUTPUTS]; /* NULL for a file that was not asked for. */
  StderrFiles stderr_files;
  MovesFile moves_file;
  gint64 start_time; /* On the monotonic clock. */
} Outputs;

/* Opens the files of -log, -moves and stderr=. If this succeeds, outputs_finish must be called. */
gboolean outputs_open(Outputs *outputs, const Config *config, PgnFile *pgn_file, GError **error);

/* These queue text, or drop it if that file was not asked for. */
void outputs_write(Outputs *outputs, OutputKind kind, const GString *text);
void outputs_printf(Outputs *outputs, OutputKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The stream for lines that tell how the match is going: standard output, unless that is kept for
 * results in JSON or CSV. */
OutputKind outputs_console(const Outputs *outputs);

gboolean outputs_are_behind(Outputs *outputs);

/* Whether the PGN file can take no more games, so that playing on is pointless. */
gboolean outputs_pgn_has_failed(Outputs *outputs);

/* Waits until everything is written, and the PGN file is on the disk. Fails if any of the files
 * is incomplete. */
gboolean outputs_finish(Outputs *outputs, GError **error);
