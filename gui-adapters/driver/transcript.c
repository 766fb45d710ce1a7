#include "driver/transcript.h"

#include "base/text.h"

#define KEPT_BYTES 8192
#define MAX_SHOWN_LENGTH 1000

void transcript_init(Transcript *transcript) {
  *transcript = (Transcript){g_string_new(NULL), g_string_new(NULL)};
}

void transcript_clear(Transcript *transcript) {
  g_string_free(transcript->exchange, TRUE);
  g_string_free(transcript->errors, TRUE);
}

const char *transcript_mark(Stream stream) {
  return stream == STREAM_SENT ? "> " : stream == STREAM_RECEIVED ? "< " : "! ";
}

void transcript_add(Transcript *transcript, Stream stream, const char *line) {
  GString *lines = stream == STREAM_ERRORS ? transcript->errors : transcript->exchange;
  if (lines->len > 2 * KEPT_BYTES)
    g_string_erase(lines, 0, strchr(lines->str + lines->len - KEPT_BYTES, '\n') + 1 - lines->str);
  if (stream != STREAM_ERRORS)
    text_append(lines, transcript_mark(stream));
  text_append_length(lines, line, strnlen(line, MAX_SHOWN_LENGTH + 1));
  g_string_append_c(lines, '\n');
}

void transcript_write_tail(const GString *lines, guint count, const char *indent, GString *out) {
  g_auto(GStrv) each = g_strsplit(lines->str, "\n", -1);
  guint total = MAX(g_strv_length(each), 1) - 1;
  for (guint i = total - MIN(total, count); i < total; i++) {
    g_autofree char *printable = text_printable(word_of(each[i]), MAX_SHOWN_LENGTH);
    g_string_append_printf(out, "%s%s\n", indent, printable);
  }
}
