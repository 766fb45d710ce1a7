/* The engines that are running. Each tab has its own for each side. Since the page sends the whole
 * game every time, one can be dismissed whenever it is idle, and nothing is lost. */
#pragma once

#include "driver/opponent.h"
#include "web/http.h"

#define SEATS_LIMIT 16

/* An engine named on the command line. */
typedef struct {
  Launch launch;
  Dialect dialect;
  char *name; /* its command, until it has told us */
  gboolean has_skill;
} Offer;

typedef struct Seats Seats;

Seats *seats_new(Supervisor *supervisor);
void seats_free(Seats *seats);

/* Holds the request until the engine has moved or failed. */
void seats_ask(Seats *seats, const char *tab, Offer *offer, const History *history, guint skill,
               SoupServerMessage *message);

/* Cancels the tab's questions, and dismisses its engines too if it is closing. */
void seats_release(Seats *seats, const char *tab, gboolean closing);
