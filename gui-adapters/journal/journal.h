/* A journal is a file that grows by whole records, such as games or results, and that a later run
 * can resume from.
 *
 * It is locked with flock(2) for as long as it is open, and is read only through the descriptor
 * that holds the lock, because on an SMB mount any other would be refused. A record that cannot be
 * written whole is taken out again, so only a crash can leave the last one torn. To resume, read
 * the lines, cut a torn record off, and end the text so that the next record stands apart.
 *
 * A pipe or a device may stand in for the file. It is only written, and seems empty. */
#pragma once

#include "base/error.h"
#include "io/background-writer.h"
#include "io/text-file.h"

/* Start from {0}, which is a closed journal. */
typedef struct {
  const char *path; /* Borrowed. NULL while the journal is closed. */
  int fd;
  gboolean is_regular;
} Journal;

/* Opens or creates the file, and changes nothing in it. Fails if another run holds the lock. */
gboolean journal_open(Journal *journal, const char *path, GError **error);
void journal_close(Journal *journal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Journal, journal_close)

/* Goes on with the regular file that `fd` is open on, which is about to be renamed to the journal's
 * path. It takes the descriptor over, locks it, and returns the old one for the caller to close
 * after the renaming. */
int journal_switch_to(Journal *journal, int fd);

guint64 journal_size(const Journal *journal);

/* Opens the lines of a regular journal, from the first. Call text_file_clear even if this fails. */
gboolean journal_read_lines(const Journal *journal, TextFile *file, GError **error);

/* Reads exactly `length` bytes. */
gboolean journal_read_at(const Journal *journal, guint64 offset, char *bytes, gsize length,
                         GError **error);

/* Whether the bytes from `offset` on could be what a crash leaves of a record that begins with
 * `prefix`: some or all of that, or the zeros of a power cut. */
gboolean journal_may_hold_record(const Journal *journal, guint64 offset, const char *prefix);

/* Removes everything from `offset` on. */
gboolean journal_cut(Journal *journal, guint64 offset, GError **error);

/* Appends as many newlines as it takes for a file that is not empty to end in `count` of them. */
gboolean journal_end_lines(Journal *journal, guint count, GError **error);

/* Appends a record. This may block, so a main loop uses journal_new_writer instead. */
gboolean journal_append(Journal *journal, const char *text, gsize length, GError **error);

/* Returns a writer that appends records in the background. Finish it before any other change. */
BackgroundWriter *journal_new_writer(const Journal *journal);

/* Replaces stored bytes with as many others, so that a crash meanwhile can lose no record. */
gboolean journal_overwrite(Journal *journal, guint64 offset, const char *bytes, gsize length,
                           GError **error);

/* Waits until everything is on the disk. A network file system may report only now that it is full.
 */
gboolean journal_sync(Journal *journal, GError **error);

/* Sets an error like "cannot VERB PATH: REASON", where errno gives the reason. Returns FALSE. */
gboolean file_error(const char *verb, const char *path, GError **error);
