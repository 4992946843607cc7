#include "import/names/tks-companion.h"

#include "base/tks-output.h"
#include "program/tks-spelling.h"

/* Time zones are whole quarters of an hour apart. */
#define ZONE_STEP_MINUTES 15

static void
offer (GPtrArray *paths, const char *folder, const char *stem)
{
  g_autofree char *path = g_strconcat (folder, "/", stem != NULL ? tks_path_get_name (stem) : "",
                                       ".prof", NULL);

  if (stem != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR)
      && !g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL))
    g_ptr_array_add (paths, g_steal_pointer (&path));
}

GStrv
tks_companion_list_paths (const TksRun *run, const char *path)
{
  GPtrArray *paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = tks_path_dup_unpacked (tks_path_get_name (path));
  g_autofree char *asked = tks_program_dup_rts_flag (&run->program, "-po");

  if (strrchr (stem, '.') != NULL)
    *strrchr (stem, '.') = '\0';
  if (!run->is_slice
      && (run->cost_centres->samples.len > 0 || run->heap.breakdown == TKS_BREAKDOWN_RETAINER))
    {
      offer (paths, folder, stem);
      offer (paths, folder, asked != NULL ? asked : run->program.name);
    }
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

static void
count_words (GHashTable *words, const TksProgram *program)
{
  for (gsize i = 1; i < program->arguments.len; i++)
    {
      g_auto (GStrv) parts = g_strsplit_set (program->arguments.at[i], " \t\n", -1);

      for (GStrv part = parts; *part != NULL; part++)
        if (**part != '\0' && !g_str_has_suffix (*part, "RTS"))
          g_hash_table_add (words, g_strdup (*part));
    }
}

/* A report has them in another order, split at blanks, and with those of GHCRTS. */
static gboolean
has_arguments_of (const TksProgram *report, const TksProgram *program)
{
  g_autoptr (GHashTable) words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  count_words (words, report);

  guint n_words = g_hash_table_size (words);
  count_words (words, program);
  return g_hash_table_size (words) == n_words;
}

/* A report has the minute at which it was written, in the time zone of wherever that was. */
static gboolean
has_date_of (const TksProgram *report, const TksRun *run)
{
  const char *colon = report->date != NULL ? strchr (report->date, ':') : NULL;

  if (colon == NULL || (run->program.started == NULL && run->program.date == NULL))
    return TRUE;
  if (run->program.started == NULL)
    return g_strcmp0 (strrchr (report->date, ' '), strrchr (run->program.date, ' ')) == 0;

  gint64 end_s = g_date_time_to_unix (run->program.started) + (gint64) (run->last_ns / 1000000000);
  gint64 minute = (gint64) g_ascii_strtoull (colon + 1, NULL, 10);
  return (end_s - 2) / 60 % ZONE_STEP_MINUTES == minute % ZONE_STEP_MINUTES
         || (end_s + 2) / 60 % ZONE_STEP_MINUTES == minute % ZONE_STEP_MINUTES;
}

/* Each tick is a sample, though a report leaves out the built-in ones unless asked. */
static gboolean
has_ticks_of (const TksProfile *report, const TksRun *run)
{
  const TksProfile *profile = run->cost_centres;
  guint64 n_own = 0;

  for (gsize i = 0; i < profile->samples.len; i++)
    n_own += profile->frames.at[profile->stacks.nodes.at[profile->samples.at[i].node].frame].kind
             <= TKS_FRAME_STRUCTURE;
  return profile->samples.len == 0 || report->n_ticks == n_own
         || report->n_ticks == profile->samples.len;
}

GStrv
tks_run_list_retainers (const TksRun *run, const char *label)
{
  const GPtrArray *sets = run->retainer_sets;
  guint64 number = label != NULL && *label == '(' ? g_ascii_strtoull (label + 1, NULL, 10) : 0;

  if (sets == NULL || number >= sets->len || sets->pdata[number] == NULL)
    return NULL;

  /* Each member is a stack, leaf first. */
  GStrv members = g_strsplit (sets->pdata[number], ">, <", -1);

  for (GStrv member = members; *member != NULL; member++)
    *strchrnul (*member, ',') = '\0';
  return members;
}

/* A report lists only some of the sets, and a label has the first of its members unless -L cut it.
 */
static gboolean
has_sets_of (const TksRun *report, const TksHeap *heap)
{
  gboolean has_any = FALSE;

  for (gsize i = 0; i < heap->buckets.len; i++)
    {
      const char *label = heap->buckets.at[i].label;
      g_auto (GStrv) members = tks_run_list_retainers (report, label);
      g_auto (TksQualified) first = { 0 };

      if (members == NULL || members[0] == NULL || !tks_qualified_read (&first, members[0]))
        continue;
      label += strspn (label, "(0123456789") + (strchr (label, ')') != NULL);
      if (strncmp (label, first.name, MIN (strlen (label), strlen (first.name))) != 0)
        return FALSE;
      has_any = TRUE;
    }
  return has_any;
}

static gboolean
is_of_run (const TksRun *report, const TksRun *run)
{
  /* Without -p it has the sets alone. */
  if (report->program.date == NULL && report->program.name == NULL)
    return has_sets_of (report, &run->heap);
  return g_strcmp0 (report->program.name, run->program.name) == 0
         && has_arguments_of (&report->program, &run->program)
         && has_date_of (&report->program, run) && has_ticks_of (report->cost_centres, run);
}

static char *
dup_key (const TksFrame *frame)
{
  return g_strjoin ("\n", frame->module, frame->name, frame->location, NULL);
}

static void
take_costs (TksRun *run, const TksProfile *report)
{
  TksProfile *profile = run->cost_centres;
  g_autoptr (GHashTable) indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint32 *frames = g_new0 (guint32, report->frames.len);
  g_autofree guint32 *nodes = g_new0 (guint32, report->stacks.nodes.len);

  for (gsize i = 1; i < profile->frames.len; i++)
    g_hash_table_insert (indices, dup_key (&profile->frames.at[i]), GSIZE_TO_POINTER (i));
  for (gsize i = 1; i < report->frames.len; i++)
    {
      const TksFrame *frame = &report->frames.at[i];
      g_autofree char *key = dup_key (frame);

      frames[i] = GPOINTER_TO_UINT (g_hash_table_lookup (indices, key));
      if (frames[i] == 0)
        frames[i] = tks_profile_add_frame (
            profile,
            (TksFrame){ tks_strings_add (run->strings, frame->module, -1),
                        tks_strings_add (run->strings, frame->name, -1),
                        tks_strings_add (run->strings, frame->location, -1), frame->kind });
    }
  for (gsize i = 0; i < report->stacks.nodes.len; i++)
    {
      TksStackNode node = report->stacks.nodes.at[i];

      if (i != TKS_ROOT)
        nodes[i] = tks_stacks_child (&profile->stacks, nodes[node.parent], frames[node.frame]);
      for (TksWeight weight = TKS_WEIGHT_ALLOC; weight < TKS_N_WEIGHTS; weight++)
        {
          tks_column_pad (&profile->costs[weight], profile->stacks.nodes.len, 0);
          profile->costs[weight].at[nodes[i]] += report->costs[weight].at[i];
        }
    }
  profile->allocated_bytes = report->allocated_bytes;
  profile->is_estimated = report->is_estimated;
}

void
tks_companion_merge (TksRun *run, const TksRun *report, const char *path)
{
  if (report->format != TKS_FORMAT_PROF || report->problems.len > 0 || !is_of_run (report, run))
    return;

  run->names.report = tks_strings_add (run->strings, tks_path_get_name (path), -1);
  if (run->cost_centres->samples.len > 0 && report->cost_centres->costs[TKS_WEIGHT_ALLOC].len > 0)
    take_costs (run, report->cost_centres);
  if (!has_sets_of (report, &run->heap))
    return;

  run->retainer_sets = g_ptr_array_copy (report->retainer_sets, NULL, NULL);
  for (guint i = 0; i < run->retainer_sets->len; i++)
    if (run->retainer_sets->pdata[i] != NULL)
      run->retainer_sets->pdata[i] = (gpointer) tks_strings_add (run->strings,
                                                                 run->retainer_sets->pdata[i], -1);
}
