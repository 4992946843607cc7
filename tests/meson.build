test_environment = environment(
  {
    # Short stacks and a small quarantine save much of the sanitizer's time.
    'ASAN_OPTIONS': 'malloc_context_size=4:quarantine_size_mb=32',
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'G_SLICE': 'always-malloc',
    'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
    'GIO_USE_VFS': 'local',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
    'PYTHONDONTWRITEBYTECODE': '1',
    'TKS_CLI': cli.full_path(),
    'TKS_NPM': meson.project_source_root() / '_build/npm',
    'TKS_SAMPLES': meson.project_source_root() / get_option('samples'),
    # GLib's own locks are futexes, which the thread sanitizer cannot see.
    'TSAN_OPTIONS': 'ignore_noninstrumented_modules=1',
    'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1:print_stacktrace=1',
  },
)

if get_option('b_sanitize') != 'none'
  test_environment.set('TKS_IS_SANITIZED', '1')
endif

support_dep = declare_dependency(
  include_directories: '.',
  dependencies: [export_dep, record_dep],
  link_with: static_library(
    'tks-test-support',
    'support/tks-exercise-file.c',
    'support/tks-exercise-recorder.c',
    'support/tks-exercise-words.c',
    'support/tks-exercise.c',
    'support/tks-growing-log.c',
    'support/tks-run-dump.c',
    'support/tks-test-logs.c',
    'support/tks-test-runs.c',
    'support/tks-trickle-stream.c',
    dependencies: [export_dep, record_dep],
  ),
)

unit_tests = [
  'base',
  'charts',
  'fuzz-cases',
  'growth',
  'live',
  'live-tree',
  'loader-properties',
  'options',
  'tracks',
  'trees',
  'view',
]

foreach name : unit_tests
  test(
    name,
    executable('test-' + name, 'unit/test-' + name + '.c', dependencies: support_dep),
    suite: 'unit',
    protocol: 'tap',
    env: test_environment,
    timeout: 300,
  )
endforeach

executable('walk-floor', 'benchmark/walk-floor.c')
executable('interact', 'benchmark/interact.c', dependencies: chart_dep)
executable('follow', 'benchmark/follow.c', dependencies: chart_dep)
executable('update', 'benchmark/update.c', dependencies: support_dep)

if get_option('fuzzers')
  foreach target : 'eventlog stacks hp prof snapshot ipedb elf ownlog walker words'.split()
    executable(
      'fuzz-' + target,
      'fuzz/fuzz.c',
      target == 'eventlog' ? 'fuzz/event-mutator.c' : [],
      c_args: '-DTKS_FUZZ_TARGET="@0@"'.format(target),
      link_args: '-fsanitize=fuzzer',
      dependencies: support_dep,
    )
  endforeach
endif

script_suites = {
  'cli': [
    'damage',
    'decoding',
    'diff',
    'event_filters',
    'exports',
    'figures',
    'findings',
    'flags',
    'heap',
    'hp',
    'laws',
    'limits',
    'misreads',
    'names',
    'output',
    'parallel',
    'prof',
    'real_logs',
    'recordings',
    'runtime',
    'slice',
    'stacks',
    'transforms',
    'usage',
    'verdicts',
  ],
  'consumers': ['consumers', 'report'],
  'samples': ['cases', 'references', 'sample_diffs', 'sample_heaps', 'sample_logs', 'sample_trees'],
  'toolchain': ['executables', 'recipes', 'record', 'tune'],
}
programs = [cli]

if get_option('window')
  script_suites += {
    'window': [
      'application',
      'compare_page',
      'exploring',
      'exporting',
      'heap_page',
      'live',
      'opening',
      'recording',
      'rerun',
      'runtime_page',
      'time_page',
      'views',
    ],
  }
  programs += window
  test_environment.set('TKS_WINDOW', window.full_path())

  # A sanitizer has an allocator of its own.
  if get_option('b_sanitize') == 'none' and meson.get_compiler('c').has_function('mallinfo2')
    heap_probe = shared_module('heap-probe', 'support/heap-probe.c', dependencies: dependency('threads'))
    programs += heap_probe
    script_suites += {'memory': ['memory']}
    test_environment.set('TKS_HEAP_PROBE_LIBRARY', heap_probe.full_path())
  endif

  desktop_file_validate = find_program('desktop-file-validate', required: false)
  if desktop_file_validate.found()
    test('desktop-file', desktop_file_validate, args: desktop_file, suite: 'data')
  endif
endif

# The system's Python comes first: it is the one that has PyGObject.
python = find_program('/usr/bin/python3', 'python3')

# The long ones start first, so that no core is idle at the end.
priorities = {'window': 2, 'memory': 2, 'toolchain': 2, 'samples': 1}

foreach suite, names : script_suites
  foreach name : names
    test(
      name,
      python,
      args: files('support/tap.py', (suite == 'memory' ? 'window' : suite) / 'test_' + name + '.py'),
      depends: programs,
      suite: suite,
      protocol: 'tap',
      env: test_environment,
      timeout: 600,
      priority: priorities.get(suite, 0),
    )
  endforeach
endforeach

subdir('snapshot')
