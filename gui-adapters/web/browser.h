/* Opens a page in the user's default browser. */
#pragma once

#include <glib.h>

/* Starts the browser at an http address, and does not wait for it. The browser runs in a process
 * session of its own, so neither Ctrl-C nor the closing of our terminal reaches it. Returns FALSE
 * if there is no default browser, or it cannot be started. */
gboolean browser_open(const char *address);
