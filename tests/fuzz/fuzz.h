/* A target takes any bytes, must not crash or leak, and asserts what else it can. */
#pragma once

#include "io/line-reader.h"
#include "solve/solver.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* A reader that holds all of the bytes. */
LineReader *fuzz_lines(const guint8 *data, gsize size);

/* Picks a game by the first byte, and returns the rest as a string. */
char *fuzz_rules_and_text(const guint8 *data, gsize size, Rules *rules);

/* The path of a file that holds the bytes, until the next call. */
const char *fuzz_file(const guint8 *data, gsize size);
