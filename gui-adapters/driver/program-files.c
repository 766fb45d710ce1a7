#include "driver/program-files.h"

#include "base/word.h"
#include "driver/process/census.h"

#define MAX_READ_BYTES (64 << 20)
#define KEY_LENGTH 8
#define HASH_LENGTH 16
#define WORD_LENGTH (KEY_LENGTH + 1 + HASH_LENGTH)
G_STATIC_ASSERT((WORD_LENGTH + 1) * MAX_PROGRAM_PARTS <= PROGRAM_DIGEST_MAX_LENGTH);

typedef struct {
  const ProgramPart *part;
  char *key;       /* A hash of the part's name, and a colon. */
  char *contents;  /* A hash of its contents. */
  char *status;    /* A hash of the sizes and times that it had at the start. */
  GArray *listing; /* Its PartFiles, as they were when it last had those contents. */
  gboolean is_dropped;
  gboolean differs;     /* It had other contents in an earlier run. */
  gboolean is_replaced; /* It has other contents now. */
} Entry;

struct ProgramFiles {
  GPtrArray *parts;
  Entry *entries; /* One for each part. */
  GString *digest;
};

static void hash_text(GChecksum *checksum, const char *text) {
  g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* Names are hashed from within the part, so that it may be moved. */
static char *hash_status(const ProgramPart *part, const GArray *listing) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  for (guint i = 0; i < listing->len; i++) {
    const PartFile *file = &g_array_index(listing, PartFile, i);
    g_autofree char *line =
        g_strdup_printf("%s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                        file->path + strlen(part->path), file->size, file->modified);
    hash_text(checksum, line);
  }
  return g_strndup(g_checksum_get_string(checksum), HASH_LENGTH);
}

static char *hash_contents(const ProgramPart *part, const GArray *listing) {
  gint64 total = 0;
  for (guint i = 0; i < listing->len && total <= MAX_READ_BYTES; i++)
    total += MIN(g_array_index(listing, PartFile, i).size, MAX_READ_BYTES + 1);
  if (total > MAX_READ_BYTES)
    return hash_status(part, listing);
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  for (guint i = 0; i < listing->len; i++) {
    const PartFile *file = &g_array_index(listing, PartFile, i);
    g_autofree char *bytes = NULL;
    gsize length;
    /* A program may be executable and not readable. */
    if (!g_file_get_contents(file->path, &bytes, &length, NULL))
      return hash_status(part, listing);
    hash_text(checksum, file->path + strlen(part->path));
    g_checksum_update(checksum, (const guchar *)bytes, (gssize)length);
  }
  return g_strndup(g_checksum_get_string(checksum), HASH_LENGTH);
}

static char *hash_contents_once(const ProgramPart *part, const GArray *listing,
                                ProgramCache *cache) {
  if (part->is_folder)
    return hash_contents(part, listing);
  if (!g_hash_table_contains(cache->hashes, part->path))
    g_hash_table_insert(cache->hashes, g_strdup(part->path), hash_contents(part, listing));
  return g_strdup(g_hash_table_lookup(cache->hashes, part->path));
}

static Entry read_entry(const ProgramPart *part, ProgramCache *cache) {
  GArray *listing = program_part_list(part);
  g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, part->name, -1);
  return (Entry){.part = part,
                 .key = g_strdup_printf("%.*s:", KEY_LENGTH, name),
                 .contents = hash_contents_once(part, listing, cache),
                 .status = hash_status(part, listing),
                 .listing = listing,
                 .is_dropped = listing->len == 0};
}

static void write_digest(ProgramFiles *files) {
  GString *digest = g_string_truncate(files->digest, 0);
  for (guint i = 0; i < files->parts->len; i++) {
    const Entry *entry = &files->entries[i];
    if (!entry->is_dropped)
      g_string_append_printf(digest, "%s%s%s", digest->len > 0 ? " " : "", entry->key,
                             entry->contents);
  }
}

ProgramFiles *program_files_new(const Launch *launch, const char *output, ProgramCache *cache) {
  g_auto(ProgramCache) own_cache;
  program_cache_init(&own_cache);
  if (cache == NULL)
    cache = &own_cache;
  ProgramFiles *files = g_new(ProgramFiles, 1);
  files->parts = program_search(launch, output, cache);
  files->entries = g_new(Entry, files->parts->len);
  for (guint i = 0; i < files->parts->len; i++)
    files->entries[i] = read_entry(files->parts->pdata[i], cache);
  files->digest = g_string_new(NULL);
  write_digest(files);
  return files;
}

void program_files_free(ProgramFiles *files) {
  for (guint i = 0; i < files->parts->len; i++) {
    g_free(files->entries[i].key);
    g_free(files->entries[i].contents);
    g_free(files->entries[i].status);
    g_array_unref(files->entries[i].listing);
  }
  g_free(files->entries);
  g_ptr_array_unref(files->parts);
  g_string_free(files->digest, TRUE);
  g_free(files);
}

const char *program_files_digest(const ProgramFiles *files) {
  return files->digest->str;
}

static gboolean was_written(const Entry *entry) {
  g_autoptr(GArray) listing = program_part_list(entry->part);
  g_autofree char *status = hash_status(entry->part, listing);
  return !g_str_equal(status, entry->status);
}

/* A buffered log may not change until the program's last moment, when nobody is left to see it. */
static gboolean is_being_written(const Entry *entry, const GPtrArray *open_files) {
  g_autofree char *real = sandbox_real_path(entry->part->path);
  for (guint i = 0; i < open_files->len; i++)
    if (path_holds(real, open_files->pdata[i]))
      return TRUE;
  return FALSE;
}

gboolean program_files_drop_written(ProgramFiles *files) {
  g_autoptr(GPtrArray) open_files = NULL;
  gboolean has_found = FALSE;
  for (guint i = 0; i < files->parts->len; i++) {
    Entry *entry = &files->entries[i];
    if (entry->is_dropped || entry->part->is_fixed)
      continue;
    if (open_files == NULL)
      open_files = census_list_written_files();
    entry->is_dropped = was_written(entry) || is_being_written(entry, open_files);
    has_found |= entry->is_dropped;
  }
  if (has_found)
    write_digest(files);
  return has_found;
}

static gboolean was_touched(const Entry *entry, guint *files_left) {
  for (guint i = 0; i<entry->listing->len && * files_left> 0; i++, (*files_left)--)
    if (!part_file_is_untouched(&g_array_index(entry->listing, PartFile, i)))
      return TRUE;
  return FALSE;
}

/* A file may have been copied over itself, or only touched. */
static gboolean still_has_contents(Entry *entry) {
  g_autoptr(GArray) listing = program_part_list(entry->part);
  g_autofree char *contents = hash_contents(entry->part, listing);
  if (!g_str_equal(contents, entry->contents))
    return FALSE;
  g_array_unref(entry->listing);
  entry->listing = g_steal_pointer(&listing);
  return TRUE;
}

const char *program_files_find_replaced(ProgramFiles *files, guint max_files) {
  for (guint i = 0; i < files->parts->len; i++) {
    Entry *entry = &files->entries[i];
    if (entry->is_dropped || entry->is_replaced || !was_touched(entry, &max_files))
      continue;
    if (entry->part->is_fixed) {
      entry->is_replaced = !still_has_contents(entry);
    } else {
      entry->is_dropped = TRUE;
      write_digest(files);
    }
  }
  for (guint i = 0; i < files->parts->len; i++)
    if (files->entries[i].is_replaced)
      return files->entries[i].part->path;
  return NULL;
}

gboolean program_files_outdate(const ProgramFiles *files, const char *digest) {
  for (guint i = 0; i < files->parts->len; i++) {
    const Entry *entry = &files->entries[i];
    const char *word = entry->listing->len > 0 ? strstr(digest, entry->key) : NULL;
    if (word != NULL &&
        (entry->is_dropped || !g_str_has_prefix(word + strlen(entry->key), entry->contents)))
      return TRUE;
  }
  return FALSE;
}

static gboolean all_hold(const GPtrArray *digests, const char *text, gsize length) {
  g_autofree char *needle = g_strndup(text, length);
  for (guint i = 1; i < digests->len; i++)
    if (strstr(digests->pdata[i], needle) == NULL)
      return FALSE;
  return TRUE;
}

gboolean program_digests_agree(const GPtrArray *digests) {
  const char *cursor = digests->pdata[0];
  Word word;
  for (guint i = 0; i < MAX_PROGRAM_PARTS && word_next(&cursor, &word); i++)
    if (all_hold(digests, word.text, KEY_LENGTH + 1) && !all_hold(digests, word.text, word.length))
      return FALSE;
  return TRUE;
}

void program_files_erase_dropped(const ProgramFiles *files, char *text) {
  for (guint i = 0; i < files->parts->len; i++) {
    const Entry *entry = &files->entries[i];
    if (!entry->is_dropped)
      continue;
    g_autofree char *word = g_strconcat(entry->key, entry->contents, NULL);
    for (char *found = text; (found = strstr(found, word)) != NULL;)
      memset(found, ' ', WORD_LENGTH);
  }
}

void program_files_compare(ProgramFiles *files, const char *digest) {
  for (guint i = 0; i < files->parts->len; i++) {
    Entry *entry = &files->entries[i];
    if (entry->is_dropped)
      continue;
    const char *word = strstr(digest, entry->key);
    if (word != NULL) {
      entry->differs |= !g_str_has_prefix(word + strlen(entry->key), entry->contents);
    } else if (!entry->part->is_fixed) {
      entry->is_dropped = TRUE;
      write_digest(files);
    }
  }
}

const char *program_files_find_changed(const ProgramFiles *files) {
  for (guint i = 0; i < files->parts->len; i++)
    if (files->entries[i].differs && !files->entries[i].is_dropped)
      return files->entries[i].part->path;
  return NULL;
}
