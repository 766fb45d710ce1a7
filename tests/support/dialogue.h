/* A conversation with a running engine, for tests in which the timing matters. */
#pragma once

#include <glib.h>

typedef struct {
  GPid pid;
  int to, from;
} Dialogue;

/* Over pipes, or over one descriptor such as a socket or a terminal. */
Dialogue dialogue_start(const char *command);
Dialogue dialogue_start_on(const char *command, int ours, int theirs);

void dialogue_send(Dialogue *dialogue, const char *text);

/* Asserts that the next line matches a pattern with * in it. */
void dialogue_expect(Dialogue *dialogue, const char *pattern);

/* As dialogue_expect, after any `info` lines. */
void dialogue_await(Dialogue *dialogue, const char *pattern);

/* Asserts that nothing comes for a while. */
void dialogue_expect_silence(Dialogue *dialogue);

/* Closes the input, and returns the processor time that the engine used, in seconds. Asserts that
 * it exits with status 0. */
double dialogue_finish(Dialogue *dialogue);
