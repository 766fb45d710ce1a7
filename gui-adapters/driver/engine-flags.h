/* The flags with which a program that runs one engine, such as bouton-check, chooses its protocol
 * and its sandbox. */
#pragma once

#include "driver/engine.h"

/* The values as they were typed. Start from {0}. */
typedef struct {
  char *proto, *sandbox;
  GStrv binds;
  gboolean legal;
} EngineFlags;

/* The rows for a table of GOptionEntry. */
// clang-format off
#define ENGINE_FLAG_ENTRIES(flags)                                                                 \
  {"proto", 0, 0, G_OPTION_ARG_FILENAME, &(flags).proto,                                           \
   "The protocol: ugi (default), uci or plain", "NAME"},                                           \
  {"legal", 0, 0, G_OPTION_ARG_NONE, &(flags).legal,                                               \
   "Tell it its legal moves, as it knows no rules", NULL},                                         \
  {"sandbox", 0, 0, G_OPTION_ARG_FILENAME, &(flags).sandbox,                                       \
   "Run it in this folder, in a sandbox", "FOLDER"},                                               \
  {"bind", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(flags).binds,                                      \
   "Let the sandbox read this folder too", "FOLDER"}
// clang-format on

void engine_flags_clear(EngineFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EngineFlags, engine_flags_clear)

/* Sets the spec's command, protocol and sandbox. `command` is as for launch_set_words. The error is
 * BOUTON_ERROR_HOST if bubblewrap does not work, and otherwise a mistake in the flags. */
gboolean engine_flags_apply(const EngineFlags *flags, GStrv command, const Rules *rules,
                            EngineSpec *spec, GError **error);

/* Prints an error from reading the flags, and returns the exit status that goes with it. */
int engine_flags_print_error(const GError *error);
