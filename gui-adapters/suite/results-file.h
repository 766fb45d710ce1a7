/* The file that --out names, which gets one line for each position asked; see record.h. */
#pragma once

#include "suite/score.h"
#include "suite/suite.h"

/* Start from {0}, which is also a file that stores nothing. */
typedef struct {
  const char *path, *agent; /* Borrowed, as is the suite. */
  const Suite *suite;
  int fd;
  guint8 *stored; /* One bit for each position, set if an earlier run stored its result. */
  GString *line;
} ResultsFile;

/* Opens or creates the file, and locks it against other runs. `agent` is as for record_write. A
 * file that is not empty is refused unless `resume` is set. Its results are then added to `score`,
 * and a torn last line is cut off. A file that is refused is left as it was. */
gboolean results_file_open(ResultsFile *file, const char *path, const Suite *suite,
                           const char *agent, gboolean resume, Score *score, GError **error);
void results_file_clear(ResultsFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ResultsFile, results_file_clear)

/* Whether an earlier run stored the result of the position with this number. */
gboolean results_file_has(const ResultsFile *file, guint64 number);

/* Writes the result at once. This may block, so it is not for the main loop. */
gboolean results_file_append(ResultsFile *file, const Question *question, GError **error);
