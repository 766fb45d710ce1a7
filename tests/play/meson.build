foreach name : ['engines', 'input']
  program = executable(name, name + '.c', dependencies: support, build_by_default: false)
  test('play' / name, program, args: '--keep-going', kwargs: common)
endforeach
