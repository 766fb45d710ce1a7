program = executable('jobs', 'jobs.c', dependencies: match_results, build_by_default: false)
test('slurm/jobs', program, args: '--keep-going', kwargs: common)
