/* How far a long computation has come, as one live line on standard error if that is a terminal. */
#pragma once

#include "solve/effort.h"

typedef struct {
  gint64 next; /* when to draw again */
  gboolean drawn;
} Meter;

void meter_start(Meter *meter, Effort *effort);

/* Before anything else is printed. */
void meter_erase(Meter *meter);
