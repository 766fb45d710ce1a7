/* Finds the files that a program is made of, without running it:
 *
 *   - the executable, and a sandboxed program's whole folder;
 *   - the files, folders and modules that its arguments name, alone or after `=`;
 *   - those that the executable, or any script or configuration among these, names in its text,
 *     either beside itself or in the working folder.
 *
 * Not all that lies beside a script is part of it: so do the user's notes, other runs' results and
 * other programs. Left out too are empty files, `*.log`, hidden files that nothing
 * names, and any folder that holds the working folder. So are the system's programs that run a
 * script or that a script names: they belong to the host, and differ between the nodes of a
 * cluster. */
#pragma once

#include "driver/process/launch.h"

/* The search goes outwards from the command, and ends with this many. */
#define MAX_PROGRAM_PARTS 256

/* A file, or the files of one kind in a folder: those that are fixed, or the others. */
typedef struct {
  char *path;
  char *name; /* The words that led to it, which stay the same if the program is moved. */
  gboolean is_folder;
  gboolean is_fixed;   /* The program does not write it: it is code or a model, or in a sandbox. */
  gboolean holds_code; /* For a folder: this is the part with the code and models. */
  char *output;        /* A file to leave out of a folder, or NULL. */
} ProgramPart;

/* What has been learned by reading files, so that programs which share one, such as an interpreter,
 * read it once. Each table maps a path to text. Use it only for programs that are read together. */
typedef struct {
  GHashTable *names; /* Those that a binary file may hold, between spaces. */
  GHashTable *hashes;
} ProgramCache;

void program_cache_init(ProgramCache *cache);
void program_cache_clear(ProgramCache *cache);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProgramCache, program_cache_clear)

/* Returns an array that owns its ProgramParts. It is empty for a socket. `output` is NULL, or a
 * file that we write for the program, and so is no part of it. */
GPtrArray *program_search(const Launch *launch, const char *output, ProgramCache *cache);

typedef struct {
  char *path; /* It begins with the part's path. */
  gint64 size;
  gint64 modified; /* In microseconds. */
  gint64 touched;  /* When its status last changed, which nobody can set back. */
} PartFile;

/* Whether the file is still just as it was listed. */
gboolean part_file_is_untouched(const PartFile *file);

/* Returns an array of the PartFiles that the part has now, in a fixed order. In a folder it looks
 * at no more than 10,000 names. */
GArray *program_part_list(const ProgramPart *part);
