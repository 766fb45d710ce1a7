/* The one-off commands. Each is a main function, in a file of its name. */
#pragma once

int solve_main(char **argv);
int positions_main(char **argv);
int values_main(char **argv);
int period_main(char **argv);
int quotient_main(char **argv);
