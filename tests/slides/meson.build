support_sources += files('documents.c')

test_programs += {
  'pptx': files('test_pptx.c'),
  'svg': files('test_svg.c'),
}
heavy_test_programs += {
  'beamer': files('test_beamer.c'),
  'pptx-in-libreoffice': files('test_libreoffice.c'),
  'svg-in-chromium': files('test_chromium.c'),
}
