/* Parses the command line, whose flags follow cutechess-cli and fastchess. GOption cannot read
 * them, because they begin with one dash and take any number of words. This module checks each flag
 * by itself; config.c checks that they make sense together. */
#pragma once

#include "match/config/config.h"

/* The flags that cannot be interpreted until the whole command line has been read. */
typedef struct {
  GStrvBuilder *each_words; /* The KEY=VALUE words of -each, which apply to every entrant. */
  GPtrArray *engine_words;  /* For each entrant, a GStrv of its own KEY=VALUE words. */
  guint64 games;            /* From -games, or 0. */
  gboolean repeat;
} DeferredFlags;

/* Stores the flags in `config`, which must already hold the defaults, and in `deferred`. Call
 * deferred_flags_clear afterwards even if this fails. */
gboolean command_line_read(char **argv, Config *config, DeferredFlags *deferred, GError **error);
void deferred_flags_clear(DeferredFlags *deferred);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DeferredFlags, deferred_flags_clear)
