#include "web/browser.h"

#include <gio/gdesktopappinfo.h>
#include <unistd.h>

static void start_session(G_GNUC_UNUSED gpointer data) {
  (void)setsid();
}

gboolean browser_open(const char *address) {
  g_autoptr(GAppInfo) browser = g_app_info_get_default_for_uri_scheme("http");
  if (browser == NULL)
    return FALSE;
  GList addresses = {.data = (gpointer)address};
  /* A browser without a command line is started by D-Bus, and so is not our child. */
  if (!G_IS_DESKTOP_APP_INFO(browser) || g_app_info_get_commandline(browser) == NULL)
    return g_app_info_launch_uris(browser, &addresses, NULL, NULL);
  /* The browser outlives us. If it kept our output open, a script reading that would never end. */
  GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
  return g_desktop_app_info_launch_uris_as_manager(G_DESKTOP_APP_INFO(browser), &addresses, NULL,
                                                   flags, start_session, NULL, NULL, NULL, NULL);
}
