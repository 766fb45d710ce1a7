/* A person against an engine, in a terminal. */
#pragma once

#include "driver/opponent.h"

typedef struct {
  Opponent *opponent;
  const char *name; /* the engine's */
  guint skill;
  Side person;
} Sitting;

/* Plays until the person quits. FALSE if the engine cannot play, or was failing when they left. */
gboolean game_play(const Sitting *sitting, History *history);
