#include "match/config/plan.h"

#include "game/notation.h"
#include "io/diagnostic.h"
#include "positions/position-file.h"
#include "positions/sample.h"

#define MANY_OBJECTS 10000

typedef struct {
  guint first, second;
} Couple;

static gboolean read_book(Plan *plan, GError **error) {
  const Rules *rules = &plan->config->options.rules;
  g_auto(PositionFile) file;
  if (!position_file_open(&file, plan->config->book, error))
    return FALSE;
  g_autoptr(GString) text = g_string_new(NULL);
  guint64 n_finished = 0;
  double largest = 0;
  while (position_file_next(&file, rules, &plan->opening, error) == READ_POSITION) {
    position_write(&plan->opening, text_clear(text));
    largest = MAX(largest, position_count_objects(&plan->opening));
    if (rules_is_over(rules, &plan->opening))
      n_finished++;
    else
      g_ptr_array_add(plan->book, g_strdup(text->str));
  }
  if (largest > MANY_OBJECTS && *error == NULL)
    print_note("%s: an opening has %.0f objects; a game can last a move for each, and every move "
               "sends all those before it",
               file.file.name, largest);
  if (n_finished > 0 && *error == NULL)
    print_note("%s: skipped %" G_GUINT64_FORMAT " with no move left", file.file.name, n_finished);
  return *error == NULL && (plan->book->len > 0 ||
                            input_error(error, "%s holds no position to play", file.file.name));
}

static void shuffle(GPtrArray *book, guint64 seed) {
  Random random = {seed};
  for (guint i = 1; i < book->len; i++) {
    guint64 other = random_between(&random, 0, i);
    gpointer held = book->pdata[i];
    book->pdata[i] = book->pdata[other];
    book->pdata[other] = held;
  }
}

static void G_GNUC_PRINTF(2, 3) digest(GChecksum *checksum, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void digest_entrant(GChecksum *checksum, const Entrant *entrant) {
  const TimeControl *limits = &entrant->control;
  g_autofree char *command = launch_to_shell_command(&entrant->spec.launch);
  digest(checksum, "engine %s\n%s\n%s", entrant->name, command,
         dialect_name(entrant->spec.dialect));
  const guint64 numbers[] = {(guint64)limits->base, (guint64)limits->increment,
                             limits->moves,         (guint64)limits->movetime,
                             limits->nodes,         limits->depth};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    digest(checksum, "%" G_GUINT64_FORMAT, numbers[i]);
  for (guint i = 0; i < entrant->spec.settings->len; i++) {
    const Setting *setting = entrant->spec.settings->pdata[i];
    digest(checksum, "option %s\n%s", setting->name, setting->value);
  }
}

/* Stored in PGN, so a change to this, or to the openings that a seed gives, orphans users' files.
 */
static char *identify(const Plan *plan) {
  const Config *config = plan->config;
  const Rules *rules = &config->options.rules;
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  digest(checksum, "rules %s %d %" G_GUINT64_FORMAT, rules->name, rules->misere, rules->max_take);
  digest(checksum, "seed %" G_GUINT64_FORMAT " start %" G_GUINT64_FORMAT " pairings %u",
         config->seed, config->book_start, plan->pairings->len);
  for (guint i = 0; i < config->entrants->len; i++)
    digest_entrant(checksum, config->entrants->pdata[i]);
  for (guint i = 0; i < plan->book->len; i++)
    digest(checksum, "%s", (const char *)plan->book->pdata[i]);
  return g_strndup(g_checksum_get_string(checksum), 16);
}

gboolean plan_init(Plan *plan, const Config *config, GError **error) {
  *plan = (Plan){.config = config,
                 .pairings = g_array_new(FALSE, FALSE, sizeof(Couple)),
                 .book = g_ptr_array_new_with_free_func(g_free),
                 .solver = solver_new(&config->options.rules)};
  guint n_entrants = config->entrants->len;
  for (guint first = 0; first < (config->gauntlet ? config->n_seeds : n_entrants); first++)
    for (guint second = first + 1; second < n_entrants; second++)
      g_array_append_vals(plan->pairings, &(Couple){first, second}, 1);
  if (config->book != NULL && !read_book(plan, error))
    return FALSE;
  if (config->shuffle)
    shuffle(plan->book, config->seed);
  plan->identity = identify(plan);
  return TRUE;
}

void plan_clear(Plan *plan) {
  g_array_unref(plan->pairings);
  g_ptr_array_unref(plan->book);
  g_free(plan->identity);
  solver_free(plan->solver);
  position_clear(&plan->opening);
}

guint64 plan_games_per_round(const Plan *plan) {
  return 2 * (guint64)plan->pairings->len;
}

guint64 plan_total(const Plan *plan) {
  return plan->config->rounds * plan_games_per_round(plan);
}

guint64 plan_share(const Plan *plan) {
  const Config *config = plan->config;
  if (config->n_shards == 0)
    return plan_total(plan);
  guint64 rounds = config->rounds / config->n_shards;
  return (rounds + (config->shard <= config->rounds % config->n_shards)) *
         plan_games_per_round(plan);
}

gboolean plan_find(const Plan *plan, guint64 from, Fixture *fixture) {
  const Config *config = plan->config;
  guint64 per_round = plan_games_per_round(plan), round = from / per_round;
  if (config->n_shards > 0 && round % config->n_shards != config->shard - 1) {
    round += (config->shard - 1 + config->n_shards - round % config->n_shards) % config->n_shards;
    from = round * per_round;
  }
  Couple couple = g_array_index(plan->pairings, Couple, from % per_round / 2);
  *fixture = (Fixture){from, round + 1, {couple.first, couple.second}};
  if (from % 2 == 1)
    *fixture = (Fixture){from, round + 1, {couple.second, couple.first}};
  return round < config->rounds;
}

const Position *plan_opening(Plan *plan, guint64 round) {
  if (round == plan->opening_round)
    return &plan->opening;
  plan->opening_round = round;
  if (plan->book->len > 0) {
    const char *text = plan->book->pdata[(round + plan->config->book_start - 2) % plan->book->len];
    notation_read_position(solver_rules(plan->solver), &plan->opening, text, NULL);
  } else {
    Random random = {plan->config->seed};
    random_mix(&random, round);
    sample_opening(plan->solver, &random, &plan->opening);
  }
  return &plan->opening;
}
