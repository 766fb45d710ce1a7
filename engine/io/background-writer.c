#include "io/background-writer.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#define BEHIND_BYTES (64 << 10)
#define MAX_WAITING_BYTES (16 << 20)

struct BackgroundWriter {
  int fd;
  WriterMode mode;
  GThread *thread;

  /* The mutex guards the rest, and `changed` is signalled whenever any of it changes. They are not
   * GLib's, because ThreadSanitizer cannot see those. */
  pthread_mutex_t mutex;
  pthread_cond_t changed;
  GQueue records;      /* Of GBytes. */
  gsize waiting_bytes; /* It includes the record that is being written. */
  gboolean finishing;
  int error;
};

BackgroundWriter *background_writer_new(int fd, WriterMode mode) {
  BackgroundWriter *writer = g_new0(BackgroundWriter, 1);
  writer->fd = fd;
  writer->mode = mode;
  pthread_mutex_init(&writer->mutex, NULL);
  pthread_cond_init(&writer->changed, NULL);
  return writer;
}

int write_record(int fd, WriterMode mode, const char *text, gsize length) {
  for (gsize done = 0; done < length;) {
    gssize written = write(fd, text + done, length - done);
    if (written >= 0) {
      done += (gsize)written;
    } else if (errno == EAGAIN) {
      /* Whoever started us may have left the descriptor non-blocking. */
      poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      int failure = errno;
      if (mode == WRITER_WHOLE_RECORDS && ftruncate(fd, lseek(fd, 0, SEEK_END) - (off_t)done) != 0)
        g_debug("the part that was written stays in the file");
      return failure;
    }
  }
  return 0;
}

static gpointer write_records(gpointer data) {
  BackgroundWriter *writer = data;
  pthread_mutex_lock(&writer->mutex);
  while (writer->error == 0 && (writer->records.length > 0 || !writer->finishing)) {
    g_autoptr(GBytes) record = g_queue_pop_head(&writer->records);
    if (record == NULL) {
      pthread_cond_wait(&writer->changed, &writer->mutex);
      continue;
    }
    pthread_mutex_unlock(&writer->mutex);
    gsize length = g_bytes_get_size(record);
    int error = write_record(writer->fd, writer->mode, g_bytes_get_data(record, NULL), length);
    pthread_mutex_lock(&writer->mutex);

    gboolean was_behind = writer->waiting_bytes > BEHIND_BYTES;
    writer->error = error;
    writer->waiting_bytes = error == 0 ? writer->waiting_bytes - length : 0;
    pthread_cond_broadcast(&writer->changed);
    if (error != 0 || (was_behind && writer->waiting_bytes <= BEHIND_BYTES))
      g_main_context_wakeup(NULL);
  }
  pthread_mutex_unlock(&writer->mutex);
  return NULL;
}

void background_writer_append(BackgroundWriter *writer, const char *text, gsize length) {
  if (writer->thread == NULL)
    writer->thread = g_thread_try_new("writer", write_records, writer, NULL);
  if (writer->thread == NULL) {
    if (writer->error == 0)
      writer->error = write_record(writer->fd, writer->mode, text, length);
    return;
  }
  pthread_mutex_lock(&writer->mutex);
  while (writer->waiting_bytes > MAX_WAITING_BYTES)
    pthread_cond_wait(&writer->changed, &writer->mutex);
  if (writer->error == 0) {
    g_queue_push_tail(&writer->records, g_bytes_new(text, length));
    writer->waiting_bytes += length;
  }
  pthread_mutex_unlock(&writer->mutex);
  pthread_cond_broadcast(&writer->changed);
}

gboolean background_writer_is_behind(BackgroundWriter *writer) {
  pthread_mutex_lock(&writer->mutex);
  gboolean result = writer->waiting_bytes > BEHIND_BYTES;
  pthread_mutex_unlock(&writer->mutex);
  return result;
}

int background_writer_error(BackgroundWriter *writer) {
  pthread_mutex_lock(&writer->mutex);
  int result = writer->error;
  pthread_mutex_unlock(&writer->mutex);
  return result;
}

int background_writer_finish(BackgroundWriter *writer) {
  pthread_mutex_lock(&writer->mutex);
  writer->finishing = TRUE;
  pthread_cond_broadcast(&writer->changed);
  pthread_mutex_unlock(&writer->mutex);
  if (writer->thread != NULL)
    g_thread_join(writer->thread);
  int error = writer->error;
  g_queue_clear_full(&writer->records, (GDestroyNotify)g_bytes_unref);
  pthread_mutex_destroy(&writer->mutex);
  pthread_cond_destroy(&writer->changed);
  g_free(writer);
  return error;
}
