/* What the fuzz targets share. Each target is one file that defines LLVMFuzzerTestOneInput. It must
 * accept any bytes without crashing or leaking, and asserts whatever else should always hold. */
#pragma once

#include "io/line-reader.h"
#include "solve/solver.h"

/* Runs the target on one input, and returns 0. Both libFuzzer and replay.c call it. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* Returns a new reader that has been given all the bytes and the end of the stream. */
LineReader *fuzz_lines(const guint8 *data, gsize size);

/* Sets `rules` to a game chosen by the first byte, and returns the other bytes as a string, which
 * the caller frees. */
char *fuzz_rules_and_text(const guint8 *data, gsize size, Rules *rules);

/* Writes the bytes to a temporary file and returns its path. The next call overwrites the file. */
const char *fuzz_file(const guint8 *data, gsize size);
