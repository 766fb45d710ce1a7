#include "driver/diagnosis.h"

#include "driver/process/shortage.h"

/* What the usual runtimes say when an allocation fails. Java says it on standard output. */
#define OUT_OF_MEMORY_PATTERN                                                                      \
  "MemoryError|out ?of ?memory|(insufficient|not enough) (memory|space)|bad_alloc|"                \
  "(cannot|can't|could not|unable to|failed to) (allocate|map|reserve)|memory exhausted|"          \
  "allocation.*failed|start new thread|pthread_create"

/* Enough for a stack trace after the complaint. */
#define LAST_LINES 40

gboolean diagnose_is_at_cap(const Launch *launch, const Transcript *transcript) {
  if (launch->memory_mib == 0)
    return FALSE;
  g_autoptr(GString) words = g_string_new(NULL);
  transcript_write_tail(transcript->errors, LAST_LINES, "", words);
  transcript_write_tail(transcript->exchange, LAST_LINES, "", words);
  return g_regex_match_simple(OUT_OF_MEMORY_PATTERN, words->str, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void quote_bubblewrap(Failure *failure, const Transcript *transcript) {
  g_autoptr(GString) last = g_string_new(NULL);
  transcript_write_tail(transcript->errors, 1, "", last);
  if (g_str_has_prefix(last->str, "bwrap: "))
    failure_add_detail(failure, " (%s)", g_strchomp(last->str));
}

void diagnose_failure(Failure *failure, const Launch *launch, const Transcript *transcript,
                      guint64 oom_kills, gboolean is_starting) {
  if (failure->fault == FAULT_SHORTAGE && launch->sandbox != NULL)
    quote_bubblewrap(failure, transcript);
  gboolean has_exited = failure->fault == FAULT_EXITED;
  if (launch_is_socket(launch) || !(has_exited || (failure->fault == FAULT_TIMEOUT && is_starting)))
    return;
  const char *shortage = shortage_find(oom_kills, failure->signal, launch->memory_mib);
  if (shortage != NULL) {
    failure->fault = FAULT_SHORTAGE;
    failure_add_detail(failure, ", and %s", shortage);
  } else if (has_exited && diagnose_is_at_cap(launch, transcript)) {
    failure_add_detail(failure, "; its cap of memory=%" G_GUINT64_FORMAT " is the likely cause",
                       launch->memory_mib);
  }
}
