# Each name is a file in cases/, with the settings that its programs need.
compat_cases = {
  'check-and-play': common,
  'commands': common,
  'match': common,
  'other-games': common,
  'position-files': common,
  'protocol': common,
  'stored-0.1.0': common,
  'stored-0.2.0': common,
  'web': with_libsoup,
}
if find_program('node', required: false).found()
  compat_cases += {'page-address': with_libsoup}
endif

python = find_program('python3')
foreach name, settings : compat_cases
  test('compat/' + name, python, args: files('replay.py', 'cases' / name + '.txt'),
    suite: 'compat', kwargs: settings)
endforeach
