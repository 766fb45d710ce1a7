/* Making large inputs, and running a program on an input. */
#pragma once

#include "support/process.h"

/* For max_memory_bytes: about 400 MB, which is less than the largest inputs of the tests. */
#define MEMORY_LIMIT (400000 * (guint64)1024)

/* Returns `count` copies of `item`, with `separator` between them. */
char *repeat(const char *item, const char *separator, guint count);

/* Returns the numbers from 1 to `count`, each after `prefix`, with `separator` between them. */
char *numbered(const char *prefix, const char *separator, guint count);

/* Sends `count` copies of `text` to an interactive process, without holding them all in memory. */
void send_repeated(Process *process, const char *text, guint count);

/* Runs a command on an input that is given as a printf format. The command must exit with status 0
 * and print nothing on standard error. */
Process *run_on_input(const char *command, const char *input, ...) G_GNUC_PRINTF(2, 3);
