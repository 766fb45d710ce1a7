/* The HTTP routes: the files of the page, and the JSON routes under /api/. README.md documents what
 * each route takes and gives. */
#pragma once

#include "analysis/grade.h"
#include "options/options.h"
#include "web/analyst.h"
#include "web/opponent-pool.h"

/* What all requests share. main.c creates and frees it. No game is kept from one request to the
 * next: the page sends its whole game each time. */
typedef struct {
  Options options;  /* the rules and skill from the command line, with which a new page starts */
  GArray *engines;  /* of EngineChoice; a request names an engine by its index here */
  const char *file; /* what pgn_json_read_file gave for the file on the command line, or NULL */
  char *launch_id; /* lets a page tell that the server was restarted; unlike the token, no secret */
  OpponentPool *pool;
  Analyst *analyst;
  History history; /* the game of the request being handled */
  Grader grader;   /* its solver keeps its tables between requests under the same rules */
} App;

/* Makes the server answer all our routes. It borrows `app`. */
void routes_add(SoupServer *server, App *app);
