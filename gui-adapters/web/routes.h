/* The HTTP routes. README.md documents them. */
#pragma once

#include "options/options.h"
#include "solve/grade.h"
#include "web/seats.h"

typedef struct {
  Options options; /* from the command line: how a first game starts */
  GArray *offers;  /* of Offer */
  Seats *seats;
  History history;
  Grader grader;
} Site;

void routes_add(SoupServer *server, Site *site);
