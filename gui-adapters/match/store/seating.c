#include "match/store/seating.h"

#include "io/diagnostic.h"
#include "match/rating/standings.h"

static const Config *config_of(const Seating *seating) {
  return seating->stored->plan->config;
}

static guint *entrant_in(const Seating *seating, guint seat) {
  return &g_array_index(seating->seats, guint, seat);
}

/* Returns the number of seats if the entrant has none. */
static guint seat_of(const Seating *seating, guint entrant) {
  guint seat = 0;
  while (seat < seating->seats->len && *entrant_in(seating, seat) != entrant)
    seat++;
  return seat;
}

static gboolean is_seated(const Seating *seating, guint entrant) {
  return seat_of(seating, entrant) < seating->seats->len;
}

static gboolean is_withdrawn(const Seating *seating, guint seat) {
  return seat < seating->stored->latest.n_entrants && *entrant_in(seating, seat) == NO_ENTRANT &&
         seating->stored->seats[seat].digest != NULL;
}

static gboolean is_named_by_replay(const Seating *seating, const char *name) {
  return entrant_names_hold(config_of(seating)->replay_names, name);
}

static void seat_by_name(Seating *seating, guint entrant) {
  const Plan *plan = seating->stored->plan;
  g_autofree char *name =
      entrant_name_as_stored(((const Entrant *)plan->config->entrants->pdata[entrant])->name);
  for (guint seat = 0; seat < seating->seats->len; seat++) {
    const StoredSeat *stored = &seating->stored->seats[seat];
    /* A digest covers the name, and unlike the tag it does not depend on how that was escaped. */
    if (*entrant_in(seating, seat) == NO_ENTRANT &&
        (g_strcmp0(stored->name, name) == 0 ||
         g_strcmp0(stored->digest, plan->entrant_digests->pdata[entrant]) == 0)) {
      *entrant_in(seating, seat) = entrant;
      return;
    }
  }
}

/* Under -replay, a new name in the place of one that has gone is the same entrant, renamed. */
static void seat_if_renamed(Seating *seating, guint entrant) {
  const char *name = ((const Entrant *)config_of(seating)->entrants->pdata[entrant])->name;
  if (!is_seated(seating, entrant) && is_withdrawn(seating, entrant) &&
      (seating->replayed[entrant] || is_named_by_replay(seating, name)))
    *entrant_in(seating, entrant) = entrant;
}

static void seat_newcomer(Seating *seating, guint entrant) {
  if (is_seated(seating, entrant))
    return;
  for (guint seat = 0; seat < seating->seats->len; seat++) {
    if (*entrant_in(seating, seat) == NO_ENTRANT && !is_withdrawn(seating, seat)) {
      *entrant_in(seating, seat) = entrant;
      return;
    }
  }
  g_array_append_val(seating->seats, entrant);
}

void seating_init(Seating *seating, const ResumeCheck *stored, gboolean *replayed) {
  *seating = (Seating){.stored = stored, .seats = g_array_new(FALSE, FALSE, sizeof(guint))};
  seating->replayed = replayed;
  for (guint seat = 0; seat < stored->latest.n_entrants; seat++)
    g_array_append_vals(seating->seats, &(guint){NO_ENTRANT}, 1);
  guint n_entrants = config_of(seating)->entrants->len;
  for (guint i = 0; i < n_entrants; i++)
    seat_by_name(seating, i);
  for (guint i = 0; i < n_entrants; i++)
    seat_if_renamed(seating, i);
  for (guint i = 0; i < n_entrants; i++)
    seat_newcomer(seating, i);
}

void seating_clear(Seating *seating) {
  g_array_unref(seating->seats);
}

static gboolean mark_replayed(Seating *seating, const char *name, GError **error) {
  guint entrant;
  if (config_find_entrant(config_of(seating), name, &entrant))
    return seating->replayed[seat_of(seating, entrant)] = TRUE;
  g_autofree char *stored_name = entrant_name_as_stored(name);
  for (guint seat = 0; seat < seating->seats->len; seat++)
    if (g_strcmp0(seating->stored->seats[seat].name, stored_name) == 0)
      return seating->replayed[seat] = TRUE;
  return input_error(error, "-replay names the engine %s, but no engine has that name",
                     QUOTED(word_of(name)));
}

/* Sets an error about the game that begins on this line. */
#define refuse(error, line, format, ...)                                                           \
  input_error(error, "the game at line %" G_GUINT64_FORMAT " " NOT_OURS format, line, __VA_ARGS__)

static gboolean has_games(const Seating *seating, guint entrant) {
  return seating->stored->seats[seat_of(seating, entrant)].name != NULL;
}

/* A name that comes from a command changes with it, and that must not pass for a new entrant. */
static gboolean check_withdrawn(const Seating *seating, guint seat, GError **error) {
  const GPtrArray *entrants = config_of(seating)->entrants;
  const Entrant *in_its_place = seat < entrants->len ? entrants->pdata[seat] : NULL;
  if (in_its_place == NULL || in_its_place->has_explicit_name || has_games(seating, seat) ||
      schedule_is_vacant(&seating->stored->latest, seat))
    return TRUE;
  const StoredSeat *stored = &seating->stored->seats[seat];
  g_autofree char *name = shell_quote(in_its_place->name);
  return refuse(error, stored->line,
                "engine %u was %s, and is now %s; add -replay %s to play that engine's games "
                "again, or give it a name= if it is a new entrant",
                seat + 1, QUOTED(word_of(stored->name)), in_its_place->name, name);
}

static gboolean check_seat(const Seating *seating, guint seat, GError **error) {
  const StoredSeat *stored = &seating->stored->seats[seat];
  if (seating->replayed[seat] || stored->digest == NULL)
    return TRUE;
  guint index = *entrant_in(seating, seat);
  if (index == NO_ENTRANT)
    return check_withdrawn(seating, seat, error);
  const Plan *plan = seating->stored->plan;
  if (!stored->is_mixed && g_str_equal(stored->digest, plan->entrant_digests->pdata[index]))
    return TRUE;
  const Entrant *entrant = plan->config->entrants->pdata[index];
  g_autofree char *name = shell_quote(entrant->name);
  return refuse(error, stored->line,
                "the command, options or limits of %s have changed; add -replay %s to play its "
                "games again",
                entrant->name, name);
}

static gboolean id_fits(const Seating *seating) {
  const ResumeCheck *stored = seating->stored;
  if (stored->n_covered == 0)
    return TRUE;
  for (guint seat = 0; seat < stored->n_covered; seat++)
    if (*entrant_in(seating, seat) == NO_ENTRANT)
      return FALSE;
  g_autofree char *id = plan_compute_id(stored->plan, seating->seats, (guint)stored->n_covered);
  return g_str_equal(id, stored->tournament_id);
}

/* Returns what is wrong with the list as a whole, or NULL. */
static const char *find_misfit(const Seating *seating) {
  const Config *config = config_of(seating);
  gboolean shares_an_entrant = FALSE;
  for (guint i = 0; i < config->entrants->len; i++) {
    guint seat = seat_of(seating, i);
    shares_an_entrant |= has_games(seating, i);
    if (config->gauntlet && (i < config->n_seeds) != (seat < config->n_seeds))
      return "a gauntlet must keep its seeds, and list them first";
    if (config->sprt.enabled && seat != i)
      return "an SPRT must keep its two engines, in their order";
  }
  if (config->sprt.enabled && seating->seats->len > 2)
    return "it had more than the two engines that an SPRT compares";
  return shares_an_entrant && id_fits(seating) ? NULL : ALL_THE_SAME;
}

static gboolean check_files(const Seating *seating, GError **error) {
  guint n_entrants = config_of(seating)->entrants->len;
  g_autofree gboolean *is_exempt = g_new(gboolean, n_entrants);
  for (guint i = 0; i < n_entrants; i++)
    is_exempt[i] = !has_games(seating, i) || seating->replayed[seat_of(seating, i)];
  return versions_check_entrants(&seating->stored->versions, seating->stored->plan, is_exempt,
                                 error);
}

gboolean seating_check(Seating *seating, GError **error) {
  if (seating->seats->len > MAX_ENTRANTS)
    return limit_error(error, "a tournament has at most %d engines, with those withdrawn",
                       MAX_ENTRANTS);
  const GPtrArray *replay_names = config_of(seating)->replay_names;
  for (guint i = 0; i < replay_names->len; i++)
    if (!mark_replayed(seating, replay_names->pdata[i], error))
      return FALSE;
  if (seating->stored->tournament_id == NULL)
    return TRUE;
  for (guint seat = 0; seat < seating->seats->len; seat++)
    if (!check_seat(seating, seat, error))
      return FALSE;
  const char *misfit = find_misfit(seating);
  if (misfit != NULL)
    return refuse(error, seating->stored->first_line, "%s", misfit);
  return check_files(seating, error);
}

void seating_apply(const Seating *seating) {
  const ResumeCheck *stored = seating->stored;
  if (stored->tournament_id == NULL)
    return;
  plan_continue(stored->plan, stored->tournament_id, &stored->latest, seating->seats);
  for (guint seat = 0; seat < seating->seats->len; seat++) {
    if (!is_withdrawn(seating, seat) || seating->replayed[seat] ||
        schedule_is_vacant(&stored->latest, seat))
      continue;
    g_autofree char *name =
        text_printable(word_of(stored->seats[seat].name), MAX_PRINTED_NAME_BYTES);
    g_autofree char *word = shell_quote(name);
    print_note("%s is withdrawn; its games still count, unless you add -replay %s", name, word);
  }
}
