# Only FFmpeg's headers: libav.c opens its libraries.
avformat = dependency('libavformat', version: '>=59.27', include_type: 'system')
libraries += [
  avformat.partial_dependency(compile_args: true),
  cc.find_library('dl', required: false),
  dependency('harfbuzz-subset', include_type: 'system'),
  dependency('jansson', version: '>=2.13', include_type: 'system'),
  dependency('libdeflate', include_type: 'system'),
  dependency('libzip', version: '>=1.6', include_type: 'system'),
]
configure_file(
  output: 'libav_folder.h',
  configuration: {'LIBAV_FOLDER': '"@0@"'.format(avformat.get_variable('libdir'))},
)
sources += files(
  'batch.c',
  'beamer.c',
  'codec.c',
  'font_subset.c',
  'html/block.c',
  'html/contents.c',
  'html/film.c',
  'html/glossary.c',
  'html/page.c',
  'libav.c',
  'libav_encoder.c',
  'muxer.c',
  'numbered.c',
  'output.c',
  'package.c',
  'palette.c',
  'pdf.c',
  'planes.c',
  'png.c',
  'pptx.c',
  'prores_encoder.c',
  'reel.c',
  'render.c',
  'slice.c',
  'subtitles.c',
  'svg.c',
  'svg_fonts.c',
  'template.c',
  'text_pieces.c',
  'timeline.c',
  'video.c',
  'xml.c',
)
sources += gnome.compile_resources(
  'templates',
  'templates.gresource.xml',
  source_dir: 'templates',
  c_name: 'templates',
)
sources += gnome.compile_resources(
  'player',
  'player.gresource.xml',
  source_dir: 'player',
  c_name: 'player',
)

# Without it, MP4 goes through whichever H.264 encoder FFmpeg has, several times more slowly.
x264 = dependency('x264', required: false, include_type: 'system')
if x264.found()
  libraries += declare_dependency(dependencies: x264, compile_args: '-DHAVE_X264')
  sources += files('x264_encoder.c')
endif
