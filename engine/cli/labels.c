#include "cli/labels.h"

/* JSON readers round larger numbers. */
#define JSON_EXACT_BOUND (1ULL << 53)

typedef enum { POSITION, OUTCOME, NIMSUM, BESTMOVE, WINNING, PLIES, N_COLUMNS } Column;

static const char *const column_names[N_COLUMNS] = {"position", "outcome", "nimsum",
                                                    "bestmove", "winning", "plies"};

typedef struct {
  gboolean json;
  GString *out;
} Row;

static void begin_cell(Row row, Column column) {
  if (row.json) {
    text_append(row.out, column == POSITION ? "{\"" : ",\"");
    text_append(row.out, column_names[column]);
    text_append(row.out, "\":");
  } else if (column != POSITION) {
    g_string_append_c(row.out, '\t');
  }
}

static void end_row(Row row) {
  text_append(row.out, row.json ? "}\n" : "\n");
}

static void quote(Row row) {
  if (row.json)
    g_string_append_c(row.out, '"');
}

static void write_missing(Row row) {
  text_append(row.out, row.json ? "null" : "-");
}

static void write_word(Row row, const char *word) {
  quote(row);
  text_append(row.out, word);
  quote(row);
}

static void write_number(Row row, gboolean known, UInt128 number) {
  Row style = {row.json && !uint128_is_below(number, JSON_EXACT_BOUND), row.out};
  if (!known) {
    write_missing(row);
    return;
  }
  quote(style);
  uint128_write(number, row.out);
  quote(style);
}

static void write_move(Row row, const Move *move) {
  if (move->n_takes == 0) {
    write_missing(row);
    return;
  }
  quote(row);
  move_write(move, row.out);
  quote(row);
}

static void write_json_list(const char *moves, GString *out) {
  gboolean more = FALSE;
  g_string_append_c(out, '[');
  Word word;
  for (guint count = 0; word_next(&moves, &word) && !(more = word_is(word, "more")); count++)
    g_string_append_printf(out, "%s\"%.*s\"", count > 0 ? "," : "", (int)word.length, word.text);
  text_append(out, more ? "],\"more\":true" : "]");
}

static void write_winning(Row row, Solver *solver, const Position *position) {
  g_autoptr(GString) moves = g_string_new(NULL);
  gboolean known = solver_write_winning(solver, position, moves);
  gboolean none = g_str_equal(moves->str, "none");
  if (known && row.json)
    write_json_list(none ? "" : moves->str, row.out);
  else if (known && !none)
    text_append(row.out, moves->str);
  else
    write_missing(row);
}

void labels_write_header(LabelFormat format, GString *out) {
  for (Column column = 0; format == LABELS_TSV && column < N_COLUMNS; column++)
    g_string_append_printf(out, "%s%c", column_names[column], column == PLIES ? '\n' : '\t');
}

void labels_write_row(LabelFormat format, Solver *solver, const Position *position, GString *out) {
  Row row = {format == LABELS_JSON, out};
  Verdict verdict;
  solver_solve(solver, position, &verdict);
  /* Where the sum decides nothing, it must not use up the time for what does. */
  UInt128 sum = {0};
  guint64 wide = effort_limit_nodes(solver_effort(solver), 100 * NODES_PER_MS);
  gboolean has_sum = solver_nimsum(solver, position, &sum.low) == NIMSUM_KNOWN;
  effort_set_max_nodes(solver_effort(solver), wide);
  /* A guess is no label. */
  if (verdict.outcome == OUTCOME_UNKNOWN)
    verdict.move.n_takes = 0;

  begin_cell(row, POSITION);
  quote(row);
  position_write(position, out);
  quote(row);
  begin_cell(row, OUTCOME);
  write_word(row, outcome_name(verdict.outcome));
  begin_cell(row, NIMSUM);
  write_number(row, has_sum, sum);
  begin_cell(row, BESTMOVE);
  write_move(row, &verdict.move);
  begin_cell(row, WINNING);
  write_winning(row, solver, position);
  begin_cell(row, PLIES);
  write_number(row, verdict.has_plies, verdict.plies);
  end_row(row);
}

void labels_write_error(LabelFormat format, GString *out) {
  Row row = {format == LABELS_JSON, out};
  for (Column column = 0; column < N_COLUMNS; column++) {
    begin_cell(row, column);
    if (column == OUTCOME)
      write_word(row, "error");
    else
      write_missing(row);
  }
  end_row(row);
}
