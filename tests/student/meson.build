support_sources += files('programs.c', 'random_programs.c')

test_programs += {'student': files('test_language.c')}
test_programs += {'student-random': files('test_random.c')}
test_programs += {'student-stories': files('test_stories.c')}
