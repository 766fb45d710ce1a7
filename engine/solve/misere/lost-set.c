/* The recursion solves a more general problem, which engine/docs/misere-quotients.md explains.
 *
 * An exit is a set of sums that count as won whatever their options are, as if the player had a
 * winning move in some other game. Given some exits, the lost set holds each sum that is in no exit
 * and has no option in the lost set. Misère play has one exit, which holds only the empty sum.
 *
 * A certificate lists some of the exits that are enough by themselves to give the same lost set. */
#include "solve/misere/lost-set.h"

#include "solve/misere/tower-private.h"

/* How many steps of a look-up in the cache count as one node of effort. */
#define STEPS_PER_NODE 16

/* The search for one lost set. Each slice of it is a problem of the level below, so at most one
 * problem is open at each level. They are kept in an array, because a recursive call for each level
 * would overflow a small stack. */
typedef struct {
  NumberList *exits;
  CommonCycle exit_cycle;
  Lasso lost;                         /* The slices found so far. */
  Bitset used_exits;                  /* The exits that those slices depend on. */
  const NumberList *won_by_top_layer; /* For the next slice: the exits that the top layer adds. */
  int answer;                         /* The lost set, or NO_SET while the problem is open. */
  const NumberList *certificate;      /* The answer's, which owns it. */
} Problem;

/* Returns the shifts of a set by each option of the next layer up, or NULL if they could not be
 * computed. A sum X is in one of them exactly when a move in that layer turns X plus the layer into
 * a member of the set. The set owns the list. */
static const NumberList *get_option_shifts(Tower *tower, guint level, guint id) {
  SumSet *set = level_get_set(tower, level, id);
  if (set->option_shifts != NULL)
    return set->option_shifts;
  const GPtrArray *options = tower->levels[level + 1].options;
  Bitset shifts = {0};
  for (guint i = 0; i < options->len; i++) {
    const NumberList *option = options->pdata[i];
    int shifted = (int)id;
    for (guint term = 0; term < option->count; term++) {
      shifted = level_shift_set(tower, level, (guint)shifted, option->items[term]);
      if (shifted == NO_SET)
        return NULL;
    }
    bitset_add(&shifts, (guint)shifted);
  }
  effort_spend(tower->effort, options->len / 4);
  set->option_shifts = bitset_to_list(&shifts, level_count_sets(tower, level));
  /* The list is freed with the level above, so that level pays for it. */
  if (!level_reserve_memory(tower, level + 1, number_list_bytes(set->option_shifts)))
    return NULL;
  return set->option_shifts;
}

/* Looks for the answer among the lost sets found before, and returns NO_SET if it is not there. A
 * set is the answer if no exit intersects it, and the exits include one of its certificates.
 * `exits` and `exit_list` are the same ids in two forms. */
static int find_cached_lost_set(Tower *tower, guint level, const Bitset *exits,
                                const NumberList *exit_list, const NumberList **certificate) {
  guint n_sets = level_count_sets(tower, level);
  Bitset ruled_out = {0};
  for (guint i = 0; i < exit_list->count; i++)
    bitset_add_set(&ruled_out, &level_get_set(tower, level, exit_list->items[i])->intersecting,
                   n_sets);
  guint steps = exit_list->count * bitset_word_count(n_sets) / 4 + n_sets / 2;

  int found = NO_SET;
  for (guint id = 0; id < n_sets && found == NO_SET; id++) {
    if (bitset_contains(&ruled_out, id))
      continue;
    const GPtrArray *certificates = level_get_set(tower, level, id)->certificates;
    for (guint i = 0; i < certificates->len && found == NO_SET; i++) {
      steps += 2;
      if (bitset_contains_list(exits, certificates->pdata[i])) {
        *certificate = certificates->pdata[i];
        found = (int)id;
      }
    }
  }
  effort_spend(tower->effort, 2 + steps / STEPS_PER_NODE);
  return found;
}

static guint get_slice(const Tower *tower, guint level, guint id, guint copies) {
  return lasso_get(level_get_set(tower, level, id)->slices, copies);
}

/* Adds exits to `used_exits` until each set in `needed_slices` is the slice, for this number of
 * copies, of a used exit. Exits that are used already are tried first, because a short certificate
 * answers more later problems. Empties `needed_slices`. */
static void mark_used_exits(const Tower *tower, guint level, const NumberList *exits, guint copies,
                            Bitset *needed_slices, Bitset *used_exits) {
  for (guint i = 0; i < exits->count; i++)
    if (bitset_contains(used_exits, exits->items[i]))
      bitset_remove(needed_slices, get_slice(tower, level, exits->items[i], copies));
  for (guint i = 0; i < exits->count; i++) {
    guint slice = get_slice(tower, level, exits->items[i], copies);
    if (bitset_contains(needed_slices, slice)) {
      bitset_add(used_exits, exits->items[i]);
      bitset_remove(needed_slices, slice);
    }
  }
}

/* Poses the problem of a level for the exits with these ids, and answers it if the cache can. At
 * level 0 the cache always has the answer. */
static void open_problem(Tower *tower, guint level, Problem *problem, const Bitset *exits) {
  g_free(problem->exits);
  problem->exits = bitset_to_list(exits, level_count_sets(tower, level));
  problem->answer =
      find_cached_lost_set(tower, level, exits, problem->exits, &problem->certificate);
  if (problem->answer != NO_SET)
    return;
  problem->exit_cycle = (CommonCycle){.start = 0, .period = 1};
  for (guint i = 0; i < problem->exits->count; i++)
    common_cycle_include(&problem->exit_cycle,
                         level_get_set(tower, level, problem->exits->items[i])->slices);
  problem->used_exits = (Bitset){0};
  problem->lost.length = 0;
}

/* Opens `below` as the problem of finding the next slice. Returns FALSE if the work must end.
 *
 * The slice is itself a lost set, one level down. Its exits are the same slice of each of our
 * exits, and the sums from which a move in the top layer reaches the previous lost slice. */
static gboolean open_next_slice(Tower *tower, guint level, Problem *problem, Problem *below) {
  static const NumberList no_moves = {0};
  guint copies = problem->lost.length;
  if (copies == LASSO_MAX_LENGTH)
    tower->too_large = TRUE;
  if (tower->too_large || effort_is_interrupted(tower->effort))
    return FALSE;
  problem->won_by_top_layer =
      copies == 0 ? &no_moves
                  : get_option_shifts(tower, level - 1, problem->lost.items[copies - 1]);
  if (problem->won_by_top_layer == NULL)
    return FALSE;
  Bitset slice_exits = {0};
  bitset_add_list(&slice_exits, problem->won_by_top_layer);
  for (guint i = 0; i < problem->exits->count; i++)
    bitset_add(&slice_exits, get_slice(tower, level, problem->exits->items[i], copies));
  open_problem(tower, level - 1, below, &slice_exits);
  return TRUE;
}

/* Takes the answer of `below` as the next slice. Returns FALSE if the effort has run out. */
static gboolean add_slice(Tower *tower, guint level, Problem *problem, const Problem *below) {
  /* Moves in the top layer are there whatever the exits are, so they need no place in ours. */
  Bitset needed_slices = {0};
  bitset_add_list(&needed_slices, below->certificate);
  for (guint i = 0; i < problem->won_by_top_layer->count; i++)
    bitset_remove(&needed_slices, problem->won_by_top_layer->items[i]);
  mark_used_exits(tower, level, problem->exits, problem->lost.length, &needed_slices,
                  &problem->used_exits);
  problem->lost.items[problem->lost.length++] = (guint16)below->answer;
  return effort_spend(tower->effort, 2 + problem->exits->count / 4);
}

/* If the slices found so far prove how all the rest repeat, sets the lasso's cycle_start and
 * returns TRUE. A slice depends only on the slice before it and on the exits' slices. So if both
 * are the same for the next slice as they were for an earlier one, the cycle starts there. */
static gboolean try_close_cycle(Lasso *lost, CommonCycle exit_cycle) {
  guint next = lost->length;
  guint earliest_start = MAX(exit_cycle.start, 1); /* Slice 0 has no slice before it. */
  for (guint period = exit_cycle.period; earliest_start + period <= next;
       period += exit_cycle.period) {
    guint start = next - period;
    if (lost->items[start - 1] == lost->items[next - 1]) {
      lost->cycle_start = (guint16)start;
      return TRUE;
    }
  }
  return FALSE;
}

/* Stores the lost set, whose cycle is closed, as the answer. Returns FALSE if the work must end. */
static gboolean close_problem(Tower *tower, guint level, Problem *problem) {
  problem->answer = level_intern_set(tower, level, &problem->lost);
  if (problem->answer == NO_SET)
    return FALSE;
  NumberList *used_list = bitset_to_list(&problem->used_exits, level_count_sets(tower, level));
  g_ptr_array_add(level_get_set(tower, level, (guint)problem->answer)->certificates, used_list);
  problem->certificate = used_list;
  return level_reserve_memory(tower, level, number_list_bytes(used_list) + LIST_OVERHEAD_BYTES);
}

/* Returns the lost set of the top level for the exits with these ids, or NO_SET. `problems` has a
 * place for each level. */
static int solve(Tower *tower, Problem *problems, const Bitset *exits) {
  guint level = tower->height;
  open_problem(tower, level, &problems[level], exits);
  for (gboolean ok = TRUE; ok;) {
    Problem *problem = &problems[level];
    if (problem->answer != NO_SET) {
      if (level == tower->height)
        return problem->answer;
      level++;
      ok = add_slice(tower, level, &problems[level], problem);
    } else if (try_close_cycle(&problem->lost, problem->exit_cycle)) {
      ok = close_problem(tower, level, problem);
    } else {
      ok = open_next_slice(tower, level, problem, &problems[level - 1]);
      level--;
    }
  }
  return NO_SET;
}

/* Returns the set of the top level that holds only the empty sum, or NO_SET. At each level, its
 * slice 0 is the same set of the level below, and its later slices have no sums. */
static int make_empty_sum_set(Tower *tower) {
  int no_sums = BASE_SET_NO_SUMS, empty_sum = BASE_SET_EMPTY_SUM;
  for (guint level = 1; level <= tower->height; level++) {
    Lasso once = {.length = 2, .cycle_start = 1, .items = {(guint16)empty_sum, (guint16)no_sums}};
    Lasso never = {.length = 1, .cycle_start = 0, .items = {(guint16)no_sums}};
    empty_sum = level_intern_set(tower, level, &once);
    no_sums = level_intern_set(tower, level, &never);
    if (empty_sum == NO_SET || no_sums == NO_SET)
      return NO_SET;
  }
  return empty_sum;
}

int lost_set_find(Tower *tower) {
  /* In misère play the player who cannot move wins, so the empty sum is an exit. */
  int empty_sum = make_empty_sum_set(tower);
  if (empty_sum == NO_SET || tower->too_large)
    return NO_SET;
  Bitset exits = {0};
  bitset_add(&exits, (guint)empty_sum);
  g_autofree Problem *problems = g_new(Problem, tower->height + 1);
  for (guint level = 0; level <= tower->height; level++)
    problems[level].exits = NULL;
  int lost = solve(tower, problems, &exits);
  for (guint level = 0; level <= tower->height; level++)
    g_free(problems[level].exits);
  effort_watch_clock(tower->effort,
                     4 * (guint64)tower->height); /* For the passes over the levels. */
  return lost;
}
