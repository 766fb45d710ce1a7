#include "io/utf16.h"

gboolean utf16_detect(Utf16Decoder *decoder, const char *bytes, gsize length) {
  if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
    decoder->big_endian = bytes[0] == '\xfe';
    return TRUE;
  }
  /* Without a mark, every other byte of ASCII text is zero. */
  decoder->big_endian = length > 0 && bytes[0] == '\0';
  for (gsize i = 0; i < MIN(length, 8); i++) {
    gboolean is_high_byte = i % 2 == (decoder->big_endian ? 0 : 1);
    gboolean is_zero = bytes[i] == '\0';
    if (is_zero != is_high_byte)
      return FALSE;
  }
  return length >= 4;
}

static gboolean is_high_surrogate(gunichar unit) {
  return (unit & 0xfc00) == 0xd800;
}

static gboolean is_low_surrogate(gunichar unit) {
  return (unit & 0xfc00) == 0xdc00;
}

/* The 16-bit code unit that starts at index `at` of the bytes that are pending. */
static gunichar pending_unit(const Utf16Decoder *decoder, gsize at) {
  const guint8 *pair = decoder->pending + at;
  return (gunichar)(decoder->big_endian ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0]);
}

void utf16_decode(Utf16Decoder *decoder, const char *bytes, gsize length, GString *out) {
  for (gsize i = 0; i < length; i++) {
    decoder->pending[decoder->n_pending++] = (guint8)bytes[i];
    if (decoder->n_pending % 2 != 0)
      continue;
    gunichar unit = pending_unit(decoder, decoder->n_pending - 2);
    if (decoder->n_pending == 4) {
      gunichar high = pending_unit(decoder, 0);
      if (is_low_surrogate(unit))
        unit = 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff));
      else
        g_string_append_unichar(out, high);
    } else if (is_high_surrogate(unit)) {
      continue; /* Wait for the second half of the pair. */
    }
    g_string_append_unichar(out, unit);
    decoder->n_pending = 0;
  }
}
