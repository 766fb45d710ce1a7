#include "driver/program-search.h"

#include <sys/stat.h>

#define MAX_LISTED_NAMES 10000
#define MAX_SCRIPT_BYTES (1 << 20)
#define MAX_EXECUTABLE_BYTES (16 << 20)
#define MAX_WORD_LENGTH 1000

/* Lists of suffixes, each between spaces. */
#define SCRIPTS " .py .sh .bash .js .mjs .cjs .ts .rb .pl .pm .lua .php .R .jl .java .class "
#define SETTINGS " .json .yaml .yml .toml .ini .cfg .conf "
#define BUILT_FILES " .so .jar .wasm .dll .pt .pth .ckpt .safetensors .onnx .gguf .keras .h5 "

/* Where a name was found. The less sure it is to be meant as a path, the less it may stand for. */
typedef enum {
  IN_COMMAND, /* A whole argument, or its value: anything. */
  IN_QUOTES,  /* A file, a module, or a folder by a relative path. */
  IN_SCRIPT,  /* A module, or a file unless that is a command such as `test`. */
  IN_BINARY,  /* A file with a suffix, by a relative path. */
} Context;

typedef struct {
  GPtrArray *parts;
  char *working_folder;
  const char *output;
  ProgramCache *cache;
  gboolean is_sandboxed;
  GHashTable *stems; /* From each folder that was looked in, to the stems of the names in it. */
} Search;

void program_cache_init(ProgramCache *cache) {
  cache->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  cache->hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void program_cache_clear(ProgramCache *cache) {
  g_hash_table_unref(cache->names);
  g_hash_table_unref(cache->hashes);
}

static gboolean has_suffix_in(const char *path, const char *suffixes) {
  const char *suffix = strrchr(path, '.');
  const char *found = suffix != NULL ? strstr(suffixes, suffix) : NULL;
  while (found != NULL && found[strlen(suffix)] != ' ')
    found = strstr(found + 1, suffix);
  return found != NULL;
}

static gboolean is_code_or_model(const char *path) {
  return has_suffix_in(path, SCRIPTS BUILT_FILES);
}

static gboolean is_ignored(const char *name) {
  return name[0] == '.' || g_str_equal(name, "__pycache__") || g_str_has_suffix(name, ".log");
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *sorted_names(const char *folder) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;)
    if (!is_ignored(name))
      g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_names);
  return names;
}

static gint64 microseconds(struct timespec time) {
  return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

gboolean part_file_is_untouched(const PartFile *file) {
  struct stat status;
  return stat(file->path, &status) == 0 && status.st_size == file->size &&
         microseconds(status.st_mtim) == file->modified &&
         microseconds(status.st_ctim) == file->touched;
}

static void list_file(const char *path, GArray *listing) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
    return;
  PartFile file = {g_strdup(path), status.st_size, microseconds(status.st_mtim),
                   microseconds(status.st_ctim)};
  g_array_append_val(listing, file);
}

static void list_folder(const ProgramPart *part, const char *folder, guint *n_names,
                        GArray *listing) {
  g_autoptr(GPtrArray) names = sorted_names(folder);
  for (guint i = 0; i < names->len && (*n_names)++ < MAX_LISTED_NAMES; i++) {
    g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
      list_folder(part, path, n_names, listing);
    else if (is_code_or_model(path) == part->holds_code && g_strcmp0(path, part->output) != 0)
      list_file(path, listing);
  }
}

static void part_file_clear(gpointer file) {
  g_free(((PartFile *)file)->path);
}

GArray *program_part_list(const ProgramPart *part) {
  GArray *listing = g_array_new(FALSE, FALSE, sizeof(PartFile));
  g_array_set_clear_func(listing, part_file_clear);
  if (part->is_folder)
    list_folder(part, part->path, &(guint){0}, listing);
  else
    list_file(part->path, listing);
  return listing;
}

static void part_free(gpointer data) {
  ProgramPart *part = data;
  g_free(part->path);
  g_free(part->name);
  g_free(part->output);
  g_free(part);
}

/* A file in a folder that may be written is kept apart too, so that it outlasts a log there. */
static gboolean is_covered(const Search *search, const char *path, gboolean is_fixed) {
  for (guint i = 0; i < search->parts->len; i++) {
    const ProgramPart *part = search->parts->pdata[i];
    if (g_str_equal(part->path, path) ||
        (is_fixed && part->holds_code && path_holds(part->path, path)))
      return TRUE;
  }
  return FALSE;
}

static void add_part(Search *search, const char *path, const char *name, ProgramPart part) {
  part.path = g_strdup(path);
  part.name = g_strconcat(name, part.holds_code ? "\ncode" : "", NULL);
  part.output = g_strdup(search->output);
  part.is_fixed |= search->is_sandboxed;
  g_ptr_array_add(search->parts, g_memdup2(&part, sizeof part));
}

static void add_folder(Search *search, const char *path, const char *name) {
  add_part(search, path, name,
           (ProgramPart){.is_folder = TRUE, .is_fixed = TRUE, .holds_code = TRUE});
  add_part(search, path, name, (ProgramPart){.is_folder = TRUE});
}

static gboolean may_name_file(const char *word, const struct stat *status, Context context) {
  gboolean is_command = strpbrk(word, "./") == NULL && (status->st_mode & S_IXUSR) != 0;
  return status->st_size > 0 && !g_str_has_suffix(word, ".log") &&
         (context != IN_SCRIPT || !is_command);
}

static gboolean is_system_program(const char *path) {
  g_autofree char *real = sandbox_real_path(path);
  return g_file_test(real, G_FILE_TEST_IS_EXECUTABLE) &&
         (path_holds("/bin", real) ||
          (path_holds("/usr", real) && !path_holds("/usr/local", real)));
}

/* Adds what `word` names in `folder`, if anything. `origin` is the name of the part that holds it.
 */
static void try_path(Search *search, const char *origin, const char *folder, const char *word,
                     Context context) {
  g_autofree char *path = g_canonicalize_filename(word, folder);
  gboolean is_fixed = is_code_or_model(path);
  struct stat status;
  if (search->parts->len + 2 > MAX_PROGRAM_PARTS || stat(path, &status) != 0 ||
      is_covered(search, path, is_fixed) || g_strcmp0(path, search->output) == 0 ||
      (context != IN_COMMAND && !is_fixed && S_ISREG(status.st_mode) && is_system_program(path)))
    return;
  g_autofree char *name = g_strconcat(origin, "\n", word, NULL);
  gboolean may_be_folder = context == IN_COMMAND || (context == IN_QUOTES && word[0] != '/');
  if (S_ISREG(status.st_mode) && may_name_file(word, &status, context))
    add_part(search, path, name, (ProgramPart){.is_fixed = is_fixed});
  else if (S_ISDIR(status.st_mode) && may_be_folder && !path_holds(path, folder) &&
           !path_holds(path, search->working_folder))
    add_folder(search, path, name);
}

/* `import tools.search`, `require("./tools")` and `java Bot` leave out the suffix. */
static void try_module(Search *search, const char *origin, const char *folder, const char *word) {
  static const char *const suffixes[] = {".py", ".js", ".rb", ".lua", ".pm", ".class"};
  g_autofree char *stem = g_strndup(word, strcspn(word, "."));
  g_autofree char *marker = g_build_filename(folder, stem, "__init__.py", NULL);
  if (g_file_test(marker, G_FILE_TEST_EXISTS))
    try_path(search, origin, folder, stem, IN_QUOTES);
  g_autofree char *module = g_strdelimit(g_strdup(word), ".", '/');
  for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
    g_autofree char *file = g_strconcat(module, suffixes[i], NULL);
    try_path(search, origin, folder, file, IN_SCRIPT);
  }
}

static char *stem_of(const char *name) {
  return g_strndup(name, strcspn(name, "./"));
}

/* Whether some name in the folder begins as the word does. That spares most words a system call. */
static gboolean has_stem(Search *search, const char *folder, const char *word) {
  GHashTable *stems = g_hash_table_lookup(search->stems, folder);
  if (stems == NULL) {
    stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(search->stems, g_strdup(folder), stems);
    g_autoptr(GPtrArray) names = sorted_names(folder);
    for (guint i = 0; i < names->len; i++)
      g_hash_table_add(stems, stem_of(names->pdata[i]));
  }
  g_autofree char *stem = stem_of(word);
  return g_hash_table_contains(stems, stem);
}

static gboolean is_hidden_file(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* Tries each tail of a path too, since `$HERE/w.bin` and `f"{here}/w.bin"` name `w.bin`. */
static void try_word(Search *search, const char *origin, const char *folder, const char *word,
                     Context context) {
  if (context != IN_BINARY && (word[0] == '/' || g_str_has_prefix(word, "../")))
    try_path(search, origin, folder, word, context);
  for (const char *tail = word; *tail != '\0'; tail += strcspn(tail, "/")) {
    tail += strspn(tail, "./");
    if (context != IN_BINARY && tail > word && tail[-1] == '.' && is_hidden_file(folder, tail - 1))
      try_path(search, origin, folder, tail - 1, context);
    if ((context == IN_BINARY && strchr(tail, '.') == NULL) || !has_stem(search, folder, tail))
      continue;
    try_path(search, origin, folder, tail, context);
    if (context != IN_BINARY)
      try_module(search, origin, folder, tail);
  }
}

static gboolean is_word_character(char c) {
  return g_ascii_isalnum(c) || (c & 0x80) != 0 || c == '.' || c == '/' || c == '_' || c == '-';
}

static void try_in_both(Search *search, const char *origin, const char *folder, const char *word,
                        Context context) {
  try_word(search, origin, folder, word, context);
  if (!g_str_equal(folder, search->working_folder))
    try_word(search, origin, search->working_folder, word, context);
}

/* Tries a name with spaces, such as "my model.bin", whose last word is from `start` to `end`. */
static void try_phrase(Search *search, const char *origin, const char *folder, const char *text,
                       gsize start, gsize end) {
  gsize first = start;
  while (first > 0 && end - first < MAX_WORD_LENGTH &&
         (text[first - 1] == ' ' || is_word_character(text[first - 1])))
    first--;
  g_autofree char *phrase = g_strndup(text + first, end - first);
  if (first < start)
    try_in_both(search, origin, folder, phrase, IN_QUOTES);
}

/* `text` ends in NUL, and may hold more of them. */
static void try_words(Search *search, const char *origin, const char *folder, const char *text,
                      gsize length, Context context) {
  for (gsize start = 0, end = 0; start < length; start = ++end) {
    while (is_word_character(text[end]))
      end++;
    if (end == start || end - start > MAX_WORD_LENGTH)
      continue;
    g_autofree char *word = g_strndup(text + start, end - start);
    gboolean is_quoted = context == IN_SCRIPT && (text[end] == '"' || text[end] == '\'');
    try_in_both(search, origin, folder, word, is_quoted ? IN_QUOTES : context);
    if (is_quoted)
      try_phrase(search, origin, folder, text, start, end);
  }
}

static void try_argument(Search *search, const char *argument) {
  const char *folder = search->working_folder, *equals = strchr(argument, '=');
  try_path(search, "", folder, argument, IN_COMMAND);
  if (equals != NULL)
    try_path(search, "", folder, equals + 1, IN_COMMAND);
  try_words(search, "", folder, argument, strlen(argument), IN_SCRIPT);
}

/* Returns the words of a binary file that have a dot inside, between spaces. */
static char *find_names_in_binary(const char *text, gsize length) {
  GString *names = g_string_new(NULL);
  for (gsize start = 0, end = 0; start < length; start = ++end) {
    while (is_word_character(text[end]))
      end++;
    if (end - start > 2 && memchr(text + start + 1, '.', end - start - 2) != NULL)
      g_string_append_c(g_string_append_len(names, text + start, (gssize)(end - start)), ' ');
  }
  return g_string_free(names, FALSE);
}

/* Adds what the file names, if it is the executable, a script or a configuration. */
static void follow_file(Search *search, const char *origin, const PartFile *file,
                        gboolean is_executable) {
  g_autofree char *base = g_path_get_basename(file->path), *text = NULL;
  gboolean is_script = has_suffix_in(base, SCRIPTS SETTINGS);
  if ((!is_executable && !is_script && strchr(base, '.') != NULL) ||
      file->size > (is_executable ? MAX_EXECUTABLE_BYTES : MAX_SCRIPT_BYTES))
    return;
  /* A script that is started through a link finds its modules beside the real file. */
  g_autofree char *real = sandbox_real_path(file->path), *folder = g_path_get_dirname(real);
  GHashTable *binaries = search->cache->names;
  gsize length;
  if (!g_hash_table_contains(binaries, real) && g_file_get_contents(real, &text, &length, NULL)) {
    if (is_script || strlen(text) == length)
      try_words(search, origin, folder, text, length, IN_SCRIPT);
    else if (is_executable)
      g_hash_table_insert(binaries, g_strdup(real), find_names_in_binary(text, length));
  }
  const char *names = is_executable ? g_hash_table_lookup(binaries, real) : NULL;
  if (names != NULL)
    try_words(search, origin, folder, names, strlen(names), IN_BINARY);
}

static void follow_part(Search *search, const ProgramPart *part, gboolean is_executable) {
  if (part->is_folder && !part->holds_code)
    return;
  g_autoptr(GArray) listing = program_part_list(part);
  for (guint i = 0; i < MIN(listing->len, MAX_PROGRAM_PARTS); i++)
    follow_file(search, part->name, &g_array_index(listing, PartFile, i), is_executable);
}

static void add_command(Search *search, const Launch *launch) {
  g_autofree char *found = launch->sandbox != NULL
                               ? sandbox_find_program(launch->sandbox, launch->argv[0], NULL)
                               : launch_find_program(launch);
  g_autofree char *executable =
      g_canonicalize_filename(found != NULL ? found : launch->argv[0], search->working_folder);
  add_part(search, executable, "executable", (ProgramPart){.is_fixed = TRUE});
  for (GStrv argument = launch->argv + 1; *argument != NULL; argument++)
    try_argument(search, *argument);
  if (launch->sandbox != NULL && search->parts->len + 2 <= MAX_PROGRAM_PARTS)
    add_folder(search, launch->sandbox->folder, "sandbox");
}

/* Whether the first part is a program of the system's, and the command gives it code to run. */
static gboolean begins_with_interpreter(const GPtrArray *parts) {
  for (guint i = 1; i < parts->len; i++)
    if (((const ProgramPart *)parts->pdata[i])->is_fixed)
      return is_system_program(((const ProgramPart *)parts->pdata[0])->path);
  return FALSE;
}

GPtrArray *program_search(const Launch *launch, const char *output, ProgramCache *cache) {
  GPtrArray *parts = g_ptr_array_new_with_free_func(part_free);
  if (launch_is_socket(launch))
    return parts;
  g_autofree char *folder = sandbox_real_path(launch->folder != NULL ? launch->folder : ".");
  g_autoptr(GHashTable) stems =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
  g_autofree char *real_output = output != NULL ? sandbox_real_path(output) : NULL;
  Search search = {parts, folder, real_output, cache, launch->sandbox != NULL, stems};
  add_command(&search, launch);
  gboolean is_interpreted = begins_with_interpreter(parts);
  if (is_interpreted)
    g_ptr_array_remove_index(parts, 0);
  for (guint i = 0; i < parts->len; i++)
    follow_part(&search, parts->pdata[i], i == 0 && !is_interpreted);
  return parts;
}
