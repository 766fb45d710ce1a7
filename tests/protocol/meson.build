foreach name : ['bounds', 'analysis', 'daemon', 'listening', 'line-reader', 'scripts', 'timing']
  program = executable(name, name + '.c', dependencies: support, build_by_default: false)
  test('protocol/' + name, program, args: '--keep-going', kwargs: common,
    suite: name == 'line-reader' ? 'unit' : [])
endforeach

foreach page : ['tests/protocol/commands.md', 'tests/protocol/thinking.md']
  test(page, examples, args: ['--keep-going', page], kwargs: common)
endforeach
