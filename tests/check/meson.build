program = executable('verdicts', 'verdicts.c', dependencies: match_results, build_by_default: false)
test('check/verdicts', program, args: '--keep-going',
  kwargs: common + {'depends': common['depends'] + [starter]})
