# Parsing these headers would otherwise take longer than compiling most files that include them.
gio_pch = meson.current_source_dir() / 'pch/gio-pch.h'
adwaita_pch = meson.current_source_dir() / 'pch/adwaita-pch.h'
enum_templates = {'h_template': files('tks-enums.h.in')[0], 'c_template': files('tks-enums.c.in')[0]}

# Each folder is a private library that uses only the folders listed before it.
subdir('base')
subdir('eventlog')
subdir('snapshot')
subdir('program')
subdir('record')
subdir('model')
subdir('import')
subdir('analysis')
subdir('view')
subdir('chart')
subdir('export')
subdir('cli')
if get_option('window')
  subdir('ui')
endif
