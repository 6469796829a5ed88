# What is installed besides the program and the library.
data = get_option('datadir')
root = meson.project_source_root()

install_subdir(root / 'grammars', install_dir: data / 'yacv')
install_subdir(root / 'themes', install_dir: data / 'yacv')
install_subdir(root / 'docs', install_dir: data / 'doc/yacv')
install_subdir(root / 'examples', install_dir: data / 'doc/yacv')
install_data(root / 'README.md', root / 'CHANGELOG.md', install_dir: data / 'doc/yacv')

install_data('yacv.bash', rename: 'yacv', install_dir: data / 'bash-completion/completions')
install_data('_yacv', install_dir: data / 'zsh/site-functions')
install_data('yacv.fish', install_dir: data / 'fish/vendor_completions.d')

custom_target(
  'yacv.1',
  output: 'yacv.1',
  command: [yacv, '--manual'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
