#include "cli/labels.h"

#include "io/json-writer.h"

/* In misère play the nim-sum decides nothing, so it must not use up the time for what does. */
#define MAX_NIMSUM_NODES (100 * NODES_PER_MS)

typedef enum { POSITION, OUTCOME, NIMSUM, BESTMOVE, WINNING, PLIES, N_COLUMNS } Column;

static const char *const column_names[N_COLUMNS] = {"position", "outcome", "nimsum",
                                                    "bestmove", "winning", "plies"};

/* Writes the cells of one row in either format. */
typedef struct {
  gboolean is_json;
  JsonWriter json;
  GString *out;
} RowWriter;

static RowWriter begin_row(LabelFormat format, GString *out) {
  RowWriter row = {.is_json = format == LABELS_JSON, .json = {.out = out}, .out = out};
  if (row.is_json)
    json_begin_object(&row.json);
  return row;
}

static void end_row(RowWriter *row) {
  if (row->is_json)
    json_end_object(&row->json);
  g_string_append_c(row->out, '\n');
}

static void begin_cell(RowWriter *row, Column column) {
  if (row->is_json)
    json_write_key(&row->json, column_names[column]);
  else if (column != POSITION)
    g_string_append_c(row->out, '\t');
}

/* NULL is a missing value. */
static void write_text(RowWriter *row, Column column, const char *text) {
  begin_cell(row, column);
  if (!row->is_json)
    text_append(row->out, text != NULL ? text : "-");
  else if (text != NULL)
    json_write_string(&row->json, text);
  else
    json_write_null(&row->json);
}

/* NULL is a missing value. */
static void write_number(RowWriter *row, Column column, const UInt128 *number) {
  if (number == NULL) {
    write_text(row, column, NULL);
    return;
  }
  begin_cell(row, column);
  if (row->is_json)
    json_write_uint128(&row->json, *number);
  else
    uint128_write(*number, row->out);
}

/* `moves` is a list as the protocol prints it: it may be "none", or end in "more". */
static void write_moves(RowWriter *row, Column column, const char *moves) {
  gboolean is_empty = g_str_equal(moves, "none");
  if (!row->is_json) {
    write_text(row, column, is_empty ? NULL : moves);
    return;
  }
  begin_cell(row, column);
  json_begin_array(&row->json);
  Word move = {0};
  while (!is_empty && word_next(&moves, &move) && !word_is(move, "more"))
    json_write_word(&row->json, move);
  json_end_array(&row->json);
  if (word_is(move, "more")) {
    json_write_key(&row->json, "more");
    json_write_boolean(&row->json, TRUE);
  }
}

static gboolean find_nimsum(Solver *solver, const Position *position, UInt128 *sum) {
  *sum = (UInt128){0};
  guint64 max_nodes = effort_limit_nodes(solver_effort(solver), MAX_NIMSUM_NODES);
  gboolean known = solver_nimsum(solver, position, &sum->low) == NIMSUM_KNOWN;
  effort_set_max_nodes(solver_effort(solver), max_nodes);
  return known;
}

void labels_write_header(LabelFormat format, GString *out) {
  for (Column column = 0; format == LABELS_TSV && column < N_COLUMNS; column++)
    g_string_append_printf(out, "%s%c", column_names[column], column == PLIES ? '\n' : '\t');
}

void labels_write_row(LabelFormat format, Solver *solver, const Position *position, GString *out) {
  Verdict verdict;
  solver_solve(solver, position, &verdict);
  UInt128 sum;
  gboolean has_sum = find_nimsum(solver, position, &sum);
  /* When the outcome is unknown the solver's move is a guess, which must not become a label. */
  gboolean has_move = verdict.outcome != OUTCOME_UNKNOWN && verdict.move.n_takes > 0;

  RowWriter row = begin_row(format, out);
  g_autoptr(GString) text = g_string_new(NULL);
  position_write(position, text);
  write_text(&row, POSITION, text->str);
  write_text(&row, OUTCOME, outcome_name(verdict.outcome));
  write_number(&row, NIMSUM, has_sum ? &sum : NULL);
  move_write(&verdict.move, text_clear(text));
  write_text(&row, BESTMOVE, has_move ? text->str : NULL);
  if (solver_write_winning_moves(solver, position, text_clear(text)))
    write_moves(&row, WINNING, text->str);
  else
    write_text(&row, WINNING, NULL);
  write_number(&row, PLIES, verdict.has_plies ? &verdict.plies : NULL);
  end_row(&row);
}

void labels_write_error(LabelFormat format, GString *out) {
  RowWriter row = begin_row(format, out);
  for (Column column = 0; column < N_COLUMNS; column++)
    write_text(&row, column, column == OUTCOME ? "error" : NULL);
  end_row(&row);
}
