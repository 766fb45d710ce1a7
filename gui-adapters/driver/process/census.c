#include "driver/process/census.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

/* The fields of /proc/PID/stat, numbered as in proc(5). */
enum { STATE = 3, FIRST_TIME = 14, LAST_TIME = 17, N_THREADS = 20, RESIDENT_PAGES = 24 };

void census_clear(Census *census) {
  g_clear_pointer(&census->processes, g_array_unref);
  g_clear_pointer(&census->tasks, g_array_unref);
}

/* Returns the text of a task's file, which is kept in `buffer`. It is empty if the task has gone.
 * With a `task` of 0 it is the file of the whole process. */
static const char *read_file(GPid process, GPid task, const char *name, GString *buffer) {
  char path[80], chunk[4096];
  if (task == 0)
    g_snprintf(path, sizeof path, "/proc/%d/%s", process, name);
  else
    g_snprintf(path, sizeof path, "/proc/%d/task/%d/%s", process, task, name);
  text_clear(buffer);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return buffer->str;
  for (gssize length; (length = read(fd, chunk, sizeof chunk)) > 0;)
    text_append_length(buffer, chunk, (gsize)length);
  close(fd);
  return buffer->str;
}

/* The second field is the program's name, in brackets, and may itself hold anything. */
static const char *find_field(const char *stat, int field) {
  const char *at = strrchr(stat, ')');
  for (int i = 2; at != NULL && i < field; i++)
    at = strchr(at + 1, ' ');
  return at != NULL ? at + 1 : "";
}

static gint64 read_field(const char *stat, int field) {
  return g_ascii_strtoll(find_field(stat, field), NULL, 10);
}

static TaskTimes read_times(GPid process, GPid task, GString *buffer) {
  char *rest;
  gint64 ran = g_ascii_strtoll(read_file(process, task, "schedstat", buffer), &rest, 10);
  return (TaskTimes){task, ran / 1000, g_ascii_strtoll(rest, NULL, 10) / 1000};
}

static void add_threads(Census *census, GPid process, guint max_tasks, GString *buffer) {
  g_autofree char *folder = g_strdup_printf("/proc/%d/task", process);
  g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
  for (const char *name; threads != NULL && census->tasks->len <= max_tasks &&
                         (name = g_dir_read_name(threads)) != NULL;) {
    TaskTimes times = read_times(process, (GPid)g_ascii_strtoll(name, NULL, 10), buffer);
    g_array_append_val(census->tasks, times);
    census->n_runnable += *find_field(read_file(process, times.id, "stat", buffer), STATE) == 'R';
  }
}

static void add_process(Census *census, GPid process, guint max_tasks, GString *buffer) {
  const char *stat = read_file(process, 0, "stat", buffer);
  for (int field = FIRST_TIME; field <= LAST_TIME; field++)
    census->total_ran += read_field(stat, field) * G_USEC_PER_SEC / sysconf(_SC_CLK_TCK);
  census->resident_bytes += (guint64)(read_field(stat, RESIDENT_PAGES) * sysconf(_SC_PAGESIZE));
  if (read_field(stat, N_THREADS) > 1) {
    add_threads(census, process, max_tasks, buffer);
    return;
  }
  census->n_runnable += *find_field(stat, STATE) == 'R';
  TaskTimes times = read_times(process, process, buffer);
  g_array_append_val(census->tasks, times);
}

static void add_children(Census *census, GPid process, GPid task, GString *buffer) {
  const char *cursor = read_file(process, task, "children", buffer);
  for (Word word; word_next(&cursor, &word);) {
    GPid child = (GPid)g_ascii_strtoll(word.text, NULL, 10);
    g_array_append_val(census->processes, child);
  }
}

void census_take(Census *census, GPid root, guint max_tasks, int signal) {
  census_clear(census);
  *census = (Census){.processes = g_array_new(FALSE, FALSE, sizeof(GPid)),
                     .tasks = g_array_new(FALSE, FALSE, sizeof(TaskTimes))};
  g_autoptr(GString) buffer = g_string_new(NULL);
  add_children(census, root, root, buffer);
  for (guint i = 0; i < census->processes->len && !census->is_partial; i++) {
    GPid process = g_array_index(census->processes, GPid, i);
    guint first_task = census->tasks->len;
    add_process(census, process, max_tasks, buffer);
    if (signal != 0)
      kill(process, signal);
    for (guint j = first_task; j < census->tasks->len; j++)
      add_children(census, process, g_array_index(census->tasks, TaskTimes, j).id, buffer);
    census->is_partial = census->tasks->len + census->processes->len - (i + 1) > max_tasks;
  }
}

void census_signal(const Census *census, int signal) {
  for (guint i = 0; i < census->processes->len; i++)
    kill(g_array_index(census->processes, GPid, i), signal);
}

guint64 census_held_bytes(const Census *census) {
  static const char *const labels[] = {"\nPss_Anon:", "\nPss_Shmem:"};
  g_autoptr(GString) buffer = g_string_new(NULL);
  guint64 kib = 0;
  for (guint i = 0; i < census->processes->len; i++) {
    const char *text =
        read_file(g_array_index(census->processes, GPid, i), 0, "smaps_rollup", buffer);
    for (gsize j = 0; j < G_N_ELEMENTS(labels); j++) {
      const char *line = strstr(text, labels[j]);
      kib += line != NULL ? g_ascii_strtoull(line + strlen(labels[j]), NULL, 10) : 0;
    }
  }
  return kib << 10;
}

/* The permissions of a link in /proc/PID/fd say how the file was opened. */
static void add_written_files(GPid process, GPtrArray *paths) {
  g_autofree char *folder = g_strdup_printf("/proc/%d/fd", process);
  g_autoptr(GDir) descriptors = g_dir_open(folder, 0, NULL);
  for (const char *fd; descriptors != NULL && (fd = g_dir_read_name(descriptors)) != NULL;) {
    g_autofree char *link = g_build_filename(folder, fd, NULL);
    struct stat status;
    if (lstat(link, &status) != 0 || (status.st_mode & S_IWUSR) == 0)
      continue;
    g_autofree char *path = g_file_read_link(link, NULL);
    if (path != NULL && g_path_is_absolute(path))
      g_ptr_array_add(paths, g_steal_pointer(&path));
  }
}

GPtrArray *census_list_written_files(void) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_auto(Census) census = {0};
  census_take(&census, getpid(), G_MAXINT, 0);
  for (guint i = 0; i < census.processes->len; i++)
    add_written_files(g_array_index(census.processes, GPid, i), paths);
  return paths;
}

TaskTimes census_own_times(void) {
  g_autoptr(GString) buffer = g_string_new(NULL);
  return read_times(getpid(), getpid(), buffer);
}
