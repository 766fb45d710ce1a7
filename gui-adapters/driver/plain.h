/* The plain protocol, for a bot that knows neither UGI nor UCI. For each move it reads a line of
 * heap sizes, such as `3 4 5`, and writes a heap's index from 0 and a take, such as `0 2`. */
#pragma once

#include "game/rules.h"

/* Fails unless every move of this game is an index and a take. */
gboolean plain_check_rules(const Rules *rules, GError **error);

/* Appends the line that asks for a move, without its newline. */
void plain_write_heaps(const Position *position, GString *out);

/* Parses the bot's answer for a position of `n_heaps` heaps, at least one. The move may still be
 * illegal. The error message is a predicate, such as "wrote 'a2', which is not ...". */
gboolean plain_parse_move(const char *line, gsize n_heaps, Move *move, GError **error);
