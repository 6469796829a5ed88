sources += files('abstract_tree.c')
