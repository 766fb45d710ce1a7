/* Keeps the last few kilobytes of the conversation with an engine, and of its standard error, to
 * show when something goes wrong. */
#pragma once

#include "driver/link.h"

typedef struct {
  GString *exchange; /* Lines sent and received, each after its transcript_mark. */
  GString *errors;   /* Lines of standard error. */
} Transcript;

void transcript_init(Transcript *transcript);
void transcript_clear(Transcript *transcript);

/* Adds a line, cutting it short if it is very long, and dropping old lines to make room. */
void transcript_add(Transcript *transcript, Stream stream, const char *line);

/* Appends the last `count` lines of `lines`, which is a transcript's `exchange` or `errors`. Each
 * is made safe to print, and follows `indent`. */
void transcript_write_tail(const GString *lines, guint count, const char *indent, GString *out);

/* "> " for what was sent, "< " for what came back and "! " for standard error. */
const char *transcript_mark(Stream stream);
