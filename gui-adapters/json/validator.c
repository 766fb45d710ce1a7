#include "json/validator.h"

#include "base/error.h"

typedef struct {
  const char *text;
  gsize length, offset;
  guint n_values;
  GError **error;
} Scanner;

static gboolean fail(const Scanner *scanner, const char *fault) {
  return input_error(scanner->error,
                     "the body must be one flat JSON object, but at byte %" G_GSIZE_FORMAT " %s",
                     scanner->offset + 1, fault);
}

/* Returns NUL at the end of the text. No rule accepts a NUL, so the two need not be told apart. */
static char peek(const Scanner *scanner) {
  if (scanner->offset == scanner->length)
    return '\0';
  return scanner->text[scanner->offset];
}

/* Consumes the next character if it is one of these. */
static gboolean accept_any(Scanner *scanner, const char *characters) {
  if (peek(scanner) == '\0' || strchr(characters, peek(scanner)) == NULL)
    return FALSE;
  scanner->offset++;
  return TRUE;
}

/* Consumes the whole word, or nothing. */
static gboolean accept_word(Scanner *scanner, const char *word) {
  gsize length = strlen(word);
  if (scanner->length - scanner->offset < length ||
      memcmp(scanner->text + scanner->offset, word, length) != 0)
    return FALSE;
  scanner->offset += length;
  return TRUE;
}

static void skip_blanks(Scanner *scanner) {
  while (accept_any(scanner, " \t\r\n")) {
  }
}

static gboolean scan_digits(Scanner *scanner) {
  if (!g_ascii_isdigit(peek(scanner)))
    return fail(scanner, "a digit is missing");
  while (g_ascii_isdigit(peek(scanner)))
    scanner->offset++;
  return TRUE;
}

static gboolean scan_number(Scanner *scanner) {
  gsize start = scanner->offset;
  accept_any(scanner, "-");
  if (accept_any(scanner, "0")) {
    if (g_ascii_isdigit(peek(scanner)))
      return fail(scanner, "a number has a leading zero");
  } else if (!scan_digits(scanner)) {
    return FALSE;
  }
  gsize integer_end = scanner->offset;
  if (accept_any(scanner, ".") && !scan_digits(scanner))
    return FALSE;
  if (accept_any(scanner, "eE")) {
    accept_any(scanner, "+-");
    return scan_digits(scanner);
  }
  if (scanner->offset > integer_end)
    return TRUE;
  g_autofree char *integer = g_strndup(scanner->text + start, integer_end - start);
  return g_ascii_string_to_signed(integer, 10, G_MININT64, G_MAXINT64, NULL, NULL) ||
         fail(scanner, "a number is too large");
}

/* Reads the four hexadecimal digits after \u. */
static gboolean scan_code_unit(Scanner *scanner, int *unit) {
  *unit = 0;
  for (int i = 0; i < 4; i++, scanner->offset++) {
    if (!g_ascii_isxdigit(peek(scanner)))
      return fail(scanner, "a hexadecimal digit is missing");
    *unit = *unit * 16 + g_ascii_xdigit_value(peek(scanner));
  }
  return TRUE;
}

static gboolean is_high_surrogate(int unit) {
  return unit >= 0xd800 && unit <= 0xdbff;
}

static gboolean is_low_surrogate(int unit) {
  return unit >= 0xdc00 && unit <= 0xdfff;
}

/* Reads what follows a backslash. */
static gboolean scan_escape(Scanner *scanner) {
  if (!accept_any(scanner, "u"))
    return accept_any(scanner, "\"\\/bfnrt") || fail(scanner, "a string has an unknown escape");
  int unit, next_unit = 0;
  if (!scan_code_unit(scanner, &unit))
    return FALSE;
  if (unit == 0)
    return fail(scanner, "a string holds a NUL");
  if (is_high_surrogate(unit) && accept_word(scanner, "\\u") &&
      !scan_code_unit(scanner, &next_unit))
    return FALSE;
  if (is_low_surrogate(unit) || (is_high_surrogate(unit) && !is_low_surrogate(next_unit)))
    return fail(scanner, "a string holds half of a surrogate pair");
  return TRUE;
}

/* Reads what follows an opening quote. */
static gboolean scan_string(Scanner *scanner) {
  for (char c = peek(scanner); c != '"'; c = peek(scanner)) {
    if ((guchar)c < ' ')
      return fail(scanner, "a string is not closed, or holds a control character");
    scanner->offset++;
    if (c == '\\' && !scan_escape(scanner))
      return FALSE;
  }
  scanner->offset++;
  return TRUE;
}

static gboolean scan_key(Scanner *scanner) {
  skip_blanks(scanner);
  if (!accept_any(scanner, "\""))
    return fail(scanner, "a key in double quotes is missing");
  if (!scan_string(scanner))
    return FALSE;
  skip_blanks(scanner);
  return accept_any(scanner, ":") || fail(scanner, "a colon is missing");
}

static gboolean scan_value(Scanner *scanner);

/* Reads what follows an opening bracket. Each member is counted before it is read, so
 * JSON_MAX_VALUES also limits the depth of the recursion. */
static gboolean scan_members(Scanner *scanner, gboolean is_object) {
  const char *closing = is_object ? "}" : "]";
  skip_blanks(scanner);
  if (accept_any(scanner, closing))
    return TRUE;
  do {
    if (++scanner->n_values > JSON_MAX_VALUES)
      return fail(scanner, "it has more than " G_STRINGIFY(JSON_MAX_VALUES) " values");
    if ((is_object && !scan_key(scanner)) || !scan_value(scanner))
      return FALSE;
    skip_blanks(scanner);
  } while (accept_any(scanner, ","));
  return accept_any(scanner, closing) || fail(scanner, "a comma or a closing bracket is missing");
}

static gboolean scan_value(Scanner *scanner) {
  skip_blanks(scanner);
  char first = peek(scanner);
  if (accept_any(scanner, "{["))
    return scan_members(scanner, first == '{');
  if (accept_any(scanner, "\""))
    return scan_string(scanner);
  if (first == '-' || g_ascii_isdigit(first))
    return scan_number(scanner);
  return accept_word(scanner, "true") || accept_word(scanner, "false") ||
         accept_word(scanner, "null") || fail(scanner, "a value is missing");
}

gboolean json_validate_object(const char *text, gsize length, GError **error) {
  Scanner scanner = {.text = text, .length = length, .error = error};
  const char *invalid;
  if (length > 0 && !g_utf8_validate_len(text, length, &invalid)) {
    scanner.offset = (gsize)(invalid - text);
    return fail(&scanner, "it is not text in UTF-8");
  }
  skip_blanks(&scanner);
  if (!accept_any(&scanner, "{"))
    return fail(&scanner, "an opening brace is missing");
  if (!scan_members(&scanner, TRUE))
    return FALSE;
  skip_blanks(&scanner);
  return scanner.offset == length || fail(&scanner, "more text follows it");
}
