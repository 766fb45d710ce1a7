/* Messages for the user on standard error, in the usual form "program: message". */
#pragma once

#include <glib.h>
#include <stdlib.h>

/* The exit status for a wrong command line. */
#define EXIT_USAGE 2

/* Prints a warning or a remark, after which the program carries on. */
void print_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints why the program failed, and returns EXIT_FAILURE. */
int print_failure(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints what is wrong with the command line and points to --help. Returns EXIT_USAGE. */
int print_usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
