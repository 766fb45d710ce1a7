/* The end of a conversation with an engine, and of its standard error, in bounded memory. */
#pragma once

#include "driver/link.h"

typedef struct {
  GString *exchange, *errors;
} Transcript;

void transcript_init(Transcript *transcript);
void transcript_clear(Transcript *transcript);
void transcript_add(Transcript *transcript, Stream stream, const char *line);

/* Appends the last lines of one of the two, each printable and after `indent`. */
void transcript_write_tail(const GString *lines, guint count, const char *indent, GString *out);

/* "> " for what was sent, "< " for what came back and "! " for standard error. */
const char *transcript_mark(Stream stream);
