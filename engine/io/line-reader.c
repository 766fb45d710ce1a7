#include "io/line-reader.h"

#include <errno.h>
#include <unistd.h>

#include "base/text.h"

#define CHUNK_SIZE 65536
#define UTF8_BOM "\xef\xbb\xbf"
#define UTF8_BOM_LENGTH (sizeof UTF8_BOM - 1)
#define UTF16_UNIT 2

struct LineReader {
  gsize max_length;
  GString *buffer;
  char *chunk;       /* For read(), once it is needed. It is too large for a small stack. */
  gsize start;       /* Where the next line starts in the buffer. */
  gsize scanned;     /* There is no line ending between `start` and this index. */
  guint64 n_lines;   /* How many lines have been handed out. */
  guint64 n_erased;  /* How many bytes have been removed from the front of the buffer. */
  gboolean skipping; /* We are discarding the rest of a line that was too long. */
  gboolean after_cr; /* The last line ended in CR, so an LF that comes next belongs to it. */
  gboolean ended;
  GIConv utf16; /* NULL unless the stream began with the byte-order mark of UTF-16. */
  /* The bytes that cannot go into the buffer yet: the start of a mark or of a UTF-16 character. It
   * becomes NULL once the stream is known not to be UTF-16. */
  GString *pending;
};

LineReader *line_reader_new(gsize max_length) {
  LineReader *reader = g_new0(LineReader, 1);
  reader->max_length = max_length;
  reader->buffer = g_string_new(NULL);
  reader->pending = g_string_new(NULL);
  return reader;
}

void line_reader_free(LineReader *reader) {
  g_string_free(reader->buffer, TRUE);
  if (reader->pending != NULL)
    g_string_free(reader->pending, TRUE);
  if (reader->utf16 != NULL)
    g_iconv_close(reader->utf16);
  g_free(reader->chunk);
  g_free(reader);
}

/* Moves the whole characters that are pending into the buffer. What is not UTF-16 becomes a byte
 * that is not UTF-8 either, so that only its line is refused. */
static void convert_pending(LineReader *reader) {
  char *in = reader->pending->str;
  gsize in_left = reader->pending->len;
  while (in_left > 0) {
    char converted[1024], *out = converted;
    gsize out_left = sizeof converted;
    int failure = g_iconv(reader->utf16, &in, &in_left, &out, &out_left) == (gsize)-1 ? errno : 0;
    text_append_length(reader->buffer, converted, sizeof converted - out_left);
    if (failure == EINVAL && !reader->ended)
      break;
    if (failure != 0 && failure != E2BIG) {
      g_string_append_c(reader->buffer, '\xff');
      in += MIN(in_left, UTF16_UNIT);
      in_left -= MIN(in_left, UTF16_UNIT);
    }
  }
  g_string_erase(reader->pending, 0, in - reader->pending->str);
}

/* Decides from the first bytes whether the stream is UTF-16, unless it is too soon to tell. */
static void choose_encoding(LineReader *reader) {
  const GString *first = reader->pending;
  if (first->len == 1 && (guchar)first->str[0] >= 0xfe && !reader->ended)
    return;
  if (g_str_has_prefix(first->str, "\xff\xfe") || g_str_has_prefix(first->str, "\xfe\xff")) {
    GIConv converter = g_iconv_open("UTF-8", "UTF-16");
    reader->utf16 = (gintptr)converter != -1 ? converter : NULL;
  }
  if (reader->utf16 == NULL) {
    text_append_length(reader->buffer, first->str, first->len);
    g_string_free(g_steal_pointer(&reader->pending), TRUE);
  }
}

void line_reader_feed(LineReader *reader, const char *bytes, gsize length) {
  reader->ended = length == 0;

  /* Drop the lines that have been handed out, so that the buffer does not grow for ever. */
  if (reader->start > 0)
    g_string_erase(reader->buffer, 0, (gssize)reader->start);
  reader->n_erased += reader->start;
  reader->scanned -= reader->start;
  reader->start = 0;
  text_append_length(reader->pending != NULL ? reader->pending : reader->buffer, bytes, length);
  if (reader->pending != NULL && reader->utf16 == NULL)
    choose_encoding(reader);
  if (reader->utf16 != NULL)
    convert_pending(reader);
}

gssize line_reader_fill(LineReader *reader, int fd) {
  if (reader->chunk == NULL)
    reader->chunk = g_malloc(CHUNK_SIZE);
  gssize length;
  do
    length = read(fd, reader->chunk, CHUNK_SIZE);
  while (length < 0 && errno == EINTR);
  if (length >= 0)
    line_reader_feed(reader, reader->chunk, (gsize)length);
  return length;
}

/* Moves `scanned` to the next line ending, or to the end of the buffer if there is none. */
static void find_line_end(LineReader *reader) {
  const GString *buffer = reader->buffer;
  if (reader->after_cr && reader->start < buffer->len) {
    reader->after_cr = FALSE;
    if (buffer->str[reader->start] == '\n') {
      reader->start++;
      reader->scanned = reader->start;
    }
  }
  gsize end = reader->scanned + strcspn(buffer->str + reader->scanned, "\r\n");
  /* strcspn also stops at a NUL inside the line, so carry on past each one. */
  while (end < buffer->len && buffer->str[end] == '\0')
    end += 1 + strcspn(buffer->str + end + 1, "\r\n");
  reader->scanned = end;
}

/* Returns the text that has been scanned, and moves past it and its line ending, if that has
 * come. */
static Line take_line(LineReader *reader) {
  Line line = {.text = reader->buffer->str + reader->start,
               .length = reader->scanned - reader->start,
               .offset = reader->n_erased + reader->start};
  if (reader->scanned < reader->buffer->len) {
    reader->after_cr = line.text[line.length] == '\r';
    line.text[line.length] = '\0';
    reader->scanned++;
  }
  reader->start = reader->scanned;
  return line;
}

static void drop_prefix(Line *line, gsize length) {
  line->text += length;
  line->length -= length;
}

gboolean line_reader_next(LineReader *reader, Line *line) {
  find_line_end(reader);
  if (reader->skipping) {
    reader->skipping = reader->scanned == reader->buffer->len;
    take_line(reader);
    find_line_end(reader);
  }
  gsize length = reader->scanned - reader->start;
  gboolean complete = reader->scanned < reader->buffer->len || (reader->ended && length > 0);
  if (!complete && length <= reader->max_length)
    return FALSE;

  *line = take_line(reader);
  line->number = ++reader->n_lines;
  line->too_long = length > reader->max_length;
  reader->skipping = !complete;
  /* Any line may start with a byte-order mark, because files may have been joined by cat. */
  if (line->too_long)
    drop_prefix(line, length);
  else if (length >= UTF8_BOM_LENGTH && memcmp(line->text, UTF8_BOM, UTF8_BOM_LENGTH) == 0)
    drop_prefix(line, UTF8_BOM_LENGTH);
  return TRUE;
}

gboolean line_reader_has_ended(const LineReader *reader) {
  return reader->ended;
}

gboolean line_reader_is_utf16(const LineReader *reader) {
  return reader->utf16 != NULL;
}
