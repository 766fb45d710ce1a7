#include "match/store/gzip-lines.h"

#include <gio/gio.h>
#include <unistd.h>

#include "journal/journal.h"

#define BLOCK_BYTES 16384

typedef struct {
  GConverter *decompressor;
  gboolean is_at_boundary; /* The input so far ends with a whole member. */
  LineReader *reader;
  LineFunc func;
  gpointer data;
} Unpacker;

static void pass_on(const Unpacker *unpacker, const char *text, gsize length) {
  line_reader_feed(unpacker->reader, text, length);
  for (Line line; line_reader_next(unpacker->reader, &line);)
    unpacker->func(&line, unpacker->data);
}

/* Output may lag behind the input, but a member's trailer is consumed only after all of it. */
static gboolean unpack(Unpacker *unpacker, const char *bytes, gsize length, GError **error) {
  for (gsize n_read, n_written; length > 0; bytes += n_read, length -= n_read) {
    char text[BLOCK_BYTES];
    GConverterResult result =
        g_converter_convert(unpacker->decompressor, bytes, length, text, sizeof text,
                            G_CONVERTER_NO_FLAGS, &n_read, &n_written, error);
    if (result == G_CONVERTER_ERROR)
      return FALSE;
    if (n_written > 0)
      pass_on(unpacker, text, n_written);
    unpacker->is_at_boundary = result == G_CONVERTER_FINISHED;
    if (unpacker->is_at_boundary)
      g_converter_reset(unpacker->decompressor);
  }
  return TRUE;
}

gboolean gzip_each_line(TextFile *file, LineFunc func, gpointer data, GError **error) {
  g_autoptr(GZlibDecompressor) decompressor =
      g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  Unpacker unpacker = {G_CONVERTER(decompressor), TRUE, file->reader, func, data};
  char block[BLOCK_BYTES];
  for (gssize length; (length = read(file->fd, block, sizeof block)) != 0;) {
    if (length < 0)
      return file_error("read", file->name, error);
    if (!unpack(&unpacker, block, (gsize)length, NULL))
      return input_error(error, "cannot unpack %s: it is damaged, or not from gzip", file->name);
  }
  if (!unpacker.is_at_boundary)
    return input_error(error, "cannot unpack %s: it is cut short", file->name);
  pass_on(&unpacker, "", 0);
  return TRUE;
}
