/* `-report`: reads PGN files, and the .pgn files in folders, as a stream. */
#pragma once

#include "match/config.h"
#include "match/ledger.h"

gboolean report_read(const Config *config, Ledger *ledger, GError **error);
