/* The catalogue of games, as the page's gallery shows it. README.md lists the members. */
#pragma once

#include "web/http.h"

/* Adds `games`, with an entry for each game in the catalogue, to an open object. */
void gallery_json_add_games(JsonWriter *json);
