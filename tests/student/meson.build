student_programs = files('programs.c', 'random_programs.c')
test_programs += {'student': student_programs + files('test_language.c')}
test_programs += {'student-random': student_programs + files('test_random.c')}
test_programs += {'student-stories': student_programs + files('test_stories.c')}
