if json.found()
  foreach name : ['every-game', 'faults', 'resume']
    program = executable('suite_' + name.underscorify(), name + '.c', dependencies: [support, json],
      build_by_default: false)
    test('suite/' + name, program, args: '--keep-going', kwargs: common)
  endforeach
endif
test('tests/suite/scores.md', examples, args: ['--keep-going', 'tests/suite/scores.md'],
  kwargs: common)
