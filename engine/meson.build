# Each layer may use only those above it here.
game = static_library('game', files(
  'game/family.c',
  'game/fibonacci.c',
  'game/heap-game.c',
  'game/heap-list.c',
  'game/moore.c',
  'game/move.c',
  'game/nim.c',
  'game/notation.c',
  'game/position.c',
  'game/random.c',
  'game/rules.c',
  'game/text.c',
  'game/wythoff.c',
), dependencies: [glib, libm])

solve = static_library('solve', files(
  'solve/collection.c',
  'solve/effort.c',
  'solve/explain.c',
  'solve/fibonacci.c',
  'solve/heap-game.c',
  'solve/lines.c',
  'solve/method.c',
  'solve/moore-list.c',
  'solve/moore.c',
  'solve/nim.c',
  'solve/sample.c',
  'solve/skill.c',
  'solve/solver.c',
  'solve/tally.c',
  'solve/wythoff.c',
  'solve/zeckendorf.c',
  'solve/heaps/kernel.c',
  'solve/heaps/misere.c',
  'solve/heaps/models.c',
  'solve/heaps/monoid.c',
  'solve/heaps/options.c',
  'solve/heaps/presentation.c',
  'solve/heaps/quotient.c',
  'solve/heaps/search.c',
  'solve/heaps/sequence.c',
  'solve/heaps/sparse-space.c',
  'solve/heaps/split-scan.c',
  'solve/heaps/tower.c',
  'solve/heaps/values.c',
), dependencies: [glib, libm], link_with: game)

protocol = static_library('protocol', files(
  'protocol/commands.c',
  'protocol/go-limits.c',
  'protocol/go.c',
  'protocol/line-reader.c',
  'protocol/line.c',
  'protocol/options.c',
  'protocol/output.c',
  'protocol/query.c',
  'protocol/schedule.c',
  'protocol/serve.c',
  'protocol/session.c',
  'protocol/task.c',
  'protocol/utf16.c',
), dependencies: glib, link_with: solve)

# The part of cli/ that the adapters share.
cli = static_library('cli', files(
  'cli/flags.c',
  'cli/lookalike.c',
  'cli/position-file.c',
  'cli/table-heading.c',
  'cli/table-row.c',
  'cli/text-file.c',
), dependencies: glib, link_with: protocol)

engine = declare_dependency(
  include_directories: '.',
  dependencies: [glib, libm],
  link_with: [cli, protocol, solve, game],
)

bouton_sources = files(
  'cli/labels.c',
  'cli/main.c',
  'cli/meter.c',
  'cli/period.c',
  'cli/positions.c',
  'cli/quotient.c',
  'cli/solve.c',
  'cli/study.c',
  'cli/values.c',
)

install_man('bouton.6')
