#include "model/tks-profile.h"

void
tks_profile_init (TksProfile *self, TksFrame root)
{
  *self = (TksProfile){ 0 };
  tks_stacks_init (&self->stacks, tks_profile_add_frame (self, root));
}

void
tks_profile_clear (TksProfile *self)
{
  tks_column_clear (&self->frames);
  tks_stacks_clear (&self->stacks);
  tks_column_clear (&self->samples);
}

guint32
tks_profile_add_frame (TksProfile *self, TksFrame frame)
{
  tks_column_append (&self->frames, frame);
  return (guint32) self->frames.len - 1;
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

  /* A program may have its own GC.GC, but not at this location. */
  if (g_str_equal (location, "<built-in>"))
    for (gsize i = 0; i < G_N_ELEMENTS (built_ins); i++)
      if (g_str_equal (module, built_ins[i].module) && g_str_equal (label, built_ins[i].name))
        frame.kind = built_ins[i].kind;
  return frame;
}

void
tks_frame_append_name (const TksFrame *self, GString *text)
{
  if (self->kind == TKS_FRAME_CODE && *self->module != '\0')
    g_string_append_c (g_string_append (text, self->module), '.');
  g_string_append (text, self->name);
}

char *
tks_frame_dup_name (const TksFrame *self)
{
  GString *text = g_string_new (NULL);
  tks_frame_append_name (self, text);
  return g_string_free (text, FALSE);
}
