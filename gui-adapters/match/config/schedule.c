#include "match/config/schedule.h"

void schedule_init(Schedule *schedule) {
  *schedule = (Schedule){.earlier = g_array_new(FALSE, FALSE, sizeof(Stage)),
                         .vacant = g_array_new(FALSE, FALSE, sizeof(guint))};
}

void schedule_clear(Schedule *schedule) {
  g_array_unref(schedule->earlier);
  g_array_unref(schedule->vacant);
}

void schedule_copy(Schedule *to, const Schedule *from) {
  schedule_clear(to);
  *to = *from;
  to->earlier = g_array_copy(from->earlier);
  to->vacant = g_array_copy(from->vacant);
}

/* The stage after the earlier ones is the present one, which has no last round. */
static Stage get_stage(const Schedule *schedule, guint index) {
  if (index < schedule->earlier->len)
    return g_array_index(schedule->earlier, Stage, index);
  return (Stage){schedule->n_entrants, MAX_ROUNDS};
}

guint64 schedule_count_pairings(const Schedule *schedule, guint64 n_entrants) {
  guint64 n_seeds = schedule->n_seeds > 0 ? MIN(schedule->n_seeds, n_entrants) : n_entrants;
  return n_seeds * n_entrants - n_seeds * (n_seeds + 1) / 2;
}

guint64 schedule_count_opponents(const Schedule *schedule, guint entrant) {
  gboolean meets_all = schedule->n_seeds == 0 || entrant < schedule->n_seeds;
  guint64 end = meets_all ? schedule->n_entrants : schedule->n_seeds, count = 0;
  for (guint seat = 0; seat < end; seat++)
    count += seat != entrant && !schedule_is_vacant(schedule, seat);
  return count;
}

static int compare_seats(gconstpointer a, gconstpointer b) {
  return (int)*(const guint *)a - (int)*(const guint *)b;
}

gboolean schedule_is_vacant(const Schedule *schedule, guint seat) {
  return g_array_binary_search(schedule->vacant, &seat, compare_seats, NULL);
}

static guint64 games_per_round(const Schedule *schedule, Stage stage) {
  return schedule->games_per_opening * schedule_count_pairings(schedule, stage.n_entrants);
}

/* Finds a pairing by its index, leaving out those among the first `n_old` entrants. */
static void find_pairing(guint64 index, guint64 n_old, guint64 n_entrants, guint pair[2]) {
  for (guint first = 0;; first++) {
    guint64 least_second = MAX(first + 1, n_old), n_pairings = n_entrants - least_second;
    if (index < n_pairings) {
      pair[0] = first;
      pair[1] = (guint)(least_second + index);
      return;
    }
    index -= n_pairings;
  }
}

ScheduledGame schedule_find_game(const Schedule *schedule, guint64 number) {
  Stage before = {0, 0}, stage = get_stage(schedule, 0);
  for (guint i = 0;
       i < schedule->earlier->len && number >= stage.rounds * games_per_round(schedule, stage);
       i++) {
    before = stage;
    stage = get_stage(schedule, i + 1);
  }
  guint64 per_round = games_per_round(schedule, stage), index = number, n_old = 0;
  if (number < before.rounds * per_round) {
    /* The newcomers are catching up. */
    index -= before.rounds * games_per_round(schedule, before);
    per_round -= games_per_round(schedule, before);
    n_old = before.n_entrants;
  }
  g_assert(per_round > 0);
  guint64 round_index = index / per_round;
  guint pair[2];
  find_pairing(index % per_round / schedule->games_per_opening, n_old, stage.n_entrants, pair);
  /* Sides are swapped within a pair of games or, if there are no pairs, from round to round. */
  guint64 turn = schedule->games_per_opening == 2 ? number : round_index;
  return (ScheduledGame){number, round_index + 1, {pair[turn % 2], pair[1 - turn % 2]}};
}

gboolean schedule_leads_to(const Schedule *schedule, const Schedule *later) {
  guint n_earlier = schedule->earlier->len;
  if (n_earlier > later->earlier->len)
    return FALSE;
  for (guint i = 0; i < n_earlier; i++) {
    Stage ours = get_stage(schedule, i), theirs = get_stage(later, i);
    if (ours.n_entrants != theirs.n_entrants || ours.rounds != theirs.rounds)
      return FALSE;
  }
  return get_stage(later, n_earlier).n_entrants == schedule->n_entrants;
}

void schedule_write(const Schedule *schedule, GString *out) {
  g_string_append_printf(out, "entrants=%" G_GUINT64_FORMAT, schedule->n_entrants);
  if (schedule->n_seeds > 0)
    g_string_append_printf(out, " seeds=%" G_GUINT64_FORMAT, schedule->n_seeds);
  g_string_append_printf(out, " games=%" G_GUINT64_FORMAT, schedule->games_per_opening);
  for (guint i = 0; i < schedule->earlier->len; i++) {
    Stage stage = get_stage(schedule, i);
    g_string_append_printf(out, " after=%" G_GUINT64_FORMAT "x%" G_GUINT64_FORMAT, stage.n_entrants,
                           stage.rounds);
  }
  for (guint i = 0; i < schedule->vacant->len; i++)
    g_string_append_printf(out, " vacant=%u", g_array_index(schedule->vacant, guint, i) + 1);
}

/* If the text goes on with `prefix` and a number from 1 to `max`, moves the cursor past them. */
static gboolean read_field(const char **cursor, const char *prefix, guint64 max, guint64 *number) {
  if (strncmp(*cursor, prefix, strlen(prefix)) != 0)
    return FALSE;
  Word digits = {*cursor + strlen(prefix), 0};
  digits.length = strspn(digits.text, "0123456789");
  if (!word_to_number(digits, number) || *number == 0 || *number > max)
    return FALSE;
  *cursor = digits.text + digits.length;
  return TRUE;
}

gboolean schedule_parse(Schedule *schedule, const char *text) {
  g_array_set_size(schedule->earlier, 0);
  g_array_set_size(schedule->vacant, 0);
  if (!read_field(&text, "entrants=", MAX_ENTRANTS, &schedule->n_entrants))
    return FALSE;
  if (!read_field(&text, " seeds=", schedule->n_entrants - 1, &schedule->n_seeds))
    schedule->n_seeds = 0;
  if (!read_field(&text, " games=", 2, &schedule->games_per_opening))
    return FALSE;
  Stage before = {1, 1};
  for (Stage stage; read_field(&text, " after=", MAX_ENTRANTS, &stage.n_entrants); before = stage) {
    if (!read_field(&text, "x", MAX_ROUNDS, &stage.rounds) ||
        stage.n_entrants <= before.n_entrants || stage.rounds < before.rounds)
      return FALSE;
    g_array_append_val(schedule->earlier, stage);
  }
  for (guint64 place, last = 0; read_field(&text, " vacant=", schedule->n_entrants, &place);
       last = place) {
    if (place <= last)
      return FALSE;
    g_array_append_vals(schedule->vacant, &(guint){(guint)place - 1}, 1);
  }
  return *text == '\0' && schedule->n_entrants > before.n_entrants;
}
