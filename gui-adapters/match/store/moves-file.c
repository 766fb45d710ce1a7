#include "match/store/moves-file.h"

#include "pgn/move-comment.h"
#include "positions/table-row.h"

#define HEADER "game,ply,engine,position,move,outcome,kept_win,ms,score\n"
/* A long game on many heaps is written in pieces of this size, so that memory stays flat. */
#define PIECE_BYTES 65536

gboolean moves_file_open(MovesFile *file, const Config *config, GError **error) {
  *file = (MovesFile){0};
  const char *path = config->moves_path;
  if (path == NULL)
    return TRUE;
  if (!journal_open(&file->journal, path, error))
    return FALSE;
  /* A slip such as `-moves old-games.pgn` must not cost anyone their games. */
  if (journal_size(&file->journal) > 0 && !journal_may_hold_record(&file->journal, 0, HEADER)) {
    journal_close(&file->journal);
    return input_error(error, "-moves would replace %s, which is not a file of moves", path);
  }
  file->writer = journal_new_writer(&file->journal);
  file->rows = g_string_new(NULL);
  file->cell = g_string_new(NULL);
  return TRUE;
}

static void begin(MovesFile *file) {
  file->has_begun = TRUE;
  journal_cut(&file->journal, 0, &file->error);
  text_append(file->rows, HEADER);
}

static void flush(MovesFile *file) {
  if (file->rows->len > 0)
    background_writer_append(file->writer, file->rows->str, file->rows->len);
  text_clear(file->rows);
}

/* Appends the cells from `position` to `kept_win`, each with a comma before it. */
static void write_move(MovesFile *file, const History *history, guint ply, const Grader *grader) {
  static const char *const outcomes[] = {",loss", ",unknown", ",win"};
  static const char *const grades[] = {
      [GRADE_NONE] = ",", [GRADE_KEPT_WIN] = ",1", [GRADE_MISTAKE] = ",0"};
  GString *rows = file->rows;
  g_string_append_c(rows, ',');
  position_write(&file->position, rows);
  g_string_append_c(rows, ',');
  Word move = history_move_text(history, ply);
  text_append_length(rows, move.text, move.length);
  text_append(rows, outcomes[grader_outcome(grader, ply) - OUTCOME_LOSS]);
  text_append(rows, grades[grader_grade(grader, ply)]);
}

/* Appends the cells `ms` and `score`, and ends the row. */
static void write_time_and_score(MovesFile *file, Word comment_text) {
  text_append_length(text_clear(file->cell), comment_text.text, comment_text.length);
  MoveComment comment;
  if (!move_comment_parse(file->cell->str, &comment)) {
    text_append(file->rows, ",,\n");
    return;
  }
  g_string_append_c(file->rows, ',');
  text_append_number(file->rows, comment.ms);
  g_string_append_c(file->rows, ',');
  move_comment_write_score(&comment, file->rows);
  g_string_append_c(file->rows, '\n');
}

static GString *name_cell(const Record *record, Tag tag) {
  g_autofree char *name = text_printable(word_of(record_tag(record, tag)), MAX_PRINTED_NAME_BYTES);
  GString *cell = g_string_new(",");
  table_write_text(name, ",;", cell);
  return cell;
}

void moves_file_add(MovesFile *file, const Record *record, const History *history,
                    const Grader *grader, guint64 number) {
  if (file->writer == NULL)
    return;
  if (!file->has_begun)
    begin(file);
  guint64 tagged, total;
  if (*record_tournament_id(record) != '\0' &&
      text_to_fraction(record_tag(record, TAG_GAME), &tagged, &total))
    number = tagged;
  g_autoptr(GString) white = name_cell(record, TAG_WHITE), black = name_cell(record, TAG_BLACK);
  const char *comments = record->move_comments->str;
  position_copy(&file->position, &history->start);
  for (guint ply = 0; ply < history_length(history); ply++) {
    text_append_number(file->rows, number);
    g_string_append_c(file->rows, ',');
    text_append_number(file->rows, ply + 1);
    text_append(file->rows, history_mover(history, ply) == SIDE_P1 ? white->str : black->str);
    write_move(file, history, ply, grader);
    write_time_and_score(file, record_next_move_comment(&comments));
    history_replay(history, ply, &file->position);
    if (file->rows->len >= PIECE_BYTES)
      flush(file);
  }
  flush(file);
}

static void add_loaded_game(const Loader *loader, const Record *record, const History *history,
                            gpointer file) {
  if (history != NULL)
    moves_file_add(file, record, history, &loader->grader, loader->standings.n_games);
}

void moves_file_follow(MovesFile *file, Loader *loader) {
  loader_add_observer(loader, add_loaded_game, file);
}

gboolean moves_file_is_behind(MovesFile *file) {
  return file->writer != NULL && background_writer_is_behind(file->writer);
}

gboolean moves_file_finish(MovesFile *file, GError **error) {
  if (file->writer == NULL)
    return TRUE;
  /* Even without a game, a new file gets its header. */
  if (!file->has_begun && journal_size(&file->journal) == 0)
    begin(file);
  flush(file);
  int failure = background_writer_finish(g_steal_pointer(&file->writer));
  if (file->error == NULL && failure != 0)
    (void)host_error(&file->error, "cannot write all of %s: %s", file->journal.path,
                     g_strerror(failure));
  gboolean is_whole = file->error == NULL && journal_sync(&file->journal, &file->error);
  if (!is_whole)
    g_propagate_error(error, file->error);
  journal_close(&file->journal);
  g_string_free(file->rows, TRUE);
  g_string_free(file->cell, TRUE);
  position_clear(&file->position);
  return is_whole;
}
