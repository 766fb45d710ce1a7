/* Makes sure that standard input, output and error exist before a program does anything else. */
#pragma once

/* Opens /dev/null on each of the descriptors 0 to 2 that is closed. Otherwise the next file or pipe
 * to be opened would get that number, and what we print would go into a PGN file, for example.
 *
 * Every main() calls this first, before anything opens a descriptor or starts a thread. If
 * /dev/null is needed and cannot be opened, the program exits with status 1. */
void standard_streams_ensure_open(void);
