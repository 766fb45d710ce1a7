/* The catalogue of games, as the page's gallery shows it. README.md lists the members. */
#pragma once

#include "web/http.h"

/* Returns {"games": [...]}, with an entry for each game in the catalogue. The caller owns it. */
JsonObject *gallery_json_write(void);
