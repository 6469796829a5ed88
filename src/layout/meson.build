libraries += [
  dependency('libgvc', include_type: 'system'),
  dependency('libcgraph', include_type: 'system'),
]
sources += files(
  'graph_labels.c',
  'graph_layout.c',
  'graph_springs.c',
  'graphviz.c',
  'tree_by_contour.c',
  'tree_by_dot.c',
  'tree_layout.c',
)
