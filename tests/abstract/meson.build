support_sources += files('spelling.c')

test_programs += {'melt': files('test_melt.c')}
test_programs += {'abstract-story': files('test_abstract_story.c')}
test_programs += {'stage-stories': files('test_stage_stories.c')}
