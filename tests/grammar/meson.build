support_sources += files('reading.c')

foreach name : ['ebnf', 'files', 'generators', 'model', 'textbook', 'yacc']
  test_programs += {'grammar-' + name: files('test_' + name + '.c')}
endforeach
