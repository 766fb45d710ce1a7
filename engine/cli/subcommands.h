/* The subcommands of `bouton`, each in a file of its own name. Each takes the command line without
 * the subcommand's name, and returns the exit status. */
#pragma once

int solve_main(char **argv);
int positions_main(char **argv);
int values_main(char **argv);
int period_main(char **argv);
int quotient_main(char **argv);
int rules_main(char **argv);
int bench_main(char **argv);
