#include "program/tks-packages.h"

#include "program/tks-spelling.h"

#define MAX_LEVELS_UP 3

struct _TksPackages
{
  char *program;
  GPtrArray *folders;
  GHashTable *units;    /* By module. */
  GHashTable *prefixes; /* Of the symbols that have been seen. */
  GHashTable *files;    /* Whether each is in the project. */
};

/* The first that is a module's name, or begins it, counts. */
static const char *const well_known[][2] = {
  { "containers",
    "Data.Map Data.Set Data.IntMap Data.IntSet Data.Sequence Data.Graph Data.Tree Data.Containers Utils.Containers" },
  { "unordered-containers", "Data.HashMap Data.HashSet" },
  { "bytestring", "Data.ByteString" },
  { "text", "Data.Text" },
  { "vector", "Data.Vector" },
  { "array", "Data.Array" },
  { "aeson", "Data.Aeson" },
  { "binary", "Data.Binary" },
  { "time", "Data.Time" },
  { "deepseq", "Control.DeepSeq" },
  { "stm", "Control.Concurrent.STM Control.Monad.STM" },
  { "transformers", "Control.Monad.Trans" },
  { "mtl",
    "Control.Monad.State Control.Monad.Reader Control.Monad.Writer Control.Monad.RWS Control.Monad.Except" },
  { "parsec", "Text.Parsec" },
  { "ghc-prim", "GHC.Types GHC.Classes GHC.Tuple GHC.CString GHC.Prim GHC.Magic" },
  { "ghc-bignum", "GHC.Num.Integer GHC.Num.Natural GHC.Num.BigNat GHC.Num.Backend" },
  { "ghc-internal", "GHC.Internal" },
  { "base",
    "Prelude Foreign Numeric Unsafe.Coerce Debug.Trace Data.OldList Data.List Data.Foldable Data.Traversable Data.Maybe Data.Either Data.Tuple Data.Char Data.IORef Data.Typeable Data.Semigroup Control.Exception Text.Read Text.Printf Text.ParserCombinators.ReadP Text.ParserCombinators.ReadPrec System.IO System.Environment System.CPUTime System.Mem System.Exit GHC.Base GHC.List GHC.Maybe GHC.Show GHC.Read GHC.Enum GHC.Real GHC.Float GHC.Num GHC.Int GHC.Word GHC.Arr GHC.ST GHC.STRef GHC.IORef GHC.MVar GHC.IO GHC.Conc GHC.Event GHC.Ptr GHC.ForeignPtr GHC.Weak GHC.Stack GHC.Unicode GHC.Exception GHC.TopHandler" },
  /* Programs seldom use the hierarchies that libraries share. */
  { "",
    "GHC Data Control System Text Network Codec Crypto Database Type Graphics Math Statistics Test Options Distribution Language.Haskell Prettyprinter Servant Conduit Pipes Streaming Streamly UnliftIO Lens Optics Effectful Basement RIO Relude" },
};

TksPackages *
tks_packages_new (const char *program, const char *folder)
{
  TksPackages *self = g_new (TksPackages, 1);

  *self = (TksPackages){ g_strdup (program != NULL ? program : ""),
                         g_ptr_array_new_with_free_func (g_free),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  for (int level = 0; folder != NULL && level <= MAX_LEVELS_UP; level++)
    g_ptr_array_add (self->folders, level == 0
                                        ? g_canonicalize_filename (folder, NULL)
                                        : g_path_get_dirname (self->folders->pdata[level - 1]));
  return self;
}

void
tks_packages_free (TksPackages *self)
{
  g_free (self->program);
  g_ptr_array_unref (self->folders);
  g_hash_table_unref (self->units);
  g_hash_table_unref (self->prefixes);
  g_hash_table_unref (self->files);
  g_free (self);
}

static void
read_symbol (const TksSymbol *symbol, gpointer user_data)
{
  TksPackages *self = user_data;
  g_auto (TksQualified) qualified = { 0 };
  const char *end = strchrnul (symbol->name, '_');
  char prefix[256];

  /* One symbol of each module is enough to decode. */
  if (*end != '\0' && g_ascii_islower (*symbol->name))
    end = strchrnul (end + 1, '_');
  g_strlcpy (prefix, symbol->name, MIN (sizeof prefix, (gsize) (end - symbol->name) + 1));
  if (*end == '\0' || g_hash_table_contains (self->prefixes, prefix)
      || !tks_qualified_read_symbol (&qualified, symbol->name) || qualified.is_private)
    return;
  g_hash_table_add (self->prefixes, g_strdup (prefix));
  g_hash_table_insert (self->units, g_steal_pointer (&qualified.module),
                       g_steal_pointer (&qualified.unit));
}

void
tks_packages_read (TksPackages *self, const TksElf *elf)
{
  tks_elf_foreach_symbol (elf, read_symbol, self);
}

static gboolean
project_has (TksPackages *self, const char *file)
{
  gpointer is_there = NULL;

  if (*file == '\0' || g_hash_table_lookup_extended (self->files, file, NULL, &is_there))
    return is_there != NULL;
  for (guint i = 0; i < self->folders->len && is_there == NULL; i++)
    {
      g_autofree char *path = g_build_filename (self->folders->pdata[i], file, NULL);

      is_there = GINT_TO_POINTER (g_file_test (path, G_FILE_TEST_IS_REGULAR));
    }
  g_hash_table_insert (self->files, g_strdup (file), is_there);
  return is_there != NULL;
}

/* @name ends at a space. */
static gboolean
is_within (const char *module, const char *name)
{
  gsize length = strcspn (name, " ");

  return strncmp (module, name, length) == 0 && (module[length] == '\0' || module[length] == '.');
}

/* NULL for a module that is no well-known library's. */
static const char *
guess_package (const char *module)
{
  for (gsize i = 0; i < G_N_ELEMENTS (well_known); i++)
    for (const char *name = well_known[i][1]; (name = strchr (name, *module)) != NULL; name++)
      if ((name == well_known[i][1] || name[-1] == ' ') && is_within (module, name))
        return well_known[i][0];
  return NULL;
}

static gboolean
is_local (TksPackages *self, const char *unit, const char *package)
{
  g_autofree char *description = g_strconcat (package, ".cabal", NULL);
  g_autofree char *inner = g_build_filename (package, description, NULL);
  const char *rest = g_str_has_prefix (self->program, package) ? self->program + strlen (package)
                                                               : "?";

  return g_str_equal (unit, "main") || strstr (unit, "-inplace") != NULL || *rest == '\0'
         || (*rest == '-' && (g_ascii_isdigit (rest[1]) || g_str_equal (rest, "-exe")))
         || project_has (self, description) || project_has (self, inner);
}

TksPackage
tks_packages_find (TksPackages *self, const char *unit, const char *module, const char *file,
                   TksStrings *strings)
{
  if (*unit == '\0')
    unit = g_hash_table_lookup (self->units, module);
  if (unit != NULL)
    {
      g_autofree char *package = tks_spell_package (unit);

      return (TksPackage){ tks_strings_add (strings, package, -1), is_local (self, unit, package) };
    }

  const char *guess = *module != '\0' ? guess_package (module) : "";
  gboolean is_mine = guess == NULL || (*module != '\0' && project_has (self, file));
  return (TksPackage){ tks_strings_add (strings, is_mine ? "main" : guess, -1), is_mine };
}
