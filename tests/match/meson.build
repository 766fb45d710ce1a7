match_results = declare_dependency(
  dependencies: support,
  link_with: static_library('results', 'results.c', dependencies: support, build_by_default: false),
)

# A library for LD_PRELOAD, with which a test kills bouton-match between two steps on the disk.
kill_at_step = shared_module('kill-at-step', 'kill-at-step.c', name_prefix: '',
  override_options: ['b_sanitize=none'], build_by_default: false)

foreach name : [
  'clocks',
  'engines',
  'entries',
  'faults',
  'flags',
  'foreign-flags',
  'host-faults',
  'pgn',
  'plain',
  'processes',
  'ratings',
  'resume',
  'sandbox',
  'script-lines',
  'shards',
  'sockets',
  'start-up',
  'tournaments',
]
  program = executable(name, name + '.c', dependencies: match_results, build_by_default: false)
  test('match' / name, program, args: '--keep-going',
    kwargs: common + {'depends': common['depends'] + [kill_at_step]})
endforeach

# It keeps a processor busy, so no other test runs beside it.
test('match/fairness',
  executable('fairness', 'fairness.c', dependencies: match_results, build_by_default: false),
  args: '--keep-going', is_parallel: false, kwargs: common)
