sources += files(
  'abstract_tree.c',
  'built_tree.c',
  'melt/idioms.c',
  'melt/lists.c',
  'melt/marks.c',
  'melt/melt.c',
  'melt/operators.c',
  'melt/roles.c',
  'value.c',
)
