#include "io/background-writer.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#define BEHIND_BYTES (64 << 10)
#define MAX_WAITING_BYTES (16 << 20)

struct BackgroundWriter {
  int fd;
  WriterMode mode;
  GThread *thread;

  /* The mutex guards the rest, and `changed` is signalled whenever any of it changes. */
  GMutex mutex;
  GCond changed;
  GQueue records;      /* Of GBytes. */
  gsize waiting_bytes; /* It includes the record that is being written. */
  gboolean finishing;
  int error;
};

BackgroundWriter *background_writer_new(int fd, WriterMode mode) {
  BackgroundWriter *writer = g_new0(BackgroundWriter, 1);
  writer->fd = fd;
  writer->mode = mode;
  g_mutex_init(&writer->mutex);
  g_cond_init(&writer->changed);
  return writer;
}

/* Returns 0 or an errno. */
static int write_record(const BackgroundWriter *writer, const char *text, gsize length) {
  for (gsize done = 0; done < length;) {
    gssize written = write(writer->fd, text + done, length - done);
    if (written >= 0) {
      done += (gsize)written;
    } else if (errno == EAGAIN) {
      /* Whoever started us may have left the descriptor non-blocking. */
      poll(&(struct pollfd){.fd = writer->fd, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      int failure = errno;
      if (writer->mode == WRITER_WHOLE_RECORDS &&
          ftruncate(writer->fd, lseek(writer->fd, 0, SEEK_END) - (off_t)done) != 0)
        g_debug("the part that was written stays in the file");
      return failure;
    }
  }
  return 0;
}

static gpointer write_records(gpointer data) {
  BackgroundWriter *writer = data;
  g_mutex_lock(&writer->mutex);
  while (writer->error == 0 && (writer->records.length > 0 || !writer->finishing)) {
    g_autoptr(GBytes) record = g_queue_pop_head(&writer->records);
    if (record == NULL) {
      g_cond_wait(&writer->changed, &writer->mutex);
      continue;
    }
    g_mutex_unlock(&writer->mutex);
    gsize length = g_bytes_get_size(record);
    int error = write_record(writer, g_bytes_get_data(record, NULL), length);
    g_mutex_lock(&writer->mutex);

    gboolean was_behind = writer->waiting_bytes > BEHIND_BYTES;
    writer->error = error;
    writer->waiting_bytes = error == 0 ? writer->waiting_bytes - length : 0;
    g_cond_broadcast(&writer->changed);
    if (error != 0 || (was_behind && writer->waiting_bytes <= BEHIND_BYTES))
      g_main_context_wakeup(NULL);
  }
  g_mutex_unlock(&writer->mutex);
  return NULL;
}

void background_writer_append(BackgroundWriter *writer, const char *text, gsize length) {
  if (writer->thread == NULL)
    writer->thread = g_thread_try_new("writer", write_records, writer, NULL);
  if (writer->thread == NULL) {
    if (writer->error == 0)
      writer->error = write_record(writer, text, length);
    return;
  }
  g_mutex_lock(&writer->mutex);
  while (writer->waiting_bytes > MAX_WAITING_BYTES)
    g_cond_wait(&writer->changed, &writer->mutex);
  if (writer->error == 0) {
    g_queue_push_tail(&writer->records, g_bytes_new(text, length));
    writer->waiting_bytes += length;
  }
  g_mutex_unlock(&writer->mutex);
  g_cond_broadcast(&writer->changed);
}

gboolean background_writer_is_behind(BackgroundWriter *writer) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&writer->mutex);
  return writer->waiting_bytes > BEHIND_BYTES;
}

int background_writer_error(BackgroundWriter *writer) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&writer->mutex);
  return writer->error;
}

int background_writer_finish(BackgroundWriter *writer) {
  g_mutex_lock(&writer->mutex);
  writer->finishing = TRUE;
  g_cond_broadcast(&writer->changed);
  g_mutex_unlock(&writer->mutex);
  if (writer->thread != NULL)
    g_thread_join(writer->thread);
  int error = writer->error;
  g_queue_clear_full(&writer->records, (GDestroyNotify)g_bytes_unref);
  g_mutex_clear(&writer->mutex);
  g_cond_clear(&writer->changed);
  g_free(writer);
  return error;
}
