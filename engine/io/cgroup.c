#include "io/cgroup.h"

/* Returns the limit that the group in `folder` itself sets, or CGROUP_UNLIMITED. */
typedef guint64 (*LimitReader)(const char *folder);

/* A controller's files lie in a hierarchy of its own in version 1, and in the only one in
 * version 2. A machine may have both kinds, with each controller in one of them. */
typedef struct {
  const char *controller; /* NULL for version 2. */
  LimitReader read_limit;
} Hierarchy;

/* Splits a file at any of `separators`. A file that cannot be read has no parts. */
static GStrv read_parts(const char *folder, const char *name, const char *separators) {
  g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
  return g_strsplit_set(g_file_get_contents(path, &text, NULL, NULL) ? text : "", separators, -1);
}

/* Reads a file's word at `index`. The kernel writes "max" or -1 for no limit. */
static guint64 read_number(const char *folder, const char *name, guint index) {
  g_auto(GStrv) words = read_parts(folder, name, " \n");
  guint64 number;
  return index < g_strv_length(words) &&
                 g_ascii_string_to_unsigned(words[index], 10, 0, G_MAXUINT64, &number, NULL)
             ? number
             : CGROUP_UNLIMITED;
}

static guint64 quota_to_cpus(guint64 quota, guint64 period) {
  return quota == CGROUP_UNLIMITED || period == 0 ? CGROUP_UNLIMITED : MAX(quota / period, 1);
}

static guint64 read_cpus_v1(const char *folder) {
  return quota_to_cpus(read_number(folder, "cpu.cfs_quota_us", 0),
                       read_number(folder, "cpu.cfs_period_us", 0));
}

static guint64 read_cpus_v2(const char *folder) {
  return quota_to_cpus(read_number(folder, "cpu.max", 0), read_number(folder, "cpu.max", 1));
}

static guint64 read_memory_v1(const char *folder) {
  return read_number(folder, "memory.limit_in_bytes", 0);
}

static guint64 read_memory_v2(const char *folder) {
  return read_number(folder, "memory.max", 0);
}

static gboolean list_has(const char *list, const char *item) {
  g_auto(GStrv) items = g_strsplit(list, ",", -1);
  return g_strv_contains((const char *const *)items, item);
}

/* Returns our group's path within the hierarchy, or NULL. `groups` are lines such as
 * "3:cpu,cpuacct:/docker/1f" and "0::/user.slice". */
static char *find_group(GStrv groups, const char *controller) {
  for (GStrv line = groups; *line != NULL; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
    if (g_strv_length(fields) == 3 &&
        (controller == NULL ? *fields[1] == '\0' : list_has(fields[1], controller)))
      return g_strdup(fields[2]);
  }
  return NULL;
}

/* Reads a line of mountinfo, such as
 *   37 36 0:33 /docker/1f /sys/fs/cgroup/cpu rw shared:9 - cgroup cgroup rw,cpu,cpuacct
 * If it mounts the hierarchy, gives the group that is mounted, and where. */
static gboolean read_mount(const char *line, const char *controller, char **top, char **folder) {
  const char *type = strstr(line, controller == NULL ? " - cgroup2 " : " - cgroup ");
  if (type == NULL || (controller != NULL && !list_has(strrchr(type, ' ') + 1, controller)))
    return FALSE;
  g_auto(GStrv) fields = g_strsplit(line, " ", 6);
  if (g_strv_length(fields) < 6)
    return FALSE;
  *top = g_strcompress(fields[3]);
  *folder = g_strcompress(fields[4]);
  return TRUE;
}

/* Returns the least limit on the way from the group `top`, which is mounted at `folder`, down to
 * `group`. A container sees only such a part of the hierarchy. */
static guint64 read_branch(const char *folder, const char *top, const char *group,
                           LimitReader read_limit) {
  gsize top_length = g_str_equal(top, "/") ? 0 : strlen(top);
  if (strncmp(group, top, top_length) != 0 ||
      (group[top_length] != '/' && group[top_length] != '\0'))
    return CGROUP_UNLIMITED;
  g_auto(GStrv) names = g_strsplit(group + top_length, "/", -1);
  /* The path begins with "/.." if we have been moved out of our namespace's groups. */
  if (g_strv_contains((const char *const *)names, ".."))
    return CGROUP_UNLIMITED;
  g_autoptr(GString) path = g_string_new(folder);
  guint64 least = read_limit(path->str);
  for (GStrv name = names; *name != NULL; name++) {
    if (**name == '\0')
      continue;
    g_string_append_printf(path, "/%s", *name);
    guint64 limit = read_limit(path->str);
    least = MIN(least, limit);
  }
  return least;
}

static guint64 find_limit(const char *root, const Hierarchy hierarchies[2]) {
  g_auto(GStrv) groups = read_parts(root, "proc/self/cgroup", "\n");
  g_auto(GStrv) mounts = read_parts(root, "proc/self/mountinfo", "\n");
  guint64 least = CGROUP_UNLIMITED;
  for (const Hierarchy *hierarchy = hierarchies; hierarchy < hierarchies + 2; hierarchy++) {
    g_autofree char *group = find_group(groups, hierarchy->controller);
    for (GStrv line = mounts; group != NULL && *line != NULL; line++) {
      g_autofree char *top = NULL, *mount_point = NULL;
      if (!read_mount(*line, hierarchy->controller, &top, &mount_point))
        continue;
      g_autofree char *folder = g_build_filename(root, mount_point, NULL);
      guint64 limit = read_branch(folder, top, group, hierarchy->read_limit);
      least = MIN(least, limit);
    }
  }
  return least;
}

guint64 cgroup_cpu_limit(const char *root) {
  return find_limit(root, (Hierarchy[]){{"cpu", read_cpus_v1}, {NULL, read_cpus_v2}});
}

guint64 cgroup_memory_limit(const char *root) {
  return find_limit(root, (Hierarchy[]){{"memory", read_memory_v1}, {NULL, read_memory_v2}});
}
