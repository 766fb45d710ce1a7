#include "pgn/parser.h"

#define LONGEST_COMMENT 1000

void pgn_parser_init(PgnParser *parser, PgnFunc func, gpointer data) {
  *parser = (PgnParser){.decoded = g_string_new(NULL), .func = func, .data = data};
  record_init(&parser->game.record);
}

void pgn_parser_clear(PgnParser *parser) {
  record_clear(&parser->game.record);
  g_string_free(parser->decoded, TRUE);
}

void pgn_parser_finish(PgnParser *parser) {
  if (parser->place != PGN_BETWEEN)
    parser->func(&parser->game, parser->data);
  parser->place = PGN_BETWEEN;
  parser->in_comment = FALSE;
  parser->depth = 0;
}

static void begin_game(PgnParser *parser, const Line *line) {
  pgn_parser_finish(parser);
  record_reset(&parser->game.record);
  parser->game =
      (PgnGame){.record = parser->game.record, .line = line->number, .offset = line->offset};
}

static Tag find_tag(Word name) {
  Tag tag = 0;
  while (tag < N_TAGS &&
         !((name.text[0] | 0x20) == (tag_names[tag][0] | 0x20) && word_is(name, tag_names[tag])))
    tag++;
  return tag;
}

/* Reads up to the closing quote and bracket. Some writers leave quotes inside unescaped. */
static const char *read_value(const char *at, GString *value) {
  for (;;) {
    const char *start = at;
    while (*at != '"' && *at != '\\' && *at != '\0')
      at++;
    if (value != NULL)
      text_add_length(value, start, (gsize)(at - start));
    if (*at == '\0')
      return NULL;
    if (*at == '"' && *text_skip_blanks(at + 1) == ']')
      return text_skip_blanks(at + 1) + 1;
    at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
    if (value != NULL)
      g_string_append_c(value, *at);
    at++;
  }
}

/* These three return where to go on reading. */
static const char *read_tag(PgnParser *parser, const Line *line, const char *at) {
  Word name = {text_skip_blanks(at + 1), 0};
  while (g_ascii_isalnum(name.text[name.length]) || name.text[name.length] == '_')
    name.length++;
  Tag tag = find_tag(name);
  PgnGame *game = &parser->game;
  if (parser->place != PGN_IN_TAGS || (tag < N_TAGS && game->record.tags[tag]->len > 0))
    begin_game(parser, line);
  parser->place = PGN_IN_TAGS;
  game->has_tags = TRUE;

  GString *value = tag < N_TAGS ? game->record.tags[tag] : NULL;
  at = text_skip_blanks(name.text + name.length);
  at = *at == '"' ? read_value(at + 1, value) : NULL;
  if (at != NULL)
    return at;
  if (value != NULL)
    text_empty(value);
  game->fault = "a tag is not like [Name \"value\"]";
  return "";
}

static const char *read_comment(PgnParser *parser, const char *at) {
  gsize length = strcspn(at, "}");
  GString *comment = parser->game.record.comment;
  if (comment->len + length < LONGEST_COMMENT)
    text_add_length(comment, at, length);
  parser->in_comment = at[length] == '\0';
  if (parser->in_comment && comment->len < LONGEST_COMMENT)
    g_string_append_c(comment, ' ');
  return at + length + !parser->in_comment;
}

static gboolean is_result(Word token) {
  return word_is(token, "1-0") || word_is(token, "0-1") || word_is(token, "1/2-1/2") ||
         word_is(token, "*");
}

static const char *read_token(PgnParser *parser, const Line *line, const char *at) {
  Word token = {at, 1};
  while (g_ascii_isalnum(at[token.length]) || at[token.length] == '-' || at[token.length] == '/')
    token.length++;
  if (parser->place == PGN_BETWEEN)
    begin_game(parser, line);
  parser->place = PGN_IN_MOVES;

  GString *moves = parser->game.record.moves;
  if (parser->depth > 0) {
    /* a variation */
  } else if (g_ascii_isalpha(*at) && moves->len + token.length >= PGN_LONGEST_GAME) {
    parser->game.fault = "its moves are longer than " G_STRINGIFY(LINE_LIMIT_MIB) " MiB";
  } else if (g_ascii_isalpha(*at)) {
    g_string_append_c(moves, ' ');
    text_add_length(moves, token.text, token.length);
  } else if ((*at == '*' || token.length >= 3) && is_result(token)) {
    parser->game.whole = TRUE;
    pgn_parser_finish(parser);
  }
  return at + token.length;
}

void pgn_parser_feed(PgnParser *parser, const Line *line) {
  const char *at = line->text;
  if (!line_is_ascii(line)) {
    line_decode(line, text_empty(parser->decoded));
    at = parser->decoded->str;
  }
  if (line->too_long)
    parser->game.fault = "a line is longer than " G_STRINGIFY(LINE_LIMIT_MIB) " MiB";
  /* A comment that was never closed must not swallow the games after it. */
  if (parser->in_comment && g_ascii_strncasecmp(at, "[Event \"", strlen("[Event \"")) == 0)
    parser->in_comment = FALSE;
  if (*at == '%')
    return;
  while (*at != '\0' && (*at != ';' || parser->in_comment)) {
    if (parser->in_comment) {
      at = read_comment(parser, at);
    } else if (*at == '[') {
      at = read_tag(parser, line, at);
    } else if (*at == '{') {
      text_empty(parser->game.record.comment);
      at = read_comment(parser, at + 1);
    } else if (g_ascii_isalnum(*at) || *at == '$' || *at == '*') {
      at = read_token(parser, line, at);
    } else {
      parser->depth += *at == '(';
      parser->depth -= *at == ')' && parser->depth > 0;
      at++;
    }
  }
}
