#include "record/tks-plan.h"

#include <glib/gi18n.h>

#ifdef __x86_64__
#define IS_X86_64 TRUE
#else
#define IS_X86_64 FALSE
#endif

/* A stripped executable still exports a few. */
#define MIN_HASKELL_SYMBOLS 500

static void
add_words (GPtrArray *words, const char *text)
{
  g_auto (GStrv) parts = g_strsplit_set (text != NULL ? text : "", " \t\n", -1);

  for (GStrv part = parts; *part != NULL; part++)
    g_ptr_array_add (words, g_strdup (*part));
}

static GPtrArray *
list_users_flags (const TksPlan *self, const char *ghcrts)
{
  GPtrArray *flags = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) typed = tks_list_rts_flags ((const char *const *) self->arguments,
                                             g_strv_length (self->arguments));

  add_words (flags, self->build.built_in_flags);
  add_words (flags, ghcrts);
  for (GStrv flag = typed; *flag != NULL; flag++)
    g_ptr_array_add (flags, g_strdup (*flag));
  return flags;
}

/* What follows @prefix in the last flag that has it, or NULL. */
static const char *
find_flag (const GPtrArray *flags, const char *prefix)
{
  for (guint i = flags->len; i-- > 0;)
    if (g_str_has_prefix (flags->pdata[i], prefix))
      return (const char *) flags->pdata[i] + strlen (prefix);
  return NULL;
}

/* @ghc_option may be NULL. Returns FALSE. */
static gboolean
rule_out (TksPlan *self, const char *reason, const char *ghc_option)
{
  g_ptr_array_add (self->reasons, (gpointer) reason);
  if (ghc_option != NULL
      && !g_ptr_array_find_with_equal_func (self->ghc_options, ghc_option, g_str_equal, NULL))
    g_ptr_array_add (self->ghc_options, (gpointer) ghc_option);
  return FALSE;
}

/* A flag that the runtime does not accept ends the program, or reaches its getArgs. */
static gboolean
can_log (TksPlan *self, const TksWishes *wishes)
{
  const TksGhcBuild *build = &self->build;

  if (wishes->is_attached)
    return rule_out (
        self, _ ("A program that is running already cannot be made to write its eventlog."), NULL);
  if (build->rts_options != TKS_RTS_OPTIONS_SOME && build->rts_options != TKS_RTS_OPTIONS_ALL)
    return rule_out (
        self, _ ("It may not accept flags for its runtime, so it is not asked for its eventlog."),
        "-rtsopts");
  if (!tks_way_has (build->way, "l") && !tks_way_has (build->way, "debug")
      && !tks_way_has (build->way, "p")
      && (*build->version == '\0' || tks_version_predates (build->version, 9, 4)))
    return rule_out (
        self, _ ("It was linked without the eventlog, so pauses and threads are not recorded."),
        "-eventlog");
  return TRUE;
}

static gboolean
can_take_censuses (TksPlan *self, TksHeapKind kind)
{
  if (self->build.rts_options != TKS_RTS_OPTIONS_ALL
      && self->build.rts_options != TKS_RTS_OPTIONS_UNKNOWN)
    return rule_out (self, _ ("Heap censuses need a program that is linked with -rtsopts."),
                     "-rtsopts");
  if (!self->logs)
    return rule_out (self, _ ("Heap censuses need the eventlog."), NULL);
  if (kind == TKS_HEAP_BY_COST_CENTRE && !tks_way_has (self->build.way, "p"))
    return rule_out (
        self,
        _ ("Censuses by cost centre need a profiling build. Those by type or by info table do not."),
        NULL);
  if (kind == TKS_HEAP_BY_INFO && tks_version_predates (self->build.version, 9, 2))
    return rule_out (
        self, _ ("Censuses by info table need GHC 9.2 or later. Those by type do not."), NULL);
  return TRUE;
}

static void
plan_censuses (TksPlan *self, const TksWishes *wishes, const char *default_stem,
               gboolean moves_reports)
{
  static const char *const flags[] = { NULL, "-hT", "-hi", "-hc" };
  g_autofree char *report = g_strconcat (moves_reports ? wishes->stem : default_stem, ".hp", NULL);

  if (!can_take_censuses (self, wishes->heap))
    return;
  if (g_file_test (report, G_FILE_TEST_EXISTS))
    {
      rule_out (self,
                _ ("Heap censuses would overwrite the program’s .hp file. Move that away first."),
                NULL);
      return;
    }
  self->takes_censuses = TRUE;
  self->litter = g_steal_pointer (&report);
  g_ptr_array_add (self->rts_flags, g_strdup (flags[wishes->heap]));
}

static void
plan_runtime (TksPlan *self, const char *ghcrts, const char *folder, const TksWishes *wishes)
{
  g_autoptr (GPtrArray) flags = list_users_flags (self, ghcrts);
  g_autofree char *name = g_path_get_basename (self->arguments[0]);
  g_autofree char *default_stem = g_build_filename (folder, name, NULL);
  gboolean is_profiled = tks_way_has (self->build.way, "p");
  gboolean moves_reports = (is_profiled || !tks_version_predates (self->build.version, 9, 2))
                           && find_flag (flags, "-po") == NULL;
  const char *users_path = find_flag (flags, "-ol");

  /* The runtime writes its last events only as it exits, so an early end would lose them. */
  self->logs = !wishes->without_log
               && (!wishes->ends_early || is_profiled || wishes->heap != TKS_HEAP_BY_NOTHING)
               && can_log (self, wishes);
  if (self->logs && users_path != NULL)
    self->users_log = g_canonicalize_filename (users_path, folder);
  else if (self->logs && find_flag (flags, "-l") != NULL)
    self->users_log = g_strconcat (default_stem, ".eventlog", NULL);
  if (self->logs && find_flag (flags, "-l") == NULL)
    g_ptr_array_add (self->rts_flags, g_strdup ("-l"));

  /* A profiled runtime has other layouts, and cost centres say more. */
  self->samples = !is_profiled;
  self->counts_cost_centres = is_profiled && self->logs;
  if (self->counts_cost_centres && find_flag (flags, "-p") == NULL
      && find_flag (flags, "-P") == NULL)
    g_ptr_array_add (self->rts_flags, g_strdup ("-p"));
  else if (is_profiled && !self->logs)
    rule_out (
        self,
        _ ("A profiling build is recorded through its eventlog, and cannot be sampled from outside."),
        NULL);
  if (wishes->heap != TKS_HEAP_BY_NOTHING && find_flag (flags, "-h") == NULL)
    plan_censuses (self, wishes, default_stem, moves_reports);
  if (moves_reports && (self->takes_censuses || find_flag (self->rts_flags, "-p") != NULL))
    g_ptr_array_add (self->rts_flags, g_strconcat ("-po", wishes->stem, NULL));
}

TksPlan *
tks_plan_new (const char *path, const char *const *arguments, const char *ghcrts,
              const char *folder, const TksWishes *wishes)
{
  TksPlan *self = g_new (TksPlan, 1);

  *self = (TksPlan){ g_strdupv ((GStrv) arguments), tks_elf_open (path, NULL),
                     .rts_flags = g_ptr_array_new_null_terminated (1, g_free, TRUE),
                     .reasons = g_ptr_array_new_null_terminated (1, NULL, TRUE),
                     .ghc_options = g_ptr_array_new_null_terminated (1, NULL, TRUE) };
  if (self->elf != NULL)
    self->build = tks_ghc_build_read (self->elf);

  if (self->elf == NULL)
    rule_out (
        self,
        _ ("It is a script, or cannot be read. The first Haskell program that it starts is recorded."),
        NULL);
  else if (!self->elf->is_x86_64 || !IS_X86_64)
    rule_out (
        self,
        _ ("Only x86-64 can be sampled, so just its CPU time and memory are recorded. “thunkscope-cli recipes” has other ways."),
        NULL);
  else if (self->build.is_haskell && arguments[0] != NULL)
    plan_runtime (self, ghcrts, folder, wishes);
  else
    {
      self->samples = TRUE;
      rule_out (
          self,
          _ ("GHC did not build it, so only C frames are sampled, unless it starts a Haskell program."),
          NULL);
    }
  return self;
}

void
tks_plan_free (TksPlan *self)
{
  g_strfreev (self->arguments);
  g_clear_pointer (&self->elf, tks_elf_free);
  g_ptr_array_unref (self->rts_flags);
  g_free (self->users_log);
  g_free (self->litter);
  g_ptr_array_unref (self->reasons);
  g_ptr_array_unref (self->ghc_options);
  g_free (self);
}

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_RAW, 0);
}

gboolean
tks_is_launcher (const char *path, const char *const *arguments, gboolean is_named)
{
  if (!is_named)
    return matches (
        "/(cabal|stack|ghcup|ghc|ghc-pkg|ghc-iserv[-a-z]*|haddock|hsc2hs|hpc|alex|happy|c2hs|cpphs|hpack|"
        "[Ss]etup|(Cabal-simple|setup-Simple)[^/]*|[a-z]+-discover)(-(ghc-)?[\\d.]+)?$",
        path);
  for (; *arguments != NULL && matches ("/(cabal|stack)(-[\\d.]+)?$", path); arguments++)
    if (matches ("^((v[12]|new)-)?(run|exec|test|bench)$", *arguments))
      return TRUE;
  return FALSE;
}

typedef struct
{
  gsize n_exported;
  gsize n_private;
} Symbols;

static void
count_symbol (const TksSymbol *symbol, gpointer data)
{
  Symbols *symbols = data;

  symbols->n_exported += g_str_has_suffix (symbol->name, "_info");
  symbols->n_private += *symbol->name == '_' && g_str_has_suffix (symbol->name, "_entry");
}

static Symbols
count_symbols (const TksPlan *self)
{
  Symbols symbols = { 0 };

  tks_elf_foreach_symbol (self->elf, count_symbol, &symbols);
  return symbols;
}

char *
tks_plan_describe_program (const TksPlan *self)
{
  static const char *const levels[] = { "none", "ignore", "ignoreAll", "some", "all" };
  const TksGhcBuild *build = &self->build;

  if (!build->is_haskell)
    return g_strdup (_ ("not a Haskell executable"));

  GString *text = g_string_new ("GHC");
  if (*build->version != '\0')
    g_string_append_printf (text, " %s", build->version);
  g_string_append_printf (text, ", %s",
                          tks_way_has (build->way, "thr") ? _ ("threaded") : _ ("not threaded"));
  if (tks_way_has (build->way, "p"))
    g_string_append_printf (text, ", %s", _ ("profiled"));
  if (build->is_dynamic)
    g_string_append_printf (text, ", %s", _ ("dynamic"));
  if (build->rts_options != TKS_RTS_OPTIONS_UNKNOWN)
    g_string_append_printf (text, ", -rtsopts=%s", levels[build->rts_options]);
  if (!tks_elf_is_stripped (self->elf))
    g_string_append_printf (text, ", %s", _ ("with symbols"));
  else
    g_string_append_printf (text, ", %s",
                            count_symbols (self).n_exported >= MIN_HASKELL_SYMBOLS
                                ? _ ("stripped, with exported symbols")
                                : _ ("stripped"));
  return g_string_free (text, FALSE);
}

char *
tks_plan_describe_recording (const TksPlan *self)
{
  const struct
  {
    gboolean is_taken;
    const char *title;
  } parts[] = {
    { self->samples, _ ("stack samples") },
    { self->counts_cost_centres, _ ("cost centres") },
    { self->logs, _ ("the eventlog") },
    { self->takes_censuses, _ ("heap censuses") },
  };
  GString *text = g_string_new (_ ("CPU time"));

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i].is_taken)
      g_string_append_printf (text, ", %s", parts[i].title);
  return g_string_free (text, FALSE);
}

char *
tks_plan_advise (const TksPlan *self, char **lines)
{
  g_autoptr (GPtrArray) options = g_ptr_array_copy (self->ghc_options, NULL, NULL);
  g_autoptr (GPtrArray) gains = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean wants_names = self->build.is_haskell && self->samples;
  gboolean is_old = tks_version_predates (self->build.version, 9, 2);
  gboolean lacks_symbols = wants_names && tks_elf_is_stripped (self->elf);

  *lines = NULL;
  if (lacks_symbols)
    g_ptr_array_add (gains, _ ("the names that stripping has removed"));
  if (wants_names && (is_old ? !self->build.has_dwarf : count_symbols (self).n_private == 0))
    {
      g_ptr_array_add (gains, _ ("names for private functions, and source lines"));
      g_ptr_array_add (options, (gpointer) (is_old ? "-g" : "-fexpose-internal-symbols -g1"));
    }
  if (self->ghc_options->len > 0)
    g_ptr_array_add (gains, self->logs ? _ ("heap censuses") : _ ("the eventlog"));
  if (gains->len == 0)
    return NULL;

  g_autofree char *flags = options->len > 0 ? g_strjoinv (" ", (GStrv) options->pdata) : NULL;
  g_autofree char *list = g_strjoinv ("; ", (GStrv) gains->pdata);
  *lines = g_strconcat (lacks_symbols ? "executable-stripping: False\n" : "",
                        flags != NULL ? "program-options\n  ghc-options: " : "", flags, NULL);
  return g_strdup_printf (_ ("A rebuild with these lines in cabal.project would add %s"), list);
}
