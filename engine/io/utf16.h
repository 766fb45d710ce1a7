/* UTF-16, as Windows saves scripts and tables, turned into UTF-8 a chunk at a time. */
#pragma once

#include <glib.h>

typedef struct {
  gboolean big_endian;
  guint8 held[4]; /* a character cut by the end of a chunk */
  gsize n_held;
} Utf16;

/* Whether a stream that starts with these bytes is UTF-16, with or without a byte-order mark. */
gboolean utf16_detect(Utf16 *decoder, const char *bytes, gsize length);

/* Appends to `out`. A lone surrogate comes out as invalid UTF-8. */
void utf16_decode(Utf16 *decoder, const char *bytes, gsize length, GString *out);
