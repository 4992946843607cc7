#include "import/names/tks-naming-private.h"

#include "model/tks-location.h"
#include "program/tks-spelling.h"

TksNamer *
tks_namer_new (const TksNameSources *sources)
{
  TksNamer *self = g_new0 (TksNamer, 1);

  self->sources = *sources;
  return self;
}

void
tks_namer_free (TksNamer *self)
{
  tks_database_clear (&self->database);
  g_clear_pointer (&self->space, tks_address_space_free);
  g_clear_pointer (&self->packages, tks_packages_free);
  g_free (self->executable);
  g_free (self);
}

TksPackage
tks_namer_find_package (TksNamer *self, const char *unit, const char *module, const char *location)
{
  g_autofree char *file = g_strndup (location, tks_location_parse (location).file_length);

  return tks_packages_find (self->packages, unit, module, file, self->run->strings);
}

static void
place_frame (TksNamer *self, TksFrame *frame, const char *unit)
{
  TksPackage package = tks_namer_find_package (self, unit, frame->module, frame->location);

  frame->package = package.name;
  frame->is_mine = package.is_mine;
}

static void
define_cost_centres (TksNamer *self)
{
  TksProfile *profile = self->run->cost_centres;
  TksInfoTable entry;

  tks_column_foreach (frame, &profile->frames)
    if (frame->address != 0 && self->database.is_of_cost_centres
        && tks_info_tables_lookup (&self->database.tables, frame->address, self->run->strings,
                                   &entry))
      *frame = tks_frame_for_cost_centre (entry.module, entry.binding, entry.location);
}

static void
name_cost_centres (TksNamer *self)
{
  TksProfile *profile = self->run->cost_centres;

  tks_column_foreach (frame, &profile->frames)
    {
      frame->raw_name = frame->name;
      if (frame->kind != TKS_FRAME_CODE)
        continue;
      if (!self->sources.keeps_raw && strpbrk (frame->name, "$:") != NULL)
        frame->name = tks_namer_keep (self, tks_spell_cost_centre (frame->name), "");
      profile->is_respelled |= !g_str_equal (frame->name, frame->raw_name);
      place_frame (self, frame, "");
    }
}

static void
name_sampled_frame (TksNamer *self, TksFrame *frame)
{
  TksResolved resolved;

  /* An annotation has the program's own words. */
  frame->is_mine = frame->address == 0;
  if (frame->address == 0)
    return;
  if (!tks_namer_resolve (self, frame->address, &resolved))
    {
      self->run->names.n_nameless++;
      return;
    }

  const char *raw_name = *resolved.table.binding != '\0' && !resolved.table.is_from_symbols
                             ? resolved.table.binding
                             : resolved.table.table_name;
  if (*raw_name != '\0')
    frame->name = frame->raw_name = raw_name;
  frame->module = resolved.table.module;
  if (!self->sources.keeps_raw || !tks_info_tables_contain (self->info_tables, frame->address))
    frame->location = resolved.table.location;
  if (!self->sources.keeps_raw)
    frame->name = tks_strings_add (
        self->run->strings, *resolved.binding != '\0' ? resolved.binding : resolved.constructor,
        -1);
  frame->is_private = resolved.is_private;
  self->run->names.n_private += resolved.is_private;
  place_frame (self, frame, resolved.unit);
}

/* The recorder has named it by the executable. The log's own map also knows private functions. */
static void
name_recorded_frame (TksNamer *self, TksFrame *frame)
{
  TksInfoTable table;

  if (frame->address != 0
      && tks_info_tables_lookup (self->info_tables, frame->address, self->run->strings, &table))
    {
      const char *binding = tks_namer_read_entry (self, table, NULL, 0).binding;

      if (*frame->location == '\0')
        frame->location = table.location;
      if (frame->is_private && !g_str_equal (binding, TKS_ANONYMOUS))
        *frame = (TksFrame){ table.module, binding, frame->location, .raw_name = table.table_name,
                             .package = frame->package };
    }
  self->run->names.n_private += frame->is_private;
  if (self->sources.keeps_raw)
    frame->name = frame->raw_name;
  if (*frame->module != '\0')
    place_frame (self, frame, frame->package);
}

static void
name_closures (TksNamer *self, TksGraph *graph)
{
  for (gsize i = TKS_FIRST_REAL_INFO; i < graph->infos.tables.len && !self->sources.keeps_raw; i++)
    {
      TksInfo *info = &graph->infos.tables.at[i];
      TksResolved resolved = { .binding = "" };
      g_autofree char *title = NULL;

      if (tks_type_is_constructor (info->type))
        title = tks_spell_constructor (info->name);
      else if (info->has_source)
        resolved = tks_namer_read_entry (self, info->source, NULL, 0);
      else if (tks_type_can_have_srt (info->type)
               && tks_namer_resolve (self, info->address - (graph->image->is_profiled ? 32 : 16),
                                     &resolved))
        info->source.module = tks_strings_add (graph->infos.strings, resolved.table.module, -1);

      /* A graph can outlive its run. */
      if (title != NULL || *resolved.binding != '\0')
        info->title = tks_strings_add (
            graph->infos.strings, title != NULL ? title : tks_namer_get_title (self, &resolved),
            -1);
    }
}

gboolean
tks_namer_name (TksNamer *self, TksRun *run, const TksInfoTables *info_tables, GError **error)
{
  g_autofree char *folder = self->sources.path != NULL ? g_path_get_dirname (self->sources.path)
                                                       : NULL;
  TksProfile *stacks = &run->profiles[TKS_PROFILE_STACKS];
  TksProfile *recorded = &run->profiles[TKS_PROFILE_RECORDING];

  self->run = run;
  self->info_tables = info_tables;
  if (self->packages == NULL)
    self->packages = tks_packages_new (run->program.name, folder);
  if (!tks_namer_find_executable (self, error))
    return FALSE;

  define_cost_centres (self);
  tks_namer_name_stacks_raw (self);
  name_cost_centres (self);
  for (gsize i = 1; i < stacks->frames.len; i++)
    name_sampled_frame (self, &stacks->frames.at[i]);
  for (gsize i = 1; i < recorded->frames.len; i++)
    name_recorded_frame (self, &recorded->frames.at[i]);
  stacks->is_respelled = recorded->is_respelled = !self->sources.keeps_raw;
  tks_namer_name_heap (self);
  tks_namer_name_counters (self);
  if (run->graph != NULL)
    name_closures (self, run->graph);

  run->names.is_raw = self->sources.keeps_raw;
  run->names.cause = self->has_met_other_build ? TKS_OTHER_BUILD : TKS_NO_EXECUTABLE;
  if (self->space != NULL)
    {
      run->names.cause = TKS_NOT_IN_EXECUTABLE;
      run->names.executable = tks_strings_add (run->strings, self->executable, -1);
    }
  for (TksProfileKind kind = 0; kind < TKS_N_PROFILES; kind++)
    tks_profile_finish (&run->profiles[kind], run->strings,
                        (TksThreadNamer) tks_runtime_get_thread_label, &run->runtime);
  return TRUE;
}
