/* Sets up the sandboxes of the entrants that have sandbox=on. Each is kept from the other entrants
 * and from the match's files. */
#pragma once

#include "match/config/config.h"

/* Gives each such entrant's launch its Sandbox. It must be called before any engine starts. Fails
 * if a sandbox would show what it must not, or if bubblewrap does not work. */
gboolean sandboxes_prepare(const Config *config, GError **error);
