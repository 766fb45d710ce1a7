/* The static site of the results (-html), and when it is written.
 *
 * While games are played, the main loop only takes a snapshot now and then, as it must not keep the
 * engines' replies waiting. A thread writes the files, and then rests for many times as long. */
#pragma once

#include <stdatomic.h>

#include "match/html/site-writer.h"

typedef struct {
  SiteWriter writer; /* Its folder is NULL if no site is wanted. */
  Collector collector;
  guint timer;         /* A GSource ID, or 0. */
  GThread *thread;     /* While this is set, only the thread may use `writer` and what follows. */
  atomic_bool is_done; /* Set by the thread as it ends. */
  Snapshot *snapshot;
  guint64 n_games_shown;
  gint64 next_time; /* On the monotonic clock. No refresh begins before it. */
} Site;

/* If the config asks for a site, checks that it can be written, and begins to observe the loader's
 * games. Call site_clear afterwards even if this fails. The others do nothing if none is wanted. */
gboolean site_init(Site *site, const Config *config, Loader *loader, GError **error);
void site_clear(Site *site);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Site, site_clear)

/* Writes the site as that of a match in progress, and keeps it fresh while the main loop runs. */
gboolean site_start(Site *site, GError **error);

/* Stops refreshing the site, and writes it with all the games. */
gboolean site_write(Site *site, GError **error);
