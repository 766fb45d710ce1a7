#include "io/utf16.h"

gboolean utf16_detect(Utf16 *decoder, const char *bytes, gsize length) {
  if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
    decoder->big_endian = bytes[0] == '\xfe';
    return TRUE;
  }
  /* Without a mark, every other byte of ASCII text is zero. */
  decoder->big_endian = length > 0 && bytes[0] == '\0';
  for (gsize i = 0; i < MIN(length, 8); i++)
    if ((bytes[i] == '\0') != ((i % 2 == 0) == decoder->big_endian))
      return FALSE;
  return length >= 4;
}

static gunichar held_unit(const Utf16 *decoder, gsize at) {
  const guint8 *pair = decoder->held + at;
  return (gunichar)(decoder->big_endian ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0]);
}

void utf16_decode(Utf16 *decoder, const char *bytes, gsize length, GString *out) {
  for (gsize i = 0; i < length; i++) {
    decoder->held[decoder->n_held++] = (guint8)bytes[i];
    if (decoder->n_held % 2 != 0)
      continue;
    gunichar unit = held_unit(decoder, decoder->n_held - 2);
    if (decoder->n_held == 4) {
      gunichar high = held_unit(decoder, 0);
      if ((unit & 0xfc00) == 0xdc00)
        unit = 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff));
      else
        g_string_append_unichar(out, high);
    } else if ((unit & 0xfc00) == 0xd800) {
      continue;
    }
    g_string_append_unichar(out, unit);
    decoder->n_held = 0;
  }
}
