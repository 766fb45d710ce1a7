/* Reads the import format of PGN a line at a time, and what other managers and editors make of it.
 */
#pragma once

#include "io/line.h"
#include "pgn/record.h"

/* The most that one game's moves may take up. */
#define PGN_LONGEST_GAME LINE_LIMIT

typedef struct {
  Record record;
  guint64 line, offset; /* where it begins */
  gboolean has_tags;
  gboolean whole;    /* its moves end in a result */
  const char *fault; /* what is malformed, or NULL */
} PgnGame;

typedef void (*PgnFunc)(const PgnGame *game, gpointer data);

typedef struct {
  PgnGame game;
  enum { PGN_BETWEEN, PGN_IN_TAGS, PGN_IN_MOVES } place;
  enum { PGN_NOTHING, PGN_NAME, PGN_VALUE, PGN_BRACKET } awaited; /* of an open tag */
  Tag tag; /* that one, or N_TAGS if it is none of ours */
  gboolean in_comment;
  guint64 depth; /* of variations */
  GString *decoded;
  PgnFunc func;
  gpointer data;
} PgnParser;

/* `func` gets each game, and any stretch of other text as a game without tags. */
void pgn_parser_init(PgnParser *parser, PgnFunc func, gpointer data);
void pgn_parser_clear(PgnParser *parser);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PgnParser, pgn_parser_clear)

void pgn_parser_feed(PgnParser *parser, const Line *line);

/* At the end of the input: hands over a last game that was cut short. */
void pgn_parser_finish(PgnParser *parser);
