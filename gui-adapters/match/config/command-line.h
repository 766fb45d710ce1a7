/* Parses the command line, whose flags follow cutechess-cli and fastchess. GOption cannot read
 * them, because they begin with one dash and take any number of words. This module checks each flag
 * by itself; config.c checks that they make sense together. */
#pragma once

#include "match/config/config.h"

/* The flags that cannot be interpreted until the whole command line has been read. */
typedef struct DeferredFlags {
  GStrvBuilder *each_words;     /* The KEY=VALUE words of -each, which apply to every entrant. */
  GPtrArray *engine_words;      /* For each entrant, a GStrv of its own KEY=VALUE words. */
  GPtrArray *argument_words;    /* Those of `engine_words` that are plain arguments. */
  GPtrArray *engine_flag_words; /* Borrows those of `engine_words` that came from -engine. */
  guint64 games;                /* From -games, or 0. */
  guint64 repeat;               /* How often -repeat asks for each opening to be played, or 0. */
  gboolean concurrency_is_relative; /* It was worked out from this machine's processors. */
} DeferredFlags;

/* Stores the flags in `config`, which must already hold the defaults, and in `deferred`. Whatever
 * is wrong goes into the config's remarks. Call deferred_flags_clear afterwards. */
void command_line_read(char **argv, Config *config, DeferredFlags *deferred);
void deferred_flags_clear(DeferredFlags *deferred);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DeferredFlags, deferred_flags_clear)
