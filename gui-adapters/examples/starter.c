/* A bot that plays any game under legal=on. To make it yours, change choose().
 * Build it with: cc -O2 -o starter starter.c */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* This asks for getline() and random(). */
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MAX_HEAPS 1000000
#define MAX_MOVES 100000

/* Returns the move to play, which must be one of moves[0] to moves[n_moves - 1].
 *
 * `heaps` holds the size of each heap, such as 3, 4 and 5. `moves` holds every legal move, and
 * there is at least one. The move "a2" takes 2 from the first heap, and "c5" takes 5 from the
 * third.
 *
 * To see what your bot is doing, use fprintf(stderr, ...). A plain printf() goes to the referee. */
static const char *choose(const unsigned long long heaps[], int n_heaps, char *moves[],
                          int n_moves) {
  (void)heaps; /* These two lines tell the compiler that we do not use the heaps yet. */
  (void)n_heaps;
  return moves[random() % n_moves];
}

/* The rest talks to the referee, which sends one command on each line. You need not change it. */

/* Returns the next word of the line that strtok() was last given, or NULL after the last word. */
static char *next_word(void) {
  return strtok(NULL, " \n");
}

/* Reads the rest of "position fen 3/4/5 p1", and returns the number of heaps. In a sum of games,
 * "7@2" is a heap of 7 in the second game; strtoull() stops at the @. */
static int read_heaps(unsigned long long heaps[]) {
  next_word(); /* Skip "fen". */
  int count = 0;
  for (char *heap = strtok(next_word(), "/"); heap && count < MAX_HEAPS; heap = strtok(NULL, "/"))
    heaps[count++] = strtoull(heap, NULL, 10);
  return count;
}

/* Reads the rest of "go movetime 100 searchmoves a1 a2 b1", and returns the number of moves. */
static int read_moves(char *moves[]) {
  char *word = next_word();
  while (word != NULL && strcmp(word, "searchmoves") != 0)
    word = next_word();
  int count = 0;
  for (word = next_word(); word != NULL && count < MAX_MOVES; word = next_word())
    moves[count++] = word;
  if (count == 0) {
    (void)fputs("This bot must be told its moves: run it with legal=on or --legal.\n", stderr);
    exit(EXIT_FAILURE);
  }
  return count;
}

int main(void) {
  /* These are static because they are too large for the stack. */
  static unsigned long long heaps[MAX_HEAPS];
  static char *moves[MAX_MOVES];
  int n_heaps = 0;
  srandom((unsigned)time(NULL));

  /* A line can be megabytes long. getline() makes its buffer as large as it needs to be. */
  char *line = NULL;
  size_t size = 0;
  while (getline(&line, &size, stdin) != -1) {
    const char *command = strtok(line, " \n");
    if (command == NULL)
      continue;
    if (strcmp(command, "ugi") == 0) {
      printf("id name C starter\nid author your name\nugiok\n");
    } else if (strcmp(command, "isready") == 0) {
      printf("readyok\n");
    } else if (strcmp(command, "position") == 0) {
      n_heaps = read_heaps(heaps);
    } else if (strcmp(command, "go") == 0) {
      int n_moves = read_moves(moves);
      printf("bestmove %s\n", choose(heaps, n_heaps, moves, n_moves));
    } else if (strcmp(command, "quit") == 0) {
      break;
    }
    /* Without this the answer stays in a buffer, and the referee waits in vain. */
    (void)fflush(stdout);
  }
  free(line);
  return EXIT_SUCCESS;
}
