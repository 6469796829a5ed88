support_sources += files('verify.c')

test_programs += {'check': files('test_check.c')}
test_programs += {'check-story': files('test_check_story.c')}
