/* Command lines written for fastchess (74deac23) and cutechess-cli (5e84232b). Between them, the
 * three tables hold every flag and key of those programs' manuals, but for buttons (start-up.c). */
#include "match/results.h"

#define MATCH "bouton-match bouton bouton -rounds 1 -each timemargin=100000 -ratinginterval 0"

static const char *const accepted[] = {
    "-help",
    "-version",
    "-concurrency 2 -force-concurrency -recover -startup-ms 60000",
    "-concurrency 0",
    "-concurrency -1",
    "-concurrency -1000",
    "-games 2 -repeat -srand 5 -event Cup -site Here -ratinginterval 10",
    "-games 1 -repeat 2",
    "-tournament roundrobin -tournament round-robin -tournament gauntlet -seeds 1",
    "-sprt elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized model=logistic",
    "-openings file=book format=epd order=sequential order=random start=1 policy=round",
    "-pgnout file=a.pgn append=true -log file=log append=true engine=true",
    "-pgnout b.pgn min fi",
    "-pgnout file=c.pgn min=false nodes=true seldepth=true nps=false hashfull=true timeleft=true",
    "-output format=cutechess",
    "-output format=fastchess -report penta=true -report penta=false",
    "-use-affinity",
    "-debug",
    "-debug all",
    "-engine cmd=bouton name=C dir=. proto=uci 'args=--skill 3' arg=--seed arg=4 debug",
    "-each tc=40/1:30+0.5 st=9 nodes=9 depth=3 plies=3 restart=auto restart=off restart=on",
    "-each 'initstr=isready' stderr=errors option.Hash=16",
};

/* The flags, and what the note must call them. */
static const char *const ignored[][2] = {
    {"-draw movenumber=34 movecount=8 score=20 -resign movecount=3 score=600 twosided=true",
     "-draw, -resign"},
    {"-maxmoves 200 -tb /tb -tbpieces 5 -tbignore50 -tbadjudicate BOTH",
     "-maxmoves, -tb, -tbpieces, -tbignore50, -tbadjudicate"},
    {"-variant standard -wait 5 -bookmode disk", "-variant standard, -wait, -bookmode"},
    {"-scoreinterval 1 -outcomeinterval 9 -resultformat wide",
     "-scoreinterval, -outcomeinterval, -resultformat"},
    {"-autosaveinterval 0 -config outname=c.json discard=true stats=false",
     "-autosaveinterval, -config"},
    {"-crc32 pgn=true -check-mate-pvs -show-latency", "-crc32, -check-mate-pvs, -show-latency"},
    {"-openings file=book plies=8 policy=default", "-openings plies=, -openings policy=default"},
    {"-pgnout notation=san append=false nodes=true seldepth=true nps=true file=b.pgn",
     "-pgnout notation=, -pgnout append=false"},
    {"-pgnout file=c.pgn hashfull=true tbhits=true pv=true timeleft=true", "-pgnout pv="},
    {"-pgnout file=d.pgn latency=true min=true match_line=.*",
     "-pgnout latency=, -pgnout match_line="},
    {"-log file=log level=trace append=false compress=true realtime=false engine=false",
     "-log level=, -log append=false, -log compress=, -log realtime=, -log engine=false"},
    {"-each trust whitepov bookdepth=4 -each trust",
     "-engine trust, -engine whitepov, -engine bookdepth="},
};

/* The flags, and how their refusal begins. */
static const char *const refused[][2] = {
    {"-quick cmd=a cmd=b book=c", "-quick is not supported"},
    {"-noswap", "-noswap is not supported"},
    {"-reverse", "-reverse is not supported"},
    {"-strict", "-strict is not supported"},
    {"-epdout file=e append=true", "-epdout is not supported"},
    {"-config file=config.json", "-config file= is not supported"},
    {"--compliance ./engine", "-compliance is not supported"},
    {"-ucinewgame-ms 5", "-ucinewgame-ms is not supported"},
    {"-ping-ms 5", "-ping-ms is not supported"},
    {"-variant fischerandom", "-variant is not supported"},
    {"-tournament knockout", "-tournament must be roundrobin or gauntlet, not 'knockout'"},
    {"-tournament pyramid", "-tournament must be roundrobin or gauntlet, not 'pyramid'"},
    {"-repeat 4", "-repeat must be"},
    {"-games 3", "-games must be even"},
    {"-engines", "-engines needs a value"},
    {"-sprt elo0=0 elo1=5 model=bayesian", "-sprt model=bayesian is not supported"},
    {"-openings file=book format=pgn", "-openings format=pgn is not supported"},
    {"-openings file=book policy=encounter", "-openings policy=encounter is not supported"},
    {"-each conf=Stockfish", "-engine conf= is not supported"},
    {"-each book=book.bin", "-engine book= is not supported"},
    {"-each ponder", "-engine ponder is not supported"},
    {"-each tscale=2", "-engine tscale= is not supported"},
    {"-each proto=xboard", "proto must be"},
    {"-use-affinity 3-1", "the end of a range of -use-affinity must be"},
    {"-output format=xml", "-output takes format=cutechess or format=fastchess"},
};

static Scratch *scratch_with_book(void) {
  Scratch *scratch = scratch_new();
  scratch_write(scratch, "book", "1/2\n2/2\n1/3\n3/3\n");
  return scratch;
}

static void test_accepted(void) {
  g_autoptr(Scratch) scratch = scratch_with_book();
  for (gsize i = 0; i < G_N_ELEMENTS(accepted); i++) {
    g_autoptr(Process) match = process_run_ok(scratch, MATCH " %s", accepted[i]);
    g_assert_null(strstr(match->err, "ignoring"));
  }
}

static void test_ignored(void) {
  g_autoptr(Scratch) scratch = scratch_with_book();
  for (gsize i = 0; i < G_N_ELEMENTS(ignored); i++) {
    g_autoptr(Process) match = process_run_ok(scratch, MATCH " -csv %s", ignored[i][0]);
    g_autofree char *note = g_strdup_printf(
        "bouton-match: ignoring what cannot change a result here: %s\n", ignored[i][1]);
    assert_stderr(match, note);
    assert_standings(match, "name,games\nbouton,2\nbouton (2),2\n");
  }
}

static void test_refusals_come_in_one_run(void) {
  g_autoptr(Scratch) scratch = scratch_with_book();
  g_autoptr(GString) all = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autoptr(Process) match = process_run(scratch, MATCH " %s", refused[i][0]);
    g_autofree char *message = g_strdup_printf("bouton-match: %s...\nTry...\n", refused[i][1]);
    assert_status(match, 2);
    assert_stderr(match, message);
    g_string_append_printf(all, " %s", refused[i][0]);
  }
  g_autoptr(Process) match = process_run(scratch, MATCH "%s", all->str);
  assert_status(match, 2);
  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autofree char *line = g_strdup_printf("  %s...", refused[i][1]);
    assert_stderr_has(match, line);
  }
}

static void test_fastchess_sprt(void) {
  g_autoptr(Scratch) scratch = scratch_with_book();
  g_autoptr(Process) match = process_run_ok(
      scratch, "bouton-match -engine cmd=bouton name=New option.Hash=1 nodes=2000 "
               "-engine 'cmd=bouton --skill 0 --seed 1' name=Old option.Hash=2 nodes=1000 "
               "-openings file=book format=epd order=random -each tc=300+5 "
               "-resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 "
               "-sprt elo0=0 elo1=50 alpha=0.05 beta=0.05 -rounds 100000 -concurrency 3 "
               "-pgnout notation=san nodes=true file=./sprt.pgn");
  assert_stdout_has(match, "...H1 accepted...");
}

/* OpenBench gives no -output. It stops at an empty line, and takes the third word of a line that
 * holds "Finished game" for the game's number, and the seventh for its result. */
static void test_openbench(void) {
  g_autoptr(Scratch) scratch = scratch_with_book();
  g_autoptr(Process) match = process_run_ok(
      scratch,
      "bouton-match -recover -variant standard -testEnv -concurrency 2 -rounds 4 -games 2 "
      "-resign movecount=3 score=400 -draw movenumber=40 movecount=8 score=10 "
      "-engine dir=. cmd=bouton proto=uci tc=80.00+0.08 timemargin=250 option.Hash=16 name=dev "
      "-engine dir=. cmd=bouton proto=uci tc=inf nodes=5000 option.Hash=16 name=base "
      "-openings file=book format=epd order=random start=1001 -srand 7 "
      "-pgnout file=games.pgn seldepth=true nodes=true 'match_line=^info string pgncomment .*'");
  g_assert_cmpuint(text_count(match->out, "^Finished game [1-8] \\S+ vs \\S+: (1-0|0-1) "), ==, 8);
  g_assert_null(strstr(match->out, "\n\n"));
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 8);
}

static void assert_tags(const Scratch *scratch, const char *tag, const char *expected) {
  g_autofree char *values = pgn_tag_values(scratch, "games.pgn", tag);
  g_assert_cmpstr(values, ==, expected);
}

#define A_AND_B "bouton-match -engine name=A -engine name=B -each cmd=bouton nodes=9 -openings book"

static void test_single_games(void) {
  const char *const ways[] = {"-rounds 4 -games 1", "-rounds 4 -repeat 1",
                              "-rounds 2 -games 2 -repeat 1"};
  for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
    g_autoptr(Scratch) scratch = scratch_with_book();
    run_ok(scratch, A_AND_B " %s -pgnout games.pgn", ways[i]);
    assert_tags(scratch, "White", "A\nB\nA\nB\n");
    assert_tags(scratch, "FEN", "1/2 p1\n2/2 p1\n1/3 p1\n3/3 p1\n");
  }
}

static void test_single_games_resume_and_shard(void) {
  g_autoptr(Scratch) scratch = scratch_with_book();
  scratch_make_folder(scratch, "shards");
  run_ok(scratch, A_AND_B " -games 1 -rounds 5 -pgnout whole.pgn");
  for (int shard = 1; shard <= 2; shard++)
    run_ok(scratch, A_AND_B " -games 1 -rounds 5 -shard %d/2 -pgnout shards/%d.pgn", shard, shard);
  assert_same_games(scratch, "whole.pgn", "shards");

  run_ok(scratch, A_AND_B " -games 1 -rounds 3 -pgnout games.pgn");
  g_autoptr(Process) in_pairs = process_run(scratch, A_AND_B " -pgnout games.pgn -resume");
  assert_stderr_has(in_pairs, "...is not from this tournament...");
  run_ok(scratch, A_AND_B " -games 1 -rounds 5 -pgnout games.pgn -resume");
  assert_tags(scratch, "White", "A\nB\nA\nB\nA\n");
}

/* The stand-in for sbatch runs each job at once, and an array as the tasks 1 and 2. */
static Process *run_on_fake_slurm(const Scratch *scratch, const char *command) {
  scratch_write(scratch, "sbatch",
                "#!/bin/sh\ncat >job\n"
                "for i in 1 2; do SLURM_ARRAY_TASK_ID=$i sh job >out || exit; done\necho 7\n");
  scratch_write(scratch, "squeue", "#!/bin/sh\n");
  run_ok(scratch, "chmod +x sbatch squeue");
  g_autofree char *path = g_strdup_printf("PATH=%s:%s", scratch, g_getenv("PATH"));
  Process *match = process_run_with(scratch, &(ProcessOptions){.env = {path}},
                                    "%s -slurm 2 -pgnout shards", command);
  assert_status(match, 0);
  return match;
}

static void test_single_games_on_slurm(void) {
  g_autoptr(Scratch) scratch = scratch_with_book();
  run_ok(scratch, A_AND_B " -repeat 1 -rounds 5 -pgnout whole.pgn");
  process_free(run_on_fake_slurm(scratch, A_AND_B " -repeat 1 -rounds 5"));
  assert_same_games(scratch, "whole.pgn", "shards");
  g_autoptr(Process) again = run_on_fake_slurm(scratch, A_AND_B " -repeat 1 -rounds 5");
  assert_stdout(again, "Every game has been played...\n");
}

static void test_infinite_time(void) {
  const char *const cases[][2] = {{"inf", "go"},
                                  {"infinite", "go"},
                                  {"inf nodes=7", "go nodes 7"},
                                  {"inf/5+0.1", "go p1time 5000 p2time 5000 p1inc 100 p2inc 100"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Scratch) scratch = scratch_new();
    run_ok(scratch, MATCH " -each tc=%s -log log", cases[i][0]);
    g_autoptr(Process) first_go = process_run_ok(scratch, "grep -m 1 -o -w 'go\\( .*\\)\\?$' log");
    g_assert_cmpstr(g_strchomp(first_go->out), ==, cases[i][1]);
  }
}

static void test_override_warning(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = process_run_ok(
      scratch, "bouton-match -engine name=A plies=2 option.Hash=1 -engine name=B plies=2 nodes=9 "
               "-each cmd=bouton depth=3 option.hash=1 nodes=9 -rounds 1 -ratinginterval 0");
  assert_stderr(match, "bouton-match: -engine 'plies=2' overrides -each 'depth=3'; in fastchess "
                       "and cutechess, -each would win\n");
}

static void test_arg(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "spy", "printf '%s\\n' \"$@\" >arguments; exec bouton\n");
  run_ok(scratch, "bouton-match -each arg=last -engine 'cmd=sh spy' \"arg=it's one\" arg= "
                  "-engine 'cmd=sh -c bouton' -rounds 1");
  g_autofree char *arguments = scratch_read(scratch, "arguments");
  g_assert_cmpstr(arguments, ==, "it's one\n\nlast\n");
}

static void test_site(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, MATCH " -site 'Our club' -pgnout games.pgn");
  /* The cut falls between the first game's Site and Tournament tags. */
  run_ok(scratch, "truncate -s 70 games.pgn");
  run_ok(scratch, MATCH " -site 'Our club' -pgnout games.pgn -resume");
  assert_tags(scratch, "Site", "Our club\nOur club\n");

  run_ok(scratch, "sh -c 'head -n 7 games.pgn >torn; cat torn >>games.pgn'");
  g_autoptr(Process) report = process_run_ok(scratch, "bouton-match -report games.pgn -csv");
  assert_stderr(report, "bouton-match: games left out, as cut short...\n");
  assert_standings(report, "name,games\nbouton,2\nbouton (2),2\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/foreign-flags/flags-that-we-carry-out-are-accepted", test_accepted);
  g_test_add_func("/foreign-flags/harmless-flags-are-ignored-with-one-note", test_ignored);
  g_test_add_func("/foreign-flags/one-run-names-every-refusal", test_refusals_come_in_one_run);
  g_test_add_func("/foreign-flags/an-sprt-written-for-fastchess-runs", test_fastchess_sprt);
  g_test_add_func("/foreign-flags/a-match-written-as-by-openbench-runs", test_openbench);
  g_test_add_func("/foreign-flags/single-games-alternate-sides", test_single_games);
  g_test_add_func("/foreign-flags/single-games-resume-and-shard",
                  test_single_games_resume_and_shard);
  g_test_add_func("/foreign-flags/single-games-run-on-slurm", test_single_games_on_slurm);
  g_test_add_func("/foreign-flags/tc-inf-means-no-clock", test_infinite_time);
  g_test_add_func("/foreign-flags/overriding-each-draws-a-warning", test_override_warning);
  g_test_add_func("/foreign-flags/arg-passes-one-word-as-it-is", test_arg);
  g_test_add_func("/foreign-flags/site-is-stored-and-a-torn-game-still-resumes", test_site);
  return g_test_run();
}
