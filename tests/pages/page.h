/* Reads the examples out of a Markdown page or a man page. tests/README.md describes the kinds of
 * block. Whatever looks like an example but would not be run is an error, so that a typing mistake
 * cannot drop a test. */
#pragma once

#include <glib.h>

typedef enum {
  STEP_SAVE_FILE,
  STEP_RUN_COMMAND,
} StepKind;

/* One thing to do. A transcript becomes a command with input. */
typedef struct {
  StepKind kind;
  guint line; /* where it starts in the page, counted from 1 */

  char *file_name; /* STEP_SAVE_FILE: where to save `text` */
  char *command;   /* STEP_RUN_COMMAND: a command line for bash */
  GString *text;   /* the file's contents, or the command's standard input */
  GString *expected_output;
  int expected_status;
} Step;

/* The steps under one heading. They share a folder and make one test. */
typedef struct {
  char *heading;
  GPtrArray *steps; /* of Step; at least one of them runs a command */
} Section;

/* Returns the page's sections that have examples, as an array of Section that owns them. It is
 * empty if there are none. A `path` that does not end in .md is read as a man page. On failure it
 * returns NULL, and the error's message starts with the path and, where there is one, the line. */
GPtrArray *page_read(const char *path, GError **error);
