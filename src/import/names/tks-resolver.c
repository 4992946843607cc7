/* From the address of an info table to its names: by the log's own map, else by a database, else by
 * the executable. What is of another build is never used. */
#include "import/names/tks-naming-private.h"

#include "base/tks-error.h"
#include "base/tks-units.h"
#include "eventlog/tks-event-names.h"
#include "program/tks-code-names.h"
#include "program/tks-spelling.h"
#include "program/tks-tables.h"

#include <glib/gi18n.h>

#define MAX_BINDING_BYTES ((guint64) 256 << 10)
#define MAX_CHECKED_SLOTS 20000
#define MAX_CHECKED_ENTRIES 256

/* An address with entries this near on both sides lies among them. */
#define MAX_GAP_BYTES 512

static void
list_heap_uses (TksTableUses *uses, const TksHeap *heap)
{
  g_autofree guint64 *sizes = g_new0 (guint64, heap->buckets.len + 1);
  gsize n_unsized = heap->buckets.len;
  guint64 address;

  for (gsize entry = 0; entry < heap->entry_buckets.len && n_unsized > 0; entry++)
    if (sizes[heap->entry_buckets.at[entry]] == 0 && heap->entry_bytes.at[entry] > 0)
      {
        sizes[heap->entry_buckets.at[entry]] = heap->entry_bytes.at[entry];
        n_unsized--;
      }
  for (gsize i = 0; i < heap->buckets.len; i++)
    if (tks_parse_address (heap->buckets.at[i].label, &address) && address != 0)
      tks_column_append (uses, (TksTableUse){ address, sizes[i] });
}

TksTableUses
tks_run_list_table_uses (const TksRun *run)
{
  const TksProfile *stacks = &run->profiles[TKS_PROFILE_STACKS];
  TksTableUses uses = { 0 };

  if (run->heap.breakdown == TKS_BREAKDOWN_INFO_TABLE)
    list_heap_uses (&uses, &run->heap);
  for (gsize i = 0; i < stacks->frames.len; i++)
    if (stacks->frames.at[i].address != 0)
      tks_column_append (&uses, (TksTableUse){ stacks->frames.at[i].address });
  for (gsize i = TKS_FIRST_REAL_INFO; run->graph != NULL && i < run->graph->infos.tables.len; i++)
    tks_column_append (&uses, (TksTableUse){ run->graph->infos.tables.at[i].address
                                             - (run->graph->image->is_profiled ? 32 : 16) });
  return uses;
}

static gboolean
lies_among (const TksInfoTables *tables, guint64 address)
{
  gboolean has_lower = FALSE;
  gboolean has_higher = FALSE;

  for (guint64 gap = TKS_WORD; gap <= MAX_GAP_BYTES; gap += TKS_WORD)
    {
      has_lower |= tks_info_tables_contain (tables, address - gap);
      has_higher |= tks_info_tables_contain (tables, address + gap);
    }
  return has_lower && has_higher;
}

/* A map has nearly all tables of its modules, so in another build most addresses fall between. */
static gboolean
map_fits (const TksInfoTables *tables, const TksTableUses *uses)
{
  gsize n_hits = 0;
  gsize n_misses = 0;

  for (gsize i = 0; i < uses->len; i++)
    if (!tks_info_tables_contain (tables, uses->at[i].address))
      n_misses += lies_among (tables, uses->at[i].address);
    else if (uses->at[i].bytes > 0
             && tks_info_tables_probe (tables, uses->at[i].address) == TKS_STACK)
      return FALSE;
    else
      n_hits++;
  return uses->len == 0 || n_hits > 4 * n_misses;
}

gboolean
tks_namer_take_database (TksNamer *self, const TksRun *run, TksDatabase *database, GError **error)
{
  TksTableUses uses = tks_run_list_table_uses (run);
  gboolean fits = database->is_of_cost_centres || map_fits (&database->tables, &uses);

  tks_column_clear (&uses);
  if (!fits)
    return tks_fail (
        error, TKS_ERROR_FOREIGN, "%s",
        _ ("Its info tables are not those of this profile. It is of another build, or of one that is loaded at another address each time"));
  self->database = *database;
  *database = (TksDatabase){ 0 };
  return TRUE;
}

static gboolean
differs (const char *in_log, const char *in_build)
{
  return in_log != NULL && *in_build != '\0' && !g_str_equal (in_log, in_build);
}

/* Where the log's own map names an exported function, the symbol there must be the same. */
static gboolean
agrees_with_map (const TksAddressSpace *space, const TksInfoTables *map, TksStrings *strings)
{
  for (gsize i = 0, n_checked = 0; i < MIN (tks_info_tables_count_slots (map), MAX_CHECKED_SLOTS)
                                   && n_checked < MAX_CHECKED_ENTRIES;
       i++)
    {
      guint64 id = tks_info_tables_get_id (map, i);
      g_auto (TksQualified) symbol = { 0 };
      TksInfoTable table;
      guint64 entry;
      TksElf *elf = id != 0 ? tks_address_space_find (space, id, &entry) : NULL;

      if (elf == NULL || tks_info_tables_probe (map, id) != TKS_FUN_STATIC
          || !tks_info_tables_lookup (map, id, strings, &table))
        continue;

      const TksSymbol *found = tks_elf_find_symbol (elf, entry);
      n_checked++;
      if (tks_elf_probe (elf, entry) != TKS_FUN_STATIC
          || (found != NULL && tks_qualified_read_symbol (&symbol, found->name)
              && strstr (table.table_name, symbol.name) == NULL))
        return FALSE;
    }
  return TRUE;
}

static gboolean
try_executable (TksNamer *self, const char *path, const TksTableUses *uses, GError **error)
{
  const TksProgram *program = &self->run->program;
  TksElf *elf = tks_elf_open (path, error);

  if (elf == NULL)
    return FALSE;

  g_autoptr (TksAddressSpace) space = tks_address_space_new (elf);
  TksGhcBuild build = tks_ghc_build_read (elf);
  if (!build.is_haskell)
    return tks_fail (error, TKS_ERROR_FOREIGN, "%s", _ ("GHC did not build this executable"));
  if (!elf->is_x86_64)
    return tks_fail (error, TKS_ERROR_FOREIGN, "%s",
                     _ ("This executable is not for x86-64, and only those can be read"));
  if (differs (program->ghc_version, build.version)
      || (program->rts_name != NULL
          && tks_program_is_profiled (program) != tks_way_has (build.way, "p"))
      || !tks_address_space_fit (space, uses)
      || !agrees_with_map (space, self->info_tables, self->run->strings))
    {
      self->has_met_other_build = TRUE;
      return tks_fail (
          error, TKS_ERROR_FOREIGN, "%s",
          _ ("This executable is of another build than the profile, so its names would be wrong. Give the one that ran, or record again"));
    }

  tks_packages_read (self->packages, elf);
  self->space = g_steal_pointer (&space);
  self->executable = g_filename_display_basename (path);
  return TRUE;
}

/* The log is written to the folder that the program ran in, unless -ol says otherwise. */
static GStrv
list_candidates (const TksProgram *program, const char *log)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autofree char *folder = log != NULL ? g_path_get_dirname (log) : NULL;
  g_autofree char *stem = g_strndup (
      log, log != NULL ? (gsize) (strchrnul (tks_path_get_name (log), '.') - log) : 0);
  const char *command = program->arguments.len > 0 ? program->arguments.at[0] : NULL;
  char *candidates[] = {
    command != NULL && (folder != NULL || *command == '/')
        ? g_build_filename (*command == '/' ? "/" : folder, command, NULL)
        : NULL,
    command != NULL && folder != NULL ? g_build_filename (folder, program->name, NULL) : NULL,
    command != NULL && strchr (command, '/') == NULL ? g_find_program_in_path (command) : NULL,
    g_strdup (stem),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      if (candidates[i] != NULL)
        g_strv_builder_add (paths, candidates[i]);
      g_free (candidates[i]);
    }
  return g_strv_builder_end (paths);
}

gboolean
tks_namer_find_executable (TksNamer *self, GError **error)
{
  const char *given = self->sources.executable;
  TksTableUses uses = tks_run_list_table_uses (self->run);
  gboolean is_wanted = uses.len > 0 || self->run->cost_centres->frames.len > 1;
  gboolean is_sound = TRUE;

  if (self->space != NULL && !tks_address_space_fit (self->space, &uses))
    {
      g_clear_pointer (&self->space, tks_address_space_free);
      self->has_met_other_build = TRUE;
    }
  else if (given != NULL && !(is_sound = try_executable (self, given, &uses, error)))
    g_prefix_error (error, "%s: ", given);
  else if (self->space == NULL && is_wanted && !self->sources.keeps_raw
           && !self->has_met_other_build)
    {
      g_auto (GStrv) paths = list_candidates (&self->run->program, self->sources.path);

      for (GStrv path = paths; *path != NULL && self->space == NULL; path++)
        try_executable (self, *path, &uses, NULL);
    }
  tks_column_clear (&uses);
  return is_sound;
}

const char *
tks_namer_keep (TksNamer *self, char *text, const char *fallback)
{
  g_autofree char *owned = text;

  return tks_strings_add (self->run->strings, owned != NULL ? owned : fallback, -1);
}

/* Node_con_info, or Node_Main_3_con_info for the third place in Main that makes one. */
static char *
dup_constructor (const TksInfoTable *table)
{
  g_autofree char *site = g_strconcat ("_", table->module, "_", NULL);
  const char *end = g_strrstr (table->table_name, site);
  g_autofree char *name = g_strndup (
      table->table_name, end != NULL ? (gsize) (end - table->table_name)
                                     : strlen (table->table_name) - strlen ("_con_info"));

  return tks_spell_constructor (name);
}

static char *
dup_binding (const TksInfoTable *table)
{
  if (*table->binding != '\0')
    return tks_spell_binding (table->binding, FALSE);
  return g_str_has_suffix (table->closure_type, "_STATIC") ? tks_spell_table (table->table_name)
                                                           : NULL;
}

TksResolved
tks_namer_read_entry (TksNamer *self, TksInfoTable table, const TksInfoTables *map, guint64 id)
{
  TksResolved resolved = { table, tks_namer_keep (self, dup_binding (&table), ""), "", "" };
  guint64 around[2] = { 0 };

  if (g_str_has_suffix (table.table_name, "_con_info"))
    {
      resolved.constructor = tks_namer_keep (self, dup_constructor (&table), "");
      return resolved;
    }

  /* What has no label takes that of the closure around it, or else the name of its owner. */
  if (*resolved.binding == '\0' && map != NULL)
    around[1] = tks_find_owner (tks_info_tables_probe, map, id, MAX_BINDING_BYTES, &around[0]);
  for (gsize i = 0; i < G_N_ELEMENTS (around) && *resolved.binding == '\0' && around[1] != 0; i++)
    if (tks_info_tables_lookup (map, around[i], self->run->strings, &table)
        && table.module == resolved.table.module)
      {
        resolved.binding = tks_namer_keep (self, dup_binding (&table), "");
        if (*resolved.table.location == '\0')
          resolved.table.location = table.location;
      }
  if (*resolved.binding == '\0')
    resolved.binding = tks_namer_keep (self, tks_spell_table (resolved.table.table_name),
                                       TKS_ANONYMOUS);
  return resolved;
}

static gboolean
resolve_by_symbols (TksNamer *self, guint64 address, TksResolved *resolved)
{
  guint64 entry;
  TksElf *elf = self->space != NULL ? tks_address_space_find (self->space, address, &entry) : NULL;

  if (elf == NULL)
    return FALSE;

  TksClosureType type = tks_elf_probe (elf, entry);
  /* In a stripped file, the runtime's own tables would be taken for the next binding's. */
  gboolean is_of_runtime = type > TKS_THUNK_SELECTOR && type != TKS_RET_SMALL
                           && type != TKS_RET_BIG;
  TksCodeName code = tks_elf_name_code (elf, entry, is_of_runtime, self->run->strings);
  gboolean is_constructor = tks_type_is_constructor (type);

  if (code.kind >= TKS_CODE_RUNTIME)
    code.name = tks_describe_runtime_table (type);
  *resolved = (TksResolved){
    { code.symbol, tks_closure_type_name (type), "", is_constructor ? "" : code.name, code.module,
      code.location, TRUE },
    is_constructor ? "" : code.name,
    is_constructor ? code.name : "",
    code.kind >= TKS_CODE_RUNTIME ? TKS_RUNTIME_PACKAGE : code.unit,
    code.kind == TKS_CODE_PRIVATE,
  };
  return TRUE;
}

gboolean
tks_namer_resolve (TksNamer *self, guint64 address, TksResolved *resolved)
{
  const TksInfoTables *maps[] = { self->info_tables, &self->database.tables };
  TksInfoTable table = { 0 };

  for (gsize i = 0; i < (self->database.is_of_cost_centres ? 1 : G_N_ELEMENTS (maps)); i++)
    if (tks_info_tables_lookup (maps[i], address, self->run->strings, &table))
      {
        *resolved = tks_namer_read_entry (self, table, maps[i], address);
        return TRUE;
      }
  return resolve_by_symbols (self, address, resolved);
}

const char *
tks_namer_get_title (TksNamer *self, const TksResolved *resolved)
{
  const char *type = resolved->table.closure_type;
  const char *kind = resolved->constructor;

  if (*resolved->binding == '\0')
    return kind;

  if (g_str_has_prefix (type, "THUNK"))
    kind = "thunk";
  else if (g_str_has_prefix (type, "FUN"))
    kind = "function";
  if (*kind == '\0')
    return resolved->binding;
  return *kind == '(' ? tks_strings_printf (self->run->strings, "%s %s", resolved->binding, kind)
                      : tks_strings_printf (self->run->strings, "%s (%s)", resolved->binding, kind);
}
