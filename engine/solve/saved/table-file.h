/* Turns a table into the bytes of a file and back; see engine/docs/table-format.md. The message of
 * each error is a predicate, such as "is damaged", before which callers put the file's name. */
#pragma once

#include "solve/saved/game-key.h"
#include "solve/saved/table.h"

/* Reads a file in steps, so that a large one does not keep the engine from its clock. */
typedef struct TableReader TableReader;

/* Opens the file, which must claim to be the table `id` of this game. Returns NULL if it cannot be
 * used, with `error` set unless there is no such file. A table that needs more than `max_bytes` of
 * memory gives BOUTON_ERROR_LIMIT. */
TableReader *table_reader_open(const char *path, const GameKey *game, TableId id, gsize max_bytes,
                               GError **error);
void table_reader_free(TableReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TableReader, table_reader_free)

/* The reach that the file claims. It is not to be believed before the table has been read. */
guint64 table_reader_reach(const TableReader *reader);

/* Reads some tens of kilobytes, and returns how many bytes. Returns 0 when the reading has ended.
 * Then either `error` is set, or the file has passed every check and `table` is filled in. */
gsize table_reader_step(TableReader *reader, Table *table, GError **error);

/* Writes the whole file. Returns FALSE, with errno set, if a write fails. */
gboolean table_write(int fd, const GameKey *game, const Table *table);
