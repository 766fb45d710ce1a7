#include "io/line-reader.h"

#include <errno.h>
#include <unistd.h>

#include "base/text.h"
#include "io/utf16.h"

#define CHUNK_SIZE 65536
#define UTF8_BOM "\xef\xbb\xbf"
#define UTF8_BOM_LENGTH (sizeof UTF8_BOM - 1)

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
  gboolean started;  /* The first bytes have arrived, and the encoding is known. */
  gboolean ended;
  gboolean is_utf16;
  Utf16Decoder utf16;
};

LineReader *line_reader_new(gsize max_length) {
  LineReader *reader = g_new0(LineReader, 1);
  reader->max_length = max_length;
  reader->buffer = g_string_new(NULL);
  return reader;
}

void line_reader_free(LineReader *reader) {
  g_string_free(reader->buffer, TRUE);
  g_free(reader->chunk);
  g_free(reader);
}

void line_reader_feed(LineReader *reader, const char *bytes, gsize length) {
  if (!reader->started)
    reader->is_utf16 = utf16_detect(&reader->utf16, bytes, length);
  reader->started = TRUE;
  reader->ended = length == 0;

  /* Drop the lines that have been handed out, so that the buffer does not grow for ever. */
  if (reader->start > 0)
    g_string_erase(reader->buffer, 0, (gssize)reader->start);
  reader->n_erased += reader->start;
  reader->scanned -= reader->start;
  reader->start = 0;
  if (reader->is_utf16)
    utf16_decode(&reader->utf16, bytes, length, reader->buffer);
  else
    text_append_length(reader->buffer, bytes, length);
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
  return reader->is_utf16;
}
