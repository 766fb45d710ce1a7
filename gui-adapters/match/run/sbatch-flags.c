#include "match/run/sbatch-flags.h"

/* The short flags that take no value, so that more flags may follow in the same word. */
#define SHORT_SWITCHES "hHOQsvVW"

/* The long flags that we act on, and the short flag for each. sbatch accepts any abbreviation that
 * fits only one of its flags. */
static const struct {
  const char *name, *shortest;
  char letter;
} long_flags[] = {
    {"--array", "--ar", 'a'}, {"--clusters", "--cluster", 'M'}, {"--job-name", "--j", 'J'},
    {"--quiet", "--qu", 'Q'}, {"--wait", "--wait", 'W'},
};

static gboolean abbreviates(const char *word, const char *name, const char *shortest) {
  return g_str_has_prefix(word, shortest) && strncmp(word, name, strcspn(word, "=")) == 0;
}

/* Acts on a flag, given its short name. Returns whether both jobs are to get it as it stands. */
static gboolean apply_flag(SbatchFlags *flags, char letter, const char *value) {
  if (letter == 'a') {
    g_free(flags->throttle);
    flags->throttle = g_strdup(value + strcspn(value, "%"));
  } else if (letter == 'M') {
    g_free(flags->clusters);
    flags->clusters = g_strdup(value);
  } else if (letter == 'W') {
    flags->wait = TRUE;
  }
  /* --quiet would hide the job's ID from us. */
  return strchr("aQW", letter) == NULL;
}

/* Reads a flag that takes a value, which is `attached` to it or, if that is NULL, is the next word.
 * `flag` is what to pass on, with any attached value. Returns how many words were used, or 0 if the
 * value is missing. */
static guint read_with_value(SbatchFlags *flags, char letter, const char *flag,
                             const char *attached, const char *next) {
  if (attached == NULL && next == NULL)
    return 0;
  if (apply_flag(flags, letter, attached != NULL ? attached : next)) {
    g_ptr_array_add(flags->common, g_strdup(flag));
    if (attached == NULL)
      g_ptr_array_add(flags->common, g_strdup(next));
  }
  return attached != NULL ? 1 : 2;
}

/* Reads a word such as -H, -Mwest or -Ha1-4%2. Returns what read_with_value does. */
static guint read_short_flags(SbatchFlags *flags, char **words) {
  const char *at = words[0] + 1;
  for (; *at != '\0' && strchr(SHORT_SWITCHES, *at) != NULL; at++)
    if (apply_flag(flags, *at, ""))
      g_ptr_array_add(flags->common, g_strdup_printf("-%c", *at));
  if (*at == '\0')
    return 1;
  g_autofree char *flag = g_strconcat("-", at, NULL);
  /* The value of -k is optional, so it is never the next word. */
  gboolean is_attached = at[1] != '\0' || *at == 'k';
  return read_with_value(flags, *at, flag, is_attached ? at + 1 : NULL, words[1]);
}

/* Reads any other word. Returns what read_with_value does. */
static guint read_long_flag(SbatchFlags *flags, char **words) {
  const char *equals = strchr(words[0], '='), *attached = equals != NULL ? equals + 1 : NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(long_flags); i++) {
    char letter = long_flags[i].letter;
    if (abbreviates(words[0], long_flags[i].name, long_flags[i].shortest))
      return read_with_value(flags, letter, words[0],
                             strchr(SHORT_SWITCHES, letter) != NULL ? "" : attached, words[1]);
  }
  g_ptr_array_add(flags->common, g_strdup(words[0]));
  /* A comment is free text, and may look like a flag. */
  if (!g_str_equal(words[0], "--comment") || words[1] == NULL)
    return 1;
  g_ptr_array_add(flags->common, g_strdup(words[1]));
  return 2;
}

gboolean sbatch_flags_parse(SbatchFlags *flags, const char *text, GError **error) {
  *flags = (SbatchFlags){.common = g_ptr_array_new_with_free_func(g_free),
                         .clusters = g_strdup(g_getenv("SBATCH_CLUSTERS")),
                         .wait = g_getenv("SBATCH_WAIT") != NULL};
  if (flags->clusters == NULL)
    flags->clusters = g_strdup(g_getenv("SLURM_CLUSTERS"));
  const char *array = g_getenv("SBATCH_ARRAY_INX");
  apply_flag(flags, 'a', array != NULL ? array : "");
  if (text == NULL)
    return TRUE;
  g_auto(GStrv) words = NULL;
  if (!g_shell_parse_argv(text, NULL, &words, NULL))
    return input_error(error, "the value of -sbatch is empty or has an unclosed quote");
  for (char **word = words; *word != NULL;) {
    if (abbreviates(*word, "--wrap", "--wr"))
      return input_error(error, "-sbatch cannot take --wrap, which would replace the match");
    gboolean is_short = (*word)[0] == '-' && g_ascii_isalpha((*word)[1]);
    guint n_used = is_short ? read_short_flags(flags, word) : read_long_flag(flags, word);
    if (n_used == 0)
      return input_error(error, "in -sbatch, %s needs a value", *word);
    word += n_used;
  }
  return TRUE;
}

void sbatch_flags_clear(SbatchFlags *flags) {
  g_ptr_array_unref(flags->common);
  g_free(flags->throttle);
  g_free(flags->clusters);
}
