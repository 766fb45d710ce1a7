#include "driver/process/failure.h"

void failure_clear(Failure *failure) {
  g_free(failure->text);
  g_free(failure->summary);
  *failure = (Failure){0};
}

void failure_copy(Failure *to, const Failure *from) {
  Failure copy = {from->fault, from->signal, g_strdup(from->text), g_strdup(from->summary)};
  failure_clear(to);
  *to = copy;
}

void failure_set(Failure *failure, Fault fault, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  failure_clear(failure);
  *failure = (Failure){.fault = fault, .text = text, .summary = g_strdup(text)};
}

static void append(char **text, const char *joint, const char *more) {
  g_autofree char *old = *text;
  *text = g_strconcat(old, joint, more, NULL);
}

void failure_add_detail(Failure *failure, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *detail = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  append(&failure->text, "", detail);
}

void failure_add_sequel(Failure *failure, const Failure *sequel) {
  append(&failure->text, ", and ", sequel->text);
  append(&failure->summary, ", and ", sequel->summary);
  failure->signal = sequel->signal;
}
