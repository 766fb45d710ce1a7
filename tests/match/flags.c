/* bouton-match refuses a wrong command line, and names what is wrong. */
#include "support/process.h"

static const struct {
  const char *flags, *message;
} refusals[] = {
    {"-frob", "unknown flag '-frob'"},
    {"-each tc=fast", "tc must be seconds..."},
    {"-each color=red", "unknown engine key 'color'..."},
    {"-each option.Misere=true",
     "the referee must know the rules too: give -misere in place of option.Misere"},
    {"-games 3", "-games must be even..."},
    {"-sprt elo0=1 elo1=0", "-sprt needs elo0 below elo1..."},
    {"-rules kayles -max-take 2", "-max-take does not apply to kayles"},
    {"-rules kayles -max-take 2 -pgnout new.pgn -resume", "-max-take does not apply to kayles"},
    {"-resume", "-resume needs..."},
    {"-slurm 2 -pgnout games -concurrency 0", "-slurm needs a -concurrency above 0..."},
    {"-shard 0/2", "-shard must be like 3/8..."},
    {"-rounds", "-rounds needs a value"},
    {"-each name=A", "two engines are named 'A'"},
};

static void test_wrong_flags_are_refused(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_autoptr(Process) match =
        process_run(scratch, "bouton-match bouton bouton %s", refusals[i].flags);
    g_autofree char *expected = g_strdup_printf("bouton-match: %s\n...\n", refusals[i].message);
    assert_status(match, 2);
    assert_stdout(match, "");
    assert_stderr(match, expected);
  }
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/flags/a-wrong-command-line-is-refused-by-name", test_wrong_flags_are_refused);
  return g_test_run();
}
