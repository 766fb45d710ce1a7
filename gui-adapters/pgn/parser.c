#include "pgn/parser.h"

#define LONGEST_COMMENT 1000
#define BAD_TAG "a tag is not like [Name \"value\"]"

void pgn_parser_init(PgnParser *parser, PgnFunc func, gpointer data) {
  *parser = (PgnParser){.decoded = g_string_new(NULL), .func = func, .data = data};
  record_init(&parser->game.record);
}

void pgn_parser_clear(PgnParser *parser) {
  record_clear(&parser->game.record);
  g_string_free(parser->decoded, TRUE);
}

void pgn_parser_finish(PgnParser *parser) {
  if (parser->game.fault == NULL)
    parser->game.fault = parser->awaited != PGN_NOTHING ? BAD_TAG
                         : parser->in_comment           ? "a comment lacks its closing }"
                         : parser->depth > 0            ? "a variation lacks its closing )"
                                                        : NULL;
  if (parser->place != PGN_BETWEEN)
    parser->func(&parser->game, parser->data);
  parser->place = PGN_BETWEEN;
  parser->awaited = PGN_NOTHING;
  parser->in_comment = FALSE;
  parser->depth = 0;
}

static void begin_game(PgnParser *parser, const Line *line) {
  pgn_parser_finish(parser);
  record_reset(&parser->game.record);
  parser->game =
      (PgnGame){.record = parser->game.record, .line = line->number, .offset = line->offset};
  parser->place = PGN_IN_MOVES;
}

static Word name_at(const char *at) {
  Word name = {text_skip_blanks(at), 0};
  while (g_ascii_isalnum(name.text[name.length]) || name.text[name.length] == '_')
    name.length++;
  return name;
}

static Tag find_tag(Word name) {
  Tag tag = 0;
  while (tag < N_TAGS &&
         !((name.text[0] | 0x20) == (tag_names[tag][0] | 0x20) && word_is(name, tag_names[tag])))
    tag++;
  return tag;
}

/* The readers return where to go on. */

static const char *open_tag(PgnParser *parser, const Line *line, const char *at) {
  Tag tag = find_tag(name_at(at + 1));
  if (parser->place != PGN_IN_TAGS || (tag < N_TAGS && parser->game.record.tags[tag]->len > 0))
    begin_game(parser, line);
  parser->place = PGN_IN_TAGS;
  parser->game.has_tags = TRUE;
  parser->awaited = PGN_NAME;
  parser->tag = tag;
  return at + 1;
}

/* Some writers leave quotes inside unescaped, so only one before the bracket or the line's end
 * closes it. NULL if there is none. */
static const char *read_value(const char *at, GString *value) {
  for (;;) {
    const char *start = at;
    while (*at != '"' && *at != '\\' && *at != '\0')
      at++;
    if (value != NULL)
      text_append_length(value, start, (gsize)(at - start));
    if (*at == '\0')
      break;
    const char *next = text_skip_blanks(at + 1);
    if (*at == '"' && (*next == ']' || *next == '\0'))
      return next;
    at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
    if (value != NULL)
      g_string_append_c(value, *at);
    at++;
  }
  if (value != NULL)
    text_clear(value);
  return NULL;
}

/* The parts of a tag may stand on different lines. */
static const char *read_tag_part(PgnParser *parser, const char *at) {
  const char *next = NULL;
  if (parser->awaited == PGN_NAME && g_ascii_isalnum(*at)) {
    Word name = name_at(at);
    parser->tag = parser->tag < N_TAGS ? parser->tag : find_tag(name);
    parser->awaited = PGN_VALUE;
    next = at + name.length;
  } else if (parser->awaited == PGN_VALUE && *at == '"') {
    parser->awaited = PGN_BRACKET;
    next = read_value(
        at + 1, parser->tag < N_TAGS ? text_clear(parser->game.record.tags[parser->tag]) : NULL);
  } else if (parser->awaited == PGN_BRACKET && *at == ']') {
    parser->awaited = PGN_NOTHING;
    next = at + 1;
  }
  if (next != NULL)
    return next;
  parser->awaited = PGN_NOTHING;
  parser->game.fault = BAD_TAG;
  return *at == '[' ? at : "";
}

static const char *read_comment(PgnParser *parser, const char *at) {
  gsize length = strcspn(at, "}");
  GString *comment = parser->game.record.comment;
  if (comment->len + length < LONGEST_COMMENT)
    text_append_length(comment, at, length);
  parser->in_comment = at[length] == '\0';
  if (parser->in_comment && comment->len < LONGEST_COMMENT)
    g_string_append_c(comment, ' ');
  return at + length + !parser->in_comment;
}

static gboolean is_settled_result(Word word) {
  return word_is(word, "1-0") || word_is(word, "0-1") || word_is(word, "1/2-1/2");
}

static void end_game(PgnParser *parser, Word result) {
  const char *tag = record_tag(&parser->game.record, TAG_RESULT);
  if (!word_is(result, tag) && is_settled_result(result) && is_settled_result(word_of(tag)))
    parser->game.fault = "its Result tag and the result after its moves differ";
  parser->game.whole = TRUE;
  pgn_parser_finish(parser);
}

static void add_move(PgnGame *game, Word move) {
  GString *moves = game->record.moves;
  if (moves->len + move.length >= PGN_LONGEST_GAME) {
    game->fault = "its moves are longer than " G_STRINGIFY(LINE_LIMIT_MIB) " MiB";
    return;
  }
  g_string_append_c(moves, ' ');
  text_append_length(moves, move.text, move.length);
}

/* Whatever is not a move's number, a glyph or a result counts as a move, for the rules to
 * input_error.
 */
static const char *read_token(PgnParser *parser, const Line *line, const char *at) {
  Word token = {at, *at == '$' || *at == '*'};
  while (*at != '*' && g_ascii_isdigit(at[token.length]))
    token.length++;
  gsize n_digits = token.length;
  while (g_ascii_isalnum(*at) &&
         (g_ascii_isalnum(at[token.length]) || at[token.length] == '-' || at[token.length] == '/'))
    token.length++;
  if (parser->place == PGN_BETWEEN)
    begin_game(parser, line);
  parser->place = PGN_IN_MOVES;

  if (parser->depth > 0) {
    /* a variation */
  } else if (*at == '*' || (token.length > n_digits && n_digits > 0 && is_settled_result(token))) {
    end_game(parser, token);
  } else if (token.length > n_digits) {
    add_move(&parser->game, token);
  }
  return at + token.length;
}

static const char *read_next(PgnParser *parser, const Line *line, const char *at) {
  if (parser->in_comment)
    return read_comment(parser, at);
  if (g_ascii_isspace(*at) || *at == '\v')
    return at + 1;
  if (*at == ';')
    return "";
  if (*at == '{') {
    text_clear(parser->game.record.comment);
    return read_comment(parser, at + 1);
  }
  if (parser->awaited != PGN_NOTHING)
    return read_tag_part(parser, at);
  if (*at == '[')
    return open_tag(parser, line, at);
  if (g_ascii_isalnum(*at) || *at == '$' || *at == '*')
    return read_token(parser, line, at);
  parser->depth += *at == '(';
  parser->depth -= *at == ')' && parser->depth > 0;
  return at + 1;
}

static gboolean begins_with_tag(const char *text) {
  Word name = name_at(text + (*text == '['));
  return *text == '[' && find_tag(name) < N_TAGS &&
         *text_skip_blanks(name.text + name.length) == '"';
}

void pgn_parser_feed(PgnParser *parser, const Line *line) {
  gboolean is_ascii = line_is_ascii(line);
  if ((line->too_long || !is_ascii) && line_find_problem(line) != NULL) {
    if (parser->place == PGN_BETWEEN)
      begin_game(parser, line);
    parser->game.fault = line_find_problem(line);
    return;
  }
  if (!is_ascii)
    line_decode(line, text_clear(parser->decoded));
  const char *at = is_ascii ? line->text : parser->decoded->str;
  /* A comment that was never closed must not swallow the games after it. */
  if (parser->in_comment && begins_with_tag(text_skip_blanks(at)))
    pgn_parser_finish(parser);
  if (*at == '%')
    return;
  while (*at != '\0')
    at = read_next(parser, line, at);
}
