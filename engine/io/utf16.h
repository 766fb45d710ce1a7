/* Converts UTF-16 to UTF-8, one chunk at a time. Windows often saves scripts and tables as
 * UTF-16. */
#pragma once

#include <glib.h>

/* Start from {0}. A decoder owns no memory. */
typedef struct {
  gboolean big_endian;
  guint8 pending[4]; /* The bytes of a character that is not complete yet. */
  gsize n_pending;
} Utf16Decoder;

/* Whether a stream that starts with these bytes is UTF-16, with or without a byte-order mark. If it
 * is, this also sets the decoder's byte order. */
gboolean utf16_detect(Utf16Decoder *decoder, const char *bytes, gsize length);

/* Appends the chunk to `out` as UTF-8. A chunk may end in the middle of a character. An unpaired
 * surrogate comes out as invalid UTF-8. */
void utf16_decode(Utf16Decoder *decoder, const char *bytes, gsize length, GString *out);
