/* A line-by-line conversation with a running program, for tests in which it matters when the
 * program speaks, or over what kind of descriptor. Any failure aborts the test program.
 *
 * A command is split at spaces and has no quoting. A pattern is a whole line without its newline,
 * in which * stands for any text and ? for any character. */
#pragma once

#include <glib.h>

typedef struct {
  GPid pid;
  int to;   /* what is written here is the program's standard input */
  int from; /* the program's standard output is read here */
} Dialogue;

/* Starts a program on two pipes. Every dialogue must be ended with dialogue_finish. */
Dialogue dialogue_start(const char *command);

/* Starts a program with `theirs` as its standard input and output. `ours` is the other end of that
 * socket or terminal. The dialogue takes over both descriptors. */
Dialogue dialogue_start_on(const char *command, int ours, int theirs);

/* Writes exactly this text; no newline is added. */
void dialogue_send(Dialogue *dialogue, const char *text);

/* Asserts that the next line matches the pattern. */
void dialogue_expect(Dialogue *dialogue, const char *pattern);

/* Like dialogue_expect, but first skips any `info` lines that do not match. */
void dialogue_await(Dialogue *dialogue, const char *pattern);

/* Asserts that the program prints nothing for a fraction of a second. */
void dialogue_expect_silence(Dialogue *dialogue);

/* Closes the program's input and asserts that it exits with status 0. Returns the processor time
 * that it used, in seconds. */
double dialogue_finish(Dialogue *dialogue);
