#include "match/html/site.h"

#include <sys/resource.h>
#include <time.h>

#define TICK_MS 1000
/* A refresh is followed by a rest of this many times the processor time that it took. */
#define REST_FACTOR 50
#define WRITER_NICENESS 10

gboolean site_init(Site *site, const Config *config, Loader *loader, GError **error) {
  *site = (Site){.writer = {.folder = config->html_folder}};
  if (config->html_folder == NULL)
    return TRUE;
  collector_init(&site->collector, loader, config);
  loader_add_observer(loader, collector_add, &site->collector);
  if (*config->html_folder == '\0')
    return input_error(error, "-html needs the name of a folder");
  /* Whatever would stop the site from being written should show now, not after hours of play. */
  return site_writer_check(&site->writer, error);
}

/* The snapshot is freed here, so that only the main thread ever frees a game that the two share. */
static void finish_refresh(Site *site) {
  g_clear_pointer(&site->thread, g_thread_join);
  g_clear_pointer(&site->snapshot, snapshot_free);
}

static void stop_refreshing(Site *site) {
  g_clear_handle_id(&site->timer, g_source_remove);
  finish_refresh(site);
}

void site_clear(Site *site) {
  if (site->writer.folder == NULL)
    return;
  stop_refreshing(site);
  site_writer_clear(&site->writer);
  collector_clear(&site->collector);
}

static gint64 thread_time(void) {
  struct timespec used = {0};
  (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
}

/* A failure must not stop the match. The next refresh tries again, and site_write reports it. */
static gpointer refresh(gpointer data) {
  Site *site = data;
#ifdef __linux__ /* Elsewhere this would affect the whole process. */
  (void)setpriority(PRIO_PROCESS, 0, MAX(getpriority(PRIO_PROCESS, 0), WRITER_NICENESS));
#endif
  g_autoptr(GError) error = NULL;
  if (site_writer_write(&site->writer, site->snapshot, &error))
    site->n_games_shown = site->snapshot->standings.n_games;
  site->next_time = g_get_monotonic_time() + REST_FACTOR * thread_time();
  site->is_done = TRUE;
  return NULL;
}

static gboolean on_tick(gpointer data) {
  Site *site = data;
  if (site->thread != NULL && !site->is_done)
    return G_SOURCE_CONTINUE;
  finish_refresh(site);
  if (site->collector.loader->standings.n_games == site->n_games_shown ||
      g_get_monotonic_time() < site->next_time)
    return G_SOURCE_CONTINUE;
  site->snapshot = snapshot_take(&site->collector, TRUE);
  site->is_done = FALSE;
  site->thread = g_thread_try_new("site", refresh, site, NULL);
  return G_SOURCE_CONTINUE;
}

gboolean site_start(Site *site, GError **error) {
  if (site->writer.folder == NULL)
    return TRUE;
  g_autoptr(Snapshot) snapshot = snapshot_take(&site->collector, TRUE);
  site->n_games_shown = snapshot->standings.n_games;
  site->timer = g_timeout_add(TICK_MS, on_tick, site);
  return site_writer_write(&site->writer, snapshot, error);
}

gboolean site_write(Site *site, GError **error) {
  if (site->writer.folder == NULL)
    return TRUE;
  stop_refreshing(site);
  g_autoptr(Snapshot) snapshot = snapshot_take(&site->collector, FALSE);
  return site_writer_write(&site->writer, snapshot, error);
}
