#include "program/tks-ghc-build.h"

#include "snapshot/tks-entry.h"

#define VERSION_FORMAT "(GHC version %s for %s)"
#define VERSION "(\\d+\\.\\d+\\.\\d+[\\d.]*)"
#define NEARBY_BYTES 200
#define START_BYTES 48
#define MAIN_BYTES 224

/* Copies the first group of the first match. Each NUL of @bytes counts as a line end. */
static gboolean
extract (const char *pattern, const guint8 *bytes, gsize length, char *text, gsize capacity)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GString) lines = g_string_new_len ((const char *) bytes,
                                                bytes != NULL ? (gssize) length : 0);
  g_autoptr (GMatchInfo) match = NULL;

  for (gsize i = 0; i < lines->len; i++)
    lines->str[i] = lines->str[i] != '\0' ? lines->str[i] : '\n';
  if (!g_regex_match (regex, lines->str, 0, &match))
    return FALSE;

  g_autofree char *group = g_match_info_fetch (match, 1);
  g_strlcpy (text, group, capacity);
  return TRUE;
}

/* The runtime has its version and its way among its strings, which stripping leaves. */
static void
read_runtime (TksGhcBuild *self, const TksElf *elf)
{
  gsize length;
  const guint8 *strings = tks_elf_get_section (elf, ".rodata", &length);
  const guint8 *at = strings != NULL
                         ? memmem (strings, length, VERSION_FORMAT, strlen (VERSION_FORMAT))
                         : NULL;

  if (at == NULL)
    return;

  gsize before = MIN ((gsize) (at - strings), NEARBY_BYTES);
  self->is_haskell = TRUE;
  if (*self->version == '\0')
    extract ("^" VERSION "$", at - before,
             MIN (before + NEARBY_BYTES, length - (gsize) (at - before - strings)), self->version,
             sizeof self->version);
  /* The linker may have merged it into a longer one, such as a folder in Cabal's Paths module. */
  for (at = strings; *self->version == '\0'
                     && (at = memmem (at, length - (gsize) (at - strings), "-ghc-", 5)) != NULL;
       at++)
    extract ("\\A-ghc-" VERSION "[/\\n]", at,
             MIN (sizeof self->version + 5, length - (gsize) (at - strings)), self->version,
             sizeof self->version);
  for (at = strings; (at = memmem (at, length - (gsize) (at - strings), "\0rts_", 5)) != NULL; at++)
    if (extract ("\\A\\n(rts(_(v|thr|debug|l|p|dyn))+)\\n", at,
                 MIN (sizeof self->way, length - (gsize) (at - strings)), self->way,
                 sizeof self->way))
      return;
}

static void
read_libraries (TksGhcBuild *self, const TksElf *elf)
{
  g_auto (GStrv) libraries = tks_elf_list_libraries (elf);
  char ways[16] = "";

  for (GStrv path = libraries; *path != NULL; path++)
    if (strstr (*path, "libHSrts") != NULL)
      {
        self->is_haskell = self->is_dynamic = TRUE;
        extract ("-ghc" VERSION "\\.so$", (const guint8 *) *path, strlen (*path), self->version,
                 sizeof self->version);
        extract ("libHSrts[-\\d.]*((_[a-z]+)+)-ghc", (const guint8 *) *path, strlen (*path), ways,
                 sizeof ways);
        g_snprintf (self->way, sizeof self->way, "rts%s", *ways != '\0' ? ways : "_v");
      }
}

static guint64
read_signed (const guint8 *at)
{
  return (guint64) (gint64) (gint32) tks_read_half_word (at);
}

/* _start passes it in rdi, by mov or by lea. */
static guint64
find_main (const TksElf *elf)
{
  const guint8 *code = elf->is_x86_64 ? tks_elf_read (elf, elf->entry, START_BYTES + 7) : NULL;

  for (gsize i = 0; code != NULL && i < START_BYTES; i++)
    if (memcmp (code + i, "\x48\xc7\xc7", 3) == 0)
      return read_signed (code + i + 3);
    else if (memcmp (code + i, "\x48\x8d\x3d", 3) == 0)
      return elf->entry + i + 7 + read_signed (code + i + 3);
  return 0;
}

/* GHC's main() copies a structure to the stack, and then sets the level and any flags in it. */
static void
read_main (TksGhcBuild *self, const TksElf *elf)
{
  guint64 address = find_main (elf);
  const guint8 *code = address != 0 ? tks_elf_read (elf, address, MAIN_BYTES + 7) : NULL;

  for (gsize i = 0; code != NULL && i < MAIN_BYTES && memcmp (code + i, "\xc9\xc3", 2) != 0; i++)
    {
      const char *text = NULL;

      if (memcmp (code + i, "\xc7\x45", 2) == 0 && self->rts_options == TKS_RTS_OPTIONS_UNKNOWN
          && (i == 0 || code[i - 1] != 0x48))
        self->rts_options = MIN (tks_read_half_word (code + i + 3), TKS_RTS_OPTIONS_UNKNOWN);
      else if (memcmp (code + i, "\x48\x8d\x05", 3) == 0)
        text = tks_elf_read_string (elf, address + i + 7 + read_signed (code + i + 3));
      else if (memcmp (code + i, "\x48\xc7\x45", 3) == 0 && !elf->is_relocated)
        text = tks_elf_read_string (elf, tks_read_half_word (code + i + 4));
      if (text != NULL && text[strspn (text, " ")] == '-')
        g_strlcpy (self->built_in_flags, text, sizeof self->built_in_flags);
    }
}

static void
read_link_notes (TksGhcBuild *self, const TksElf *elf)
{
  static const char *const levels[] = { "None", "Ignore", "IgnoreAll", "SafeOnly", "All" };
  gsize length;
  const guint8 *notes = tks_elf_get_section (elf, ".debug-ghc-link-info", &length);
  char level[16] = "";

  extract ("RtsOpts([A-Za-z]+)", notes, length, level, sizeof level);
  for (TksRtsOptions each = 0; each < G_N_ELEMENTS (levels); each++)
    if (g_str_equal (level, levels[each]))
      self->rts_options = each;

  /* The level is followed by -no-hs-main. A main() of the user's own does as it likes. */
  if (extract ("(RtsOpts[A-Za-z]+,True)", notes, length, level, sizeof level))
    self->rts_options = TKS_RTS_OPTIONS_UNKNOWN;
}

TksGhcBuild
tks_ghc_build_read (TksElf *elf)
{
  TksGhcBuild self = { .rts_options = TKS_RTS_OPTIONS_UNKNOWN };
  gsize length;
  const guint8 *comment = tks_elf_get_section (elf, ".comment", &length);

  extract ("^GHC " VERSION "$", comment, length, self.version, sizeof self.version);
  read_libraries (&self, elf);
  if (!self.is_dynamic)
    read_runtime (&self, elf);
  if (self.is_haskell)
    {
      read_main (&self, elf);
      read_link_notes (&self, elf);
    }
  self.has_dwarf = tks_elf_get_section (elf, ".debug_line", &length) != NULL;
  elf->table_bytes = tks_way_has (self.way, "p") ? 32 : 16;
  return self;
}

gboolean
tks_way_has (const char *way, const char *part)
{
  g_auto (GStrv) parts = g_strsplit (way != NULL ? way : "", "_", -1);

  return g_strv_contains ((const char *const *) parts, part);
}

gboolean
tks_version_predates (const char *version, guint major, guint minor)
{
  char *rest = NULL;

  if (version == NULL || *version == '\0')
    return FALSE;

  guint64 own_major = g_ascii_strtoull (version, &rest, 10);
  guint64 own_minor = *rest == '.' ? g_ascii_strtoull (rest + 1, NULL, 10) : 0;

  /* An odd minor version is a development build of the next release. */
  own_minor += own_minor % 2;
  return own_major < major || (own_major == major && own_minor < minor);
}

GStrv
tks_list_rts_flags (const char *const *arguments, gsize n_arguments)
{
  g_autoptr (GStrvBuilder) flags = g_strv_builder_new ();
  gboolean is_for_rts = FALSE;

  for (gsize i = 1; i < n_arguments; i++)
    {
      const char *argument = arguments[i];

      if (g_str_equal (argument, "--RTS") || g_str_equal (argument, "--"))
        break;
      if (g_str_equal (argument, "+RTS") || g_str_equal (argument, "-RTS"))
        is_for_rts = *argument == '+';
      else if (is_for_rts)
        g_strv_builder_add (flags, argument);
    }
  return g_strv_builder_end (flags);
}
