# An adapter whose library is missing is left out, unless -Dauto_features=enabled insists on it.
optional = {'required': get_option('auto_features'), 'include_type': 'system'}
gio = dependency('gio-2.0', kwargs: optional)
json = dependency('json-glib-1.0', kwargs: optional)

driver = declare_dependency(include_directories: '.', dependencies: [engine, gio])
if gio.found()
  driver = declare_dependency(dependencies: driver, link_with: static_library('driver', files(
    'driver/clock.c',
    'driver/engine.c',
    'driver/grade.c',
    'driver/handshake.c',
    'driver/history.c',
    'driver/launch.c',
    'driver/link.c',
    'driver/nursery.c',
    'driver/transcript.c',
    'pgn/parser.c',
    'pgn/record.c',
    'pgn/writer.c',
  ), dependencies: driver))
endif

adapters = {
  'check': {
    'needs': [gio],
    'sources': files('check/checks.c', 'check/main.c', 'check/probe.c'),
  },
  'match': {
    'needs': [gio, json],
    'sources': files(
      'match/archive.c',
      'match/census.c',
      'match/config.c',
      'match/entrant.c',
      'match/feedback.c',
      'match/help.c',
      'match/ledger.c',
      'match/main.c',
      'match/plan.c',
      'match/progress.c',
      'match/referee.c',
      'match/report.c',
      'match/results-data.c',
      'match/results-mistake.c',
      'match/results-text.c',
      'match/roster.c',
      'match/standings.c',
      'match/stats.c',
      'match/tournament.c',
    ),
  },
}

install_subdir('examples', install_dir: get_option('datadir') / 'doc' / 'bouton')
