/* `-report`: reads PGN files, and the .pgn files in folders, as a stream. */
#pragma once

#include "match/config/config.h"
#include "match/store/loader.h"

/* Unless `mix` is set, games of two tournaments are an error. */
gboolean report_read_path(const char *path, gboolean mix, Loader *loader, GError **error);

gboolean report_read(const Config *config, Loader *loader, GError **error);
