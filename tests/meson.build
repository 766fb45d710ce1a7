# Nothing here is built until the tests or the benchmarks ask for it.
support = declare_dependency(
  include_directories: '.',
  dependencies: engine,
  compile_args: [
    '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
  ],
)
support = declare_dependency(
  dependencies: support,
  link_with: static_library('support', 'support/dialogue.c', 'support/game.c', 'support/oracle.c',
    'support/files.c', 'support/process.c', 'support/shell.c', 'support/text.c',
    dependencies: support, build_by_default: false),
)

fake_engine = executable('fake-engine', 'support/fake-engine.c', dependencies: engine,
  build_by_default: false)

common = {
  'protocol': 'tap',
  'timeout': 400,
  'depends': [programs, fake_engine],
  'env': {
    'BUILD': meson.project_build_root(),
    'SANITIZED': get_option('b_sanitize') == 'none' ? '' : 'yes',
    'G_SLICE': 'always-malloc',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  },
}

# The unit suite is what also runs under an emulator. The slow one stays away from sanitizers.
suites = {'protocol/timing': [], 'solve/values': 'slow'}
foreach name : [
  'game/notation',
  'protocol/line-reader',
  'protocol/timing',
  'solve/families',
  'solve/nim',
  'solve/quotient',
  'solve/skill',
  'solve/values',
]
  program = executable(name.underscorify(), name + '.c', dependencies: support,
    build_by_default: false)
  test(name, program, args: '--keep-going', suite: suites.get(name, 'unit'), kwargs: common)
  if name == 'solve/values'
    test('solve/values-on-threads', program, suite: ['unit', 'threads'], kwargs: common,
      args: ['-p', '/values/random-games-agree-with-the-definition'])
  endif
endforeach

if gio.found()
  program = executable('match_stats', 'match/stats.c', '../gui-adapters/match/rating/stats.c',
    dependencies: driver, build_by_default: false)
  test('match/stats', program, args: '--keep-going', kwargs: common)
endif

examples = executable('examples', 'support/examples.c', dependencies: support,
  build_by_default: false)
foreach page : [
  'PROTOCOL.md',
  'README.md',
  'engine/docs/bouton.6',
  'engine/docs/games.md',
  'engine/docs/harnesses.md',
  'gui-adapters/check/bouton-check.6',
  'gui-adapters/examples/README.md',
  'gui-adapters/match/README.md',
  'gui-adapters/match/bouton-match.6',
  'gui-adapters/match/clusters.md',
  'gui-adapters/play/bouton-play.6',
  'tests/cli/games.md',
  'tests/cli/limits.md',
  'tests/cli/solve.md',
  'tests/match/pgn.md',
  'tests/clients/managers.md',
  'tests/play/play.md',
  'tests/protocol/commands.md',
  'tests/protocol/thinking.md',
]
  test(page, examples, args: ['--keep-going', page], kwargs: common)
endforeach
foreach page : ['engine/docs/adding-a-game.md', 'tests/packaging/install.md']
  test(page, examples, args: ['--keep-going', page], suite: 'packaging', priority: 1, kwargs: common)
endforeach

# Telling libsoup's leaks from ours takes whole stacks, which its frames lack the pointers for.
with_libsoup = common + {'env': common['env'] + {
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=12',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'web/libsoup.supp'),
}}
web_page = 'gui-adapters/web/bouton-web.6'
test(web_page, examples, args: ['--keep-going', web_page], kwargs: with_libsoup)

node = find_program('node', required: false)
if node.found()
  foreach name : ['clients/node-uci', 'web/guards', 'web/page']
    test(name, node, args: files(name + '.test.js'), priority: 1,
      kwargs: name.startswith('web/') ? with_libsoup : common)
  endforeach
endif

subdir('compat')
subdir('fuzz')
subdir('match') # before check and slurm, which use its helpers
subdir('check')
subdir('play')
subdir('slurm')

executable('stopwatch', 'bench/stopwatch.c', dependencies: glib, build_by_default: false)
