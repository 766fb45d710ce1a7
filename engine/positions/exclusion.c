#include "positions/exclusion.h"

#include "positions/position-file.h"
#include "positions/symmetry.h"

struct Exclusion {
  const Rules *rules;
  GHashTable *hashes;
};

Exclusion *exclusion_new(const Rules *rules) {
  Exclusion *exclusion = g_new(Exclusion, 1);
  *exclusion = (Exclusion){.rules = rules, .hashes = g_hash_table_new(NULL, NULL)};
  return exclusion;
}

void exclusion_free(Exclusion *exclusion) {
  g_hash_table_unref(exclusion->hashes);
  g_free(exclusion);
}

static gpointer hash_game(Exclusion *exclusion, const Position *position) {
  return GSIZE_TO_POINTER(symmetry_hash_game(exclusion->rules, position));
}

gboolean exclusion_add_file(Exclusion *exclusion, const char *path, GError **error) {
  g_auto(PositionFile) file;
  if (!position_file_open(&file, path, error))
    return FALSE;
  g_auto(Position) position = {0};
  while (position_file_next(&file, exclusion->rules, &position, error) == READ_POSITION)
    g_hash_table_add(exclusion->hashes, hash_game(exclusion, &position));
  return *error == NULL;
}

gboolean exclusion_has(Exclusion *exclusion, const Position *position) {
  return g_hash_table_size(exclusion->hashes) > 0 &&
         g_hash_table_contains(exclusion->hashes, hash_game(exclusion, position));
}
