/* The static site of the results (-html).
 *
 * The site is index.html and a folder of scripts, styles and data. The scripts in page/ draw each
 * of its pages, choosing by what follows "#" in the address, so no file is named after an entrant.
 * A page that is opened from a disk may neither import modules nor fetch data. The modules are
 * therefore joined into one script, and the data is written as scripts too. */
#pragma once

#include "match/config/config.h"
#include "match/html/collector.h"

typedef struct {
  const char *folder; /* Borrowed from the config. It is NULL if no site is wanted. */
  Collector collector;
} Site;

/* If the config asks for a site, checks that it can be written, and begins to observe the loader's
 * games. Call site_clear afterwards even if this fails. */
gboolean site_init(Site *site, const Config *config, Loader *loader, GError **error);
void site_clear(Site *site);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Site, site_clear)

/* Writes the site, if one is wanted, in place of any earlier one. The standings must have been
 * sorted. */
gboolean site_write(const Site *site, GError **error);
