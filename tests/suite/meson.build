if json.found()
  foreach name : ['every-game', 'faults', 'intervals', 'resume']
    program = executable('suite_' + name.underscorify(), name + '.c', dependencies: [support, driver, json],
      build_by_default: false)
    test('suite/' + name, program, args: '--keep-going', kwargs: common)
  endforeach
endif
foreach page : ['agent-files.md', 'outages.md', 'scores.md']
  test('tests/suite/' + page, examples, args: ['--keep-going', 'tests/suite/' + page],
    kwargs: common)
endforeach
