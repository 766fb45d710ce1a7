foreach name : ['every-family', 'limits', 'match-limits', 'position-files', 'tables']
  program = executable(name, name + '.c', dependencies: support, build_by_default: false)
  test('cli/' + name, program, args: '--keep-going', kwargs: common)
endforeach

foreach page : ['tests/cli/games.md', 'tests/cli/heap-games.md', 'tests/cli/plot.md', 'tests/cli/positions.md', 'tests/cli/labels.md', 'tests/cli/solve.md', 'tests/cli/start-up.md']
  test(page, examples, args: ['--keep-going', page], kwargs: common)
endforeach
