match_results = declare_dependency(
  dependencies: support,
  link_with: static_library('results', 'results.c', dependencies: support, build_by_default: false),
)

foreach name : [
  'clocks',
  'engines',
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
  test('match' / name, program, args: '--keep-going', kwargs: common)
endforeach
