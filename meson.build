project(
  'thunkscope',
  'c',
  version: '0.1.0',
  license: 'BSD-3-Clause',
  meson_version: '>= 1.0.0',
  default_options: ['buildtype=debugoptimized', 'c_std=gnu11', 'warning_level=2'],
)

app_id = 'io.github.thunkscope.Thunkscope'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

config = configuration_data()
config.set_quoted('TKS_APP_ID', app_id)
config.set_quoted('TKS_RESOURCE_PATH', '/' + app_id.replace('.', '/'))
config.set_quoted('TKS_VERSION', meson.project_version())
config.set_quoted('TKS_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

# Debian 12 has the oldest libraries supported. Pinning their versions makes a call that is too
# new a warning everywhere, and keeps later deprecations quiet.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="thunkscope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wdouble-promotion',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wlogical-op',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # Callbacks have the signatures that GLib gives them, and tables leave fields at zero.
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

subdir('src')
subdir('po')
install_man('data/man/thunkscope-cli.1')
completions_dir = get_option('datadir') / 'bash-completion/completions'
install_data('data/completions/thunkscope-cli', install_dir: completions_dir)
if get_option('window')
  subdir('data')
  subdir('help')
endif
if get_option('tests')
  subdir('tests')
endif
