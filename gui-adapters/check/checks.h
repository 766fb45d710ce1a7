/* What bouton-check tries, in order. */
#pragma once

#include "check/probe.h"

typedef enum {
  NEED_VITAL,    /* required, and nothing after it can be tried without it */
  NEED_REQUIRED, /* bouton-match relies on it */
  NEED_OPTIONAL,
} Need;

typedef struct {
  const char *name;
  Need need;
  /* Begins with a new engine that is ready. FALSE with no error: it does not offer this. */
  gboolean (*run)(Probe *probe, GError **error);
} Check;

/* Ends with a row that has no name. */
extern const Check checks[];
