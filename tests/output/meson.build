test_programs += {
  'paint': files('test_paint.c'),
  'staging': files('test_staging.c'),
  'stills': files('test_stills.c'),
  'video': files('test_video.c'),
}
heavy_test_programs += {'video-in-chromium': files('test_browser.c')}
