#include "driver/diagnosis.h"

#include "driver/process/shortage.h"

/* What the usual runtimes say when an allocation fails. Java says it on standard output. */
#define OUT_OF_MEMORY_PATTERN                                                                      \
  "memory|alloc|failed to map|object heap|initialization of VM|not enough space|"                  \
  "start new thread|pthread_create"

static gboolean mentions_memory(const GString *lines) {
  return g_regex_match_simple(OUT_OF_MEMORY_PATTERN, lines->str, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

gboolean diagnose_cap_from_output(const Launch *launch, const Transcript *transcript) {
  return launch->memory_mib > 0 && mentions_memory(transcript->exchange);
}

static char *blame_memory_cap(const Reply *reply, const Launch *launch,
                              const Transcript *transcript) {
  gboolean is_likely = mentions_memory(transcript->errors) || mentions_memory(transcript->exchange);
  /* An engine that ended by itself, and gave some other reason, is believed. */
  if (!is_likely && transcript->errors->len > 0 && g_str_has_prefix(reply->text, "exited"))
    return NULL;
  return g_strdup_printf("%s; its cap of memory=%" G_GUINT64_FORMAT " %s", reply->text,
                         launch->memory_mib,
                         is_likely ? "is the likely cause" : "may be the cause");
}

static char *quote_bubblewrap(const Reply *reply, const Transcript *transcript) {
  g_autoptr(GString) last = g_string_new(NULL);
  transcript_write_tail(transcript->errors, 1, "", last);
  return g_str_has_prefix(last->str, "bwrap: ")
             ? g_strdup_printf("%s (%s)", reply->text, g_strchomp(last->str))
             : NULL;
}

char *diagnose_failure(Reply *reply, const Launch *launch, const Transcript *transcript,
                       guint64 oom_kills, gboolean is_starting) {
  if (reply->fault == FAULT_HOST && launch->sandbox != NULL)
    return quote_bubblewrap(reply, transcript);
  gboolean has_exited = reply->fault == FAULT_EXITED;
  if (!has_exited && !(reply->fault == FAULT_TIMEOUT && is_starting))
    return NULL;
  const char *shortage = shortage_find(oom_kills, reply->text, transcript->errors->str);
  if (shortage != NULL) {
    reply->fault = FAULT_HOST;
    return g_strdup_printf("%s, and %s", reply->text, shortage);
  }
  if (has_exited && launch->memory_mib > 0 && !g_str_has_prefix(reply->text, "could not start"))
    return blame_memory_cap(reply, launch, transcript);
  return NULL;
}
