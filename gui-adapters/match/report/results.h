/* The standings as text for people, as JSON and as CSV. Each needs them sorted. */
#pragma once

#include "match/config/config.h"
#include "match/rating/standings.h"

void results_write_text(const Standings *standings, const Config *config, GString *out);
void results_write_json(const Standings *standings, const Config *config, GString *out);
void results_write_csv(const Standings *standings, const Config *config, GString *out);

/* The accuracy in per cent, rounded down so that only flawless play shows as 100. */
double results_percent(const Player *player);

/* A player's smallest mistake, with commands that show it again and explain it. */
void results_write_mistake(const Player *player, const Config *config, GString *out);
