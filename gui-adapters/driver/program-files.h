/* Notices that the files which a program is made of have changed between two runs, so that the
 * results of two programs are never added up as those of one.
 *
 * The files are those that program-search.h finds, less those that change while the program runs,
 * such as its logs and caches. Code and models always count, as does all of a sandboxed program,
 * which can write to none of it. A file has changed if both runs found it and its contents differ.
 * For a file or folder of over 64 MiB, sizes and times of modification stand for the contents.
 *
 * Store the digest with each result, after a call of program_files_drop_written. To resume, compare
 * with every stored digest, and then ask what has changed. One thread at a time may use this. */
#pragma once

#include "driver/program-search.h"

/* No digest is longer. */
#define PROGRAM_DIGEST_MAX_LENGTH 8192

typedef struct ProgramFiles ProgramFiles;

/* Reads the files, so call it before the program starts. A socket has none. `output` is as for
 * program_search, and `cache` may be NULL. */
ProgramFiles *program_files_new(const Launch *launch, const char *output, ProgramCache *cache);
void program_files_free(ProgramFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramFiles, program_files_free)

/* Returns a word of hexadecimal digits and a colon for each file that counts, with spaces between
 * them. It gives away no name. It is valid until the next call that changes `files`. */
const char *program_files_digest(const ProgramFiles *files);

/* Stops counting the files that were written since program_files_new, or that a process which we
 * started has open for writing. Returns whether it found any. It looks at every file that may be
 * written, so it is too slow for a tight loop. */
gboolean program_files_drop_written(ProgramFiles *files);

/* Looks again at up to `max_files` of the files that were found at the start. Those that the
 * program may write stop counting if they have changed. Returns the path of any other file or
 * folder whose contents have, or NULL. */
const char *program_files_find_replaced(ProgramFiles *files, guint max_files);

/* Whether a stored digest has a file that has other contents now, or has stopped counting. */
gboolean program_files_outdate(const ProgramFiles *files, const char *digest);

/* Whether each file that all of these digests have is the same in all. There is at least one. */
gboolean program_digests_agree(const GPtrArray *digests);

/* Overwrites with spaces the words of the files that no longer count, wherever they occur in
 * `text`. That corrects a stored digest if a file was first written after the last result. */
void program_files_erase_dropped(const ProgramFiles *files, char *text);

/* Compares the files with a digest from an earlier run. Those that it lacks stop counting, if the
 * program may write them. */
void program_files_compare(ProgramFiles *files, const char *digest);

/* Returns the path of a file or folder that counts, and differs from a digest that was compared.
 * Returns NULL if there is none. */
const char *program_files_find_changed(const ProgramFiles *files);
