#include "model/tks-profile.h"

#include "model/tks-location.h"

/* Names a stack up to this long. */
#define MAX_STACK_NAME_BYTES 400

void
tks_profile_init (TksProfile *self, TksFrame root)
{
  *self = (TksProfile){ 0 };
  tks_stacks_init (&self->stacks, tks_profile_add_frame (self, root));
}

void
tks_profile_init_for (TksProfile *self, TksProfileKind kind)
{
  gboolean has_places = kind != TKS_PROFILE_COST_CENTRES;

  tks_profile_init (self, has_places ? (TksFrame){ "", "<all>", "", TKS_FRAME_STRUCTURE }
                                     : tks_frame_for_cost_centre ("MAIN", "MAIN", "<built-in>"));
  self->has_places = has_places;
}

static void
clear_indices (TksProfile *self)
{
  g_clear_pointer (&self->frame_indices, g_hash_table_unref);
  tks_id_map_clear (&self->lane_indices);
}

void
tks_profile_clear (TksProfile *self)
{
  clear_indices (self);
  for (gsize i = 0; i < TKS_N_WEIGHTS; i++)
    tks_column_clear (&self->costs[i]);
  tks_column_clear (&self->lanes);
  tks_column_clear (&self->frames);
  tks_stacks_clear (&self->stacks);
  tks_column_clear (&self->samples);
  tks_column_clear (&self->weights);
  g_clear_pointer (&self->cache, tks_cache_unref);
}

guint32
tks_profile_add_frame (TksProfile *self, TksFrame frame)
{
  frame.file = "";
  frame.raw_name = frame.raw_name != NULL ? frame.raw_name : frame.name;
  frame.package = frame.package != NULL ? frame.package : "";
  frame.module_frame = frame.package_frame = TKS_NONE;
  frame.function = (guint32) self->frames.len;
  tks_column_append (&self->frames, frame);
  return frame.function;
}

/* Interned texts are equal only if their addresses are. */
static guint
hash_frame (gconstpointer key)
{
  const TksFrame *frame = key;
  return (g_direct_hash (frame->name) * 31 + g_direct_hash (frame->module)) * 31
         + g_direct_hash (frame->location);
}

static gboolean
frames_equal (gconstpointer a, gconstpointer b)
{
  const TksFrame *left = a;
  const TksFrame *right = b;

  return left->name == right->name && left->module == right->module
         && left->location == right->location && left->kind == right->kind;
}

/* Returns the index that @table has for @frame, after giving it @index if it had none. */
static guint32
remember_frame (GHashTable **table, const TksFrame *frame, guint32 index)
{
  gpointer known;

  if (*table == NULL)
    *table = g_hash_table_new_full (hash_frame, frames_equal, g_free, NULL);
  if (g_hash_table_lookup_extended (*table, frame, NULL, &known))
    return GPOINTER_TO_UINT (known);
  g_hash_table_insert (*table, g_memdup2 (frame, sizeof *frame), GUINT_TO_POINTER (index));
  return index;
}

guint32
tks_profile_intern_frame (TksProfile *self, TksFrame frame)
{
  guint32 index = remember_frame (&self->frame_indices, &frame, (guint32) self->frames.len);
  return index < self->frames.len ? index : tks_profile_add_frame (self, frame);
}

guint32
tks_profile_intern_lane (TksProfile *self, guint32 cap, guint32 thread)
{
  guint64 key = (guint64) cap << 32 | thread;
  guint32 lane = tks_id_map_lookup (&self->lane_indices, key);

  if (lane != TKS_NONE)
    return lane;
  tks_id_map_set (&self->lane_indices, key, (guint32) self->lanes.len);
  tks_column_append (&self->lanes, (TksLane){ cap, thread, TKS_NONE, TKS_NONE });
  return (guint32) self->lanes.len - 1;
}

void
tks_profile_publish (TksProfile *self, TksPublisher *publisher, TksProfile *view, TksCache *cache)
{
  tks_column_clear (&view->stacks.nodes);
  tks_column_publish (publisher, &view->stacks.nodes, &self->stacks.nodes, self->stacks.nodes.len);
  tks_column_publish_sorted (publisher, &view->samples, &self->samples, G_MAXUINT64);
  tks_column_publish (publisher, &view->weights, &self->weights, self->weights.len);
  tks_column_copy (&view->frames, &self->frames);
  tks_column_copy (&view->lanes, &self->lanes);
  view->interval_ns = self->interval_ns;
  view->cache = cache;
}

/* A function is shown at the first of its places that has a location. Cost centres are told apart
 * by their locations, so there only a respelled one joins another. */
static void
merge_places (TksProfile *self)
{
  g_autoptr (GHashTable) functions = NULL;

  for (gboolean is_late = FALSE; is_late <= TRUE; is_late++)
    for (guint32 i = 0; i < self->frames.len; i++)
      {
        TksFrame *frame = &self->frames.at[i];

        if (frame->kind != TKS_FRAME_CODE
            || is_late
                   != (self->has_places ? *frame->location == '\0'
                                        : !g_str_equal (frame->name, frame->raw_name)))
          continue;

        guint32 first = remember_frame (&functions, &(TksFrame){ frame->module, frame->name }, i);
        if (self->has_places || is_late)
          frame->function = first;
      }
}

static void
add_group_frames (TksProfile *self, TksFrame *frame, TksStrings *strings)
{
  TksFrame module = { frame->module,
                      frame->module,
                      "",
                      TKS_FRAME_MODULE,
                      .package = frame->package,
                      .is_mine = frame->is_mine };
  TksFrame package = { "",
                       *frame->package != '\0'
                           ? tks_strings_printf (strings, "<%s>", frame->package)
                           : TKS_NO_PACKAGE_NAME,
                       "",
                       TKS_FRAME_PACKAGE,
                       .package = frame->package,
                       .is_mine = frame->is_mine };

  frame->package_frame = tks_profile_intern_frame (self, package);
  if (*frame->module != '\0')
    frame->module_frame = tks_profile_intern_frame (self, module);
  if (self->libraries_frame == 0)
    self->libraries_frame = tks_profile_add_frame (
        self, (TksFrame){ "", TKS_LIBRARIES_NAME, "", TKS_FRAME_PACKAGE });
}

static guint32
intern_lane_frame (TksProfile *self, TksStrings *strings, const char *kind, guint32 id,
                   const char *label)
{
  return tks_profile_intern_frame (
      self, (TksFrame){ label != NULL ? label : "", tks_strings_printf (strings, "%s %u", kind, id),
                        "", TKS_FRAME_LANE });
}

void
tks_profile_finish (TksProfile *self, TksStrings *strings, TksThreadNamer name_thread,
                    gconstpointer user_data)
{
  gsize n_frames = self->frames.len;

  for (gsize i = 0; i < n_frames; i++)
    {
      TksFrame frame = self->frames.at[i];

      frame.file = tks_strings_add (strings, frame.location,
                                    (gssize) tks_location_parse (frame.location).file_length);
      frame.function = (guint32) i;
      frame.raw_name = frame.raw_name != NULL ? frame.raw_name : frame.name;
      frame.package = frame.package != NULL ? frame.package : "";
      frame.module_frame = frame.package_frame = TKS_NONE;
      if (frame.kind == TKS_FRAME_CODE)
        add_group_frames (self, &frame, strings);
      self->frames.at[i] = frame;
    }
  if (self->has_places || self->is_respelled)
    merge_places (self);

  for (gsize i = 0; i < self->lanes.len; i++)
    {
      TksLane *lane = &self->lanes.at[i];

      lane->cap_frame = intern_lane_frame (self, strings, "capability", lane->cap, NULL);
      if (lane->thread == 0)
        lane->thread_frame = tks_profile_intern_frame (
            self, (TksFrame){ "", "no thread", "", TKS_FRAME_LANE });
      else if (lane->thread != TKS_NONE)
        lane->thread_frame = intern_lane_frame (self, strings, "thread", lane->thread,
                                                name_thread (user_data, lane->thread));
    }
  tks_column_sort_by_time (&self->samples);
  clear_indices (self);
}

char *
tks_profile_dup_stack_name (const TksProfile *self, guint32 node, const guint8 *is_shown)
{
  GString *name = g_string_new (NULL);

  do
    {
      guint32 index = self->stacks.nodes.at[node].frame;
      const TksFrame *frame = &self->frames.at[index];

      node = self->stacks.nodes.at[node].parent;
      if (is_shown != NULL && !is_shown[index])
        continue;
      if (name->len > 0)
        g_string_append_c (name, '/');
      if (name->len > MAX_STACK_NAME_BYTES)
        return g_string_free (g_string_append (name, "…"), FALSE);
      if (g_str_equal (frame->name, "CAF"))
        tks_frame_append_name (frame, name);
      else
        g_string_append (name, frame->name);
    }
  while (node != TKS_ROOT && node != TKS_NONE);
  return g_string_free (name, FALSE);
}

guint8 *
tks_profile_find_mine (const TksProfile *self, const TksOwnership *ownership)
{
  guint8 *is_mine = g_new (guint8, self->frames.len);

  for (gsize i = 0; i < self->frames.len; i++)
    {
      const TksFrame *frame = &self->frames.at[i];

      is_mine[i] = frame->kind != TKS_FRAME_CODE
                   || tks_ownership_has (ownership, frame->module, frame->package, frame->is_mine);
    }
  return is_mine;
}

TksFrame
tks_frame_for_cost_centre (const char *module, const char *label, const char *location)
{
  static const TksFrame built_ins[] = {
    { "MAIN", "MAIN", .kind = TKS_FRAME_STRUCTURE },
    { "IDLE", "IDLE", .kind = TKS_FRAME_IDLE },
    { "GC", "GC", .kind = TKS_FRAME_RUNTIME },
    { "SYSTEM", "SYSTEM", .kind = TKS_FRAME_RUNTIME },
    { "PROFILING", "OVERHEAD_of", .kind = TKS_FRAME_RUNTIME },
    { "MAIN", "DONT_CARE", .kind = TKS_FRAME_RUNTIME },
  };
  TksFrame frame = { module, label, location, TKS_FRAME_CODE };

  /* A program may have its own GC.GC, but not at this location. Old reports give none. */
  if (g_str_equal (location, "<built-in>") || *location == '\0')
    for (gsize i = 0; i < G_N_ELEMENTS (built_ins); i++)
      if (g_str_equal (module, built_ins[i].module) && g_str_equal (label, built_ins[i].name))
        frame.kind = built_ins[i].kind;
  return frame;
}

TksFrame
tks_frame_for_undefined (TksStrings *strings, guint32 id)
{
  return (TksFrame){ "", tks_strings_printf (strings, "<cost centre %u>", id), "", .address = id };
}

void
tks_frame_append_name (const TksFrame *self, GString *text)
{
  if (self->kind == TKS_FRAME_CODE && *self->module != '\0')
    g_string_append_c (g_string_append (text, self->module), '.');
  g_string_append (text, self->name);
  if (self->kind == TKS_FRAME_LANE && *self->module != '\0')
    g_string_append_printf (text, " (%s)", self->module);
}

char *
tks_frame_dup_name (const TksFrame *self)
{
  GString *text = g_string_new (NULL);
  tks_frame_append_name (self, text);
  return g_string_free (text, FALSE);
}
