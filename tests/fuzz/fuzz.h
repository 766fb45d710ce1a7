/* What the fuzz targets share. Each target is one file that defines LLVMFuzzerTestOneInput. It must
 * accept any bytes without crashing or leaking, and asserts whatever else should always hold. */
#pragma once

#include "io/line-reader.h"
#include "solve/solver.h"

/* Runs the target on one input, and returns 0. Both libFuzzer and replay.c call it. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* Returns a new reader that has been given all the bytes and the end of the stream. */
LineReader *fuzz_lines(const guint8 *data, gsize size);

#define FUZZ_MISERE "misere "

/* Sets `rules` to the game that the first line names, as in "kayles" or "misere nim+kayles", and
 * returns the rest as a string, which the caller frees. A line that names no game picks one from
 * the catalogue, so that the fuzzer reaches them all. That choice changes when a game is added, so
 * name the game in an input before storing it in the corpus. */
char *fuzz_rules_and_text(const guint8 *data, gsize size, Rules *rules);

/* Writes the bytes to a temporary file and returns its path. The next call overwrites the file. */
const char *fuzz_file(const guint8 *data, gsize size);
