/* The one-off commands. Each is a main function, in a file of its name. */
#pragma once

int solve_main(char **argv);
int positions_main(char **argv);
