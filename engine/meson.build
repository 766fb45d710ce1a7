# The layers, lowest first. A folder may include only those listed before it; README.md has the
# diagram, and .ci/check-layers.py enforces it.
engine_sources = files(
  'base/error.c',
  'base/random.c',
  'base/text.c',
  'base/uint128.c',
  'base/word.c',

  'io/background-writer.c',
  'io/diagnostic.c',
  'io/json-writer.c',
  'io/line-reader.c',
  'io/line.c',
  'io/output.c',
  'io/standard-streams.c',
  'io/socket-address.c',
  'io/text-file.c',
  'io/utf16.c',

  'game/catalogue.c',
  'game/family.c',
  'game/heap-list.c',
  'game/history.c',
  'game/move.c',
  'game/notation.c',
  'game/position.c',
  'game/rules.c',

  'game/families/circular.c',
  'game/families/fibonacci.c',
  'game/families/greedy.c',
  'game/families/heap-game.c',
  'game/families/moore.c',
  'game/families/nim.c',
  'game/families/staircase.c',
  'game/families/wythoff.c',

  'solve/effort.c',
  'solve/explain.c',
  'solve/general-search.c',
  'solve/grade.c',
  'solve/method.c',
  'solve/multipv.c',
  'solve/outcome-cache.c',
  'solve/perft.c',
  'solve/pv.c',
  'solve/search-method.c',
  'solve/skill.c',
  'solve/solver.c',

  'solve/values/kernel.c',
  'solve/values/mex.c',
  'solve/values/move-filter.c',
  'solve/values/sequence.c',
  'solve/values/sparse-space.c',
  'solve/values/split-scan.c',
  'solve/values/values.c',

  'solve/misere/lasso.c',
  'solve/misere/lost-set.c',
  'solve/misere/misere.c',
  'solve/misere/models.c',
  'solve/misere/monoid.c',
  'solve/misere/presentation.c',
  'solve/misere/quotient.c',
  'solve/misere/search.c',
  'solve/misere/tower.c',

  'solve/methods/fibonacci.c',
  'solve/methods/greedy.c',
  'solve/methods/heap-game.c',
  'solve/methods/moore-completion.c',
  'solve/methods/moore-list.c',
  'solve/methods/moore-trial.c',
  'solve/methods/moore.c',
  'solve/methods/nim.c',
  'solve/methods/pairs.c',
  'solve/methods/staircase.c',
  'solve/methods/wythoff.c',
  'solve/methods/zeckendorf.c',

  'options/flags.c',
  'options/options.c',
  'options/solver-setup.c',

  'positions/distinct.c',
  'positions/lookalike.c',
  'positions/position-file.c',
  'positions/sample.c',
  'positions/table-columns.c',
  'positions/table-heading.c',
  'positions/table-markup.c',
  'positions/table-row.c',

  'protocol/commands.c',
  'protocol/daemon.c',
  'protocol/go-limits.c',
  'protocol/go.c',
  'protocol/listener.c',
  'protocol/perft-command.c',
  'protocol/query.c',
  'protocol/schedule.c',
  'protocol/serve.c',
  'protocol/session.c',
  'protocol/task.c',
)

# The library is static and is not installed: the protocol is Bouton's one public interface.
engine = declare_dependency(
  include_directories: '.',
  dependencies: [glib, libm],
  link_with: static_library('engine', engine_sources, dependencies: [glib, libm]),
)

bouton_sources = files(
  'cli/bench.c',
  'cli/heap-command.c',
  'cli/labels.c',
  'cli/main.c',
  'cli/period.c',
  'cli/positions-request.c',
  'cli/positions.c',
  'cli/progress-line.c',
  'cli/quotient.c',
  'cli/solve.c',
  'cli/values.c',
)

install_man('docs/bouton.6')

# systemd looks for user units under share/ in /usr, /usr/local and ~/.local.
units = get_option('datadir') / 'systemd' / 'user'
install_data('systemd/bouton.socket', install_dir: units)
configure_file(input: 'systemd/bouton.service.in', output: 'bouton.service', install_dir: units,
  configuration: {'bindir': get_option('prefix') / get_option('bindir')})
