#include "journal/distinct-files.h"

#include <sys/stat.h>
#include <unistd.h>

#include "driver/process/sandbox.h"

typedef struct {
  FileUse use;
  const char *what;
} Use;

/* Returns NULL for anything but a regular file. */
static char *identity_of(const struct stat *status) {
  if (!S_ISREG(status->st_mode))
    return NULL;
  return g_strdup_printf("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, (guint64)status->st_dev,
                         (guint64)status->st_ino);
}

static char *identity_of_descriptor(int fd) {
  struct stat status;
  return fstat(fd, &status) == 0 ? identity_of(&status) : NULL;
}

/* A file that does not exist yet is known by the place where it would be made. */
static char *identity_of_path(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? identity_of(&status) : sandbox_real_path(path);
}

static void add_use(DistinctFiles *files, const char *identity, const char *path, Use use) {
  if (identity == NULL || files->error != NULL)
    return;
  const Use *first = g_hash_table_lookup(files->uses, identity);
  if (first == NULL)
    g_hash_table_insert(files->uses, g_strdup(identity), g_memdup2(&use, sizeof use));
  else if (first->use != use.use || use.use == USE_OUTPUT)
    (void)input_error(&files->error, "%s and %s are the same file, %s; give each its own",
                      first->what, use.what, path);
}

void distinct_files_init(DistinctFiles *files) {
  *files = (DistinctFiles){.uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  g_autofree char *out = identity_of_descriptor(STDOUT_FILENO);
  g_autofree char *errors = identity_of_descriptor(STDERR_FILENO);
  add_use(files, out, "", (Use){USE_CONSOLE, "standard output"});
  add_use(files, errors, "", (Use){USE_CONSOLE, "standard error"});
}

void distinct_files_add(DistinctFiles *files, const char *path, FileUse use, const char *what) {
  if (path == NULL)
    return;
  g_autofree char *identity = use == USE_INPUT && g_str_equal(path, "-")
                                  ? identity_of_descriptor(STDIN_FILENO)
                                  : identity_of_path(path);
  add_use(files, identity, path, (Use){use, what});
}

gboolean distinct_files_finish(DistinctFiles *files, GError **error) {
  g_hash_table_unref(files->uses);
  if (files->error == NULL)
    return TRUE;
  g_propagate_error(error, files->error);
  return FALSE;
}
