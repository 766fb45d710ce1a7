page = 'tests/clients/managers.md'
test(page, examples, args: ['--keep-going', page], kwargs: common)

if node.found()
  test('clients/node-uci', node, args: files('node-uci.test.js'), priority: 1, kwargs: common)
endif
