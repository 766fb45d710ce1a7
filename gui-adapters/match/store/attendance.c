#include "match/store/attendance.h"

#define MAX_LISTED_ENTRANTS 20
#define MAX_LISTED_NAME_BYTES 110

typedef struct {
  guint64 n_games;
  gboolean has_index;
  guint index;           /* Its place in the list of entrants, from 0. */
  GHashTable *opponents; /* The set of Attendees that it met in games that state no schedule. */
} Attendee;

static void attendee_free(gpointer data) {
  Attendee *attendee = data;
  g_hash_table_unref(attendee->opponents);
  g_free(attendee);
}

void attendance_init(Attendance *attendance) {
  *attendance = (Attendance){
      .entrants = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, attendee_free)};
  schedule_init(&attendance->schedule);
  schedule_init(&attendance->current);
}

void attendance_clear(Attendance *attendance) {
  g_hash_table_unref(attendance->entrants);
  schedule_clear(&attendance->schedule);
  schedule_clear(&attendance->current);
  g_free(attendance->current_tag);
}

int attendance_read_schedule(Attendance *attendance, const Record *record) {
  const char *tag = record_tag(record, TAG_SCHEDULE);
  gboolean is_new = g_strcmp0(tag, attendance->current_tag) != 0;
  if (is_new) {
    text_replace(&attendance->current_tag, tag);
    if (!schedule_parse(&attendance->current, tag))
      attendance->current.n_entrants = 0;
  }
  guint64 n_entrants = attendance->current.n_entrants, most = attendance->schedule.n_entrants;
  if (is_new && n_entrants > 0 && n_entrants >= most)
    schedule_copy(&attendance->schedule, &attendance->current);
  /* Before any late entry, the games that state no schedule have the same one as the others. */
  if (attendance->schedule.earlier->len == 0)
    return 0;
  return (int)n_entrants - (int)most;
}

static Attendee *find_or_add_attendee(Attendance *attendance, const char *name) {
  Attendee *attendee = g_hash_table_lookup(attendance->entrants, name);
  if (attendee == NULL) {
    attendee = g_new(Attendee, 1);
    *attendee = (Attendee){.opponents = g_hash_table_new(NULL, NULL)};
    g_hash_table_insert(attendance->entrants, g_strdup(name), attendee);
  }
  return attendee;
}

void attendance_add(Attendance *attendance, const Record *record) {
  Attendee *attendees[2] = {find_or_add_attendee(attendance, record_tag(record, TAG_WHITE)),
                            find_or_add_attendee(attendance, record_tag(record, TAG_BLACK))};
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    Attendee *attendee = attendees[side];
    attendee->n_games++;
    guint64 number, total;
    if (attendance->current.n_entrants == 0) {
      g_hash_table_add(attendee->opponents, attendees[side_other(side)]);
    } else if (!attendee->has_index &&
               text_to_fraction(record_tag(record, TAG_GAME), &number, &total)) {
      attendee->index = schedule_find_game(&attendance->current, number - 1).entrants[side];
      attendee->has_index = TRUE;
    }
  }
}

/* The `count` of an entrant that has no game. */
#define LACKS_ALL G_MAXUINT64

typedef struct {
  const char *name;
  guint64 count;
  gboolean is_exact;
} Lack;

static int compare_lacks(gconstpointer first, gconstpointer second) {
  const Lack *a = first, *b = second;
  if (a->count != b->count)
    return a->count > b->count ? -1 : 1;
  return strcmp(a->name, b->name);
}

/* Where no game states a schedule, a round has two games against each opponent. */
static void list_lacks(const Attendance *attendance, guint64 rounds, const guint64 *n_due,
                       GArray *lacks) {
  const Schedule *schedule = &attendance->schedule;
  GHashTableIter entrants;
  g_hash_table_iter_init(&entrants, attendance->entrants);
  for (gpointer name, data; g_hash_table_iter_next(&entrants, &name, &data);) {
    const Attendee *attendee = data;
    gboolean is_exact = attendee->has_index || (schedule->n_entrants > 0 && schedule->n_seeds == 0);
    guint64 per_round =
        is_exact ? schedule->games_per_opening * schedule_count_opponents(schedule, attendee->index)
                 : 2 * (guint64)g_hash_table_size(attendee->opponents);
    guint64 n_games = n_due != NULL ? n_due[attendee->index] : attendee->n_games;
    if (n_games < rounds * per_round && !schedule_is_vacant(schedule, attendee->index))
      g_array_append_vals(lacks, &(Lack){name, rounds * per_round - n_games, is_exact}, 1);
  }
}

static void write_lack(const Lack *lack, GString *out) {
  g_autofree char *name = text_printable(word_of(lack->name), MAX_LISTED_NAME_BYTES);
  if (lack->count == LACKS_ALL)
    g_string_append_printf(out, "%s (all)", name);
  else
    g_string_append_printf(out, "%s (%s%" G_GUINT64_FORMAT ")", name,
                           lack->is_exact ? "" : "at least ", lack->count);
}

/* Leaves out those that have been withdrawn. */
static guint64 count_named(const Attendance *attendance) {
  guint64 count = 0;
  GHashTableIter entrants;
  g_hash_table_iter_init(&entrants, attendance->entrants);
  for (gpointer attendee; g_hash_table_iter_next(&entrants, NULL, &attendee);)
    count += !schedule_is_vacant(&attendance->schedule, ((const Attendee *)attendee)->index);
  return count;
}

void attendance_write_missing(const Attendance *attendance, guint64 rounds, const guint64 *n_due,
                              const Skipped *skipped, GString *out) {
  g_autoptr(GArray) lacks = g_array_new(FALSE, FALSE, sizeof(Lack));
  list_lacks(attendance, rounds, n_due, lacks);
  guint64 n_named = count_named(attendance) + attendance->schedule.vacant->len;
  for (guint i = 0; i < skipped->names->len && n_named < attendance->schedule.n_entrants; i++) {
    const char *name = skipped->names->pdata[i];
    if (!g_hash_table_contains(attendance->entrants, name)) {
      g_array_append_vals(lacks, &(Lack){name, LACKS_ALL, TRUE}, 1);
      n_named++;
    }
  }
  if (lacks->len == 0) {
    text_append(out, "Missing games by entrant: the file does not show whose they are\n");
    return;
  }
  g_array_sort(lacks, compare_lacks);
  text_append(out, "Missing games by entrant: ");
  for (guint i = 0; i < MIN(lacks->len, MAX_LISTED_ENTRANTS); i++) {
    text_append(out, i > 0 ? ", " : "");
    write_lack(&g_array_index(lacks, Lack, i), out);
  }
  if (lacks->len > MAX_LISTED_ENTRANTS)
    g_string_append_printf(out, ", and %u more", lacks->len - MAX_LISTED_ENTRANTS);
  if (n_named < attendance->schedule.n_entrants)
    g_string_append_printf(out, ", and %" G_GUINT64_FORMAT " that no game names",
                           attendance->schedule.n_entrants - n_named);
  g_string_append_c(out, '\n');
}
