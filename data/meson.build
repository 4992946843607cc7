datadir = get_option('datadir')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime/packages',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

configure_file(
  input: 'thunkscope.thumbnailer.template',
  output: 'thunkscope.thumbnailer',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: datadir / 'thumbnailers',
)

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
# For running from the build folder.
gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

install_man('man/thunkscope.1')
install_symlink('thunkscope', install_dir: completions_dir, pointing_to: 'thunkscope-cli')

install_data(
  'icons/scalable/apps' / app_id + '.svg',
  install_dir: datadir / 'icons/hicolor/scalable/apps',
)

install_data(
  'icons/symbolic/apps' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
