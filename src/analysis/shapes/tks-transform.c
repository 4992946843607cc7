#include "analysis/shapes/tks-transform.h"

#include "analysis/tks-enums.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

TksTransform *
tks_transform_new (TksTransformKind kind, const char *const *names)
{
  g_return_val_if_fail (names != NULL && names[0] != NULL, NULL);

  TksTransform *self = g_atomic_rc_box_new (TksTransform);
  *self = (TksTransform){ kind, g_strdupv ((GStrv) names) };
  return self;
}

static TksTransform *
parse_lane (const char *kind, const char *number, GError **error)
{
  g_autofree char *flag = g_strconcat ("--", kind, NULL);
  guint64 id;

  if (!tks_parse_count (flag, number, &id, error))
    return NULL;

  g_autofree char *name = g_strdup_printf ("%s %" G_GUINT64_FORMAT, kind, id);
  return tks_transform_new (TKS_TRANSFORM_LANE, (const char *[]){ name, NULL });
}

TksTransform *
tks_transform_parse (const char *text, GError **error)
{
  g_autofree char *nick = g_strndup (text, strcspn (text, "="));
  const char *value = text + MIN (strlen (nick) + 1, strlen (text));
  int kind = tks_enum_find (TKS_TYPE_TRANSFORM_KIND, nick);
  g_auto (GStrv) path = g_strsplit (value, ";", -1);

  if (kind < 0)
    return parse_lane (nick, value, error);
  if (kind != TKS_TRANSFORM_FOCUS_SUBTREE || g_strv_length (path) < 2)
    return tks_transform_new ((TksTransformKind) kind, (const char *[]){ value, NULL });

  /* A path may be copied from folded output, which starts at the root. */
  gboolean has_root = g_str_equal (path[0], "MAIN.MAIN") || g_str_equal (path[0], "MAIN");
  return tks_transform_new (TKS_TRANSFORM_FOCUS_SUBTREE, (const char *const *) path + has_root);
}

char *
tks_transform_dup_text (const TksTransform *self)
{
  g_autofree char *path = g_strjoinv (";", self->names);

  if (self->kind == TKS_TRANSFORM_LANE)
    return g_strdelimit (g_steal_pointer (&path), " ", '=');
  return g_strjoin ("=", tks_enum_get_nick (TKS_TYPE_TRANSFORM_KIND, self->kind), path, NULL);
}

TksTransform *
tks_transform_ref (TksTransform *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_transform (gpointer data)
{
  g_strfreev (((TksTransform *) data)->names);
}

void
tks_transform_unref (TksTransform *self)
{
  g_atomic_rc_box_release_full (self, clear_transform);
}

static const char *
last_name (const TksTransform *self)
{
  return self->names[g_strv_length (self->names) - 1];
}

char *
tks_transform_dup_title (const TksTransform *self)
{
  static const char *const verbs[] = {
    [TKS_TRANSFORM_FOCUS] = N_ ("Focus"),
    [TKS_TRANSFORM_FOCUS_SUBTREE] = N_ ("Focus subtree"),
    [TKS_TRANSFORM_MERGE] = N_ ("Merge"),
    [TKS_TRANSFORM_COLLAPSE] = N_ ("Collapse"),
    [TKS_TRANSFORM_COLLAPSE_MODULE] = N_ ("Collapse module"),
    [TKS_TRANSFORM_COLLAPSE_PACKAGE] = N_ ("Collapse package"),
    [TKS_TRANSFORM_COLLAPSE_RECURSION] = N_ ("Collapse recursion"),
    [TKS_TRANSFORM_DROP] = N_ ("Drop"),
    [TKS_TRANSFORM_LANE] = N_ ("Only"),
  };
  g_autofree char *name = tks_printable (last_name (self));

  /* Translators: a transform such as "Merge", then the name of a function. */
  return g_strdup_printf (_ ("%s: %s"), _ (verbs[self->kind]), name);
}

/* Folded output joins the two with a space, so that is accepted too. */
static gboolean
has_qualified_name (const TksFrame *frame, const char *name)
{
  gsize length = strlen (frame->module);

  if (length == 0 || frame->kind == TKS_FRAME_MODULE)
    return g_str_equal (name, frame->name);
  return strncmp (name, frame->module, length) == 0 && (name[length] == '.' || name[length] == ' ')
         && g_str_equal (name + length + 1, frame->name);
}

guint8 *
tks_transform_match (const TksTransform *self, const TksProfile *profile)
{
  const TksFrame *frames = profile->frames.at;
  const char *name = last_name (self);
  guint8 *hits = g_new0 (guint8, profile->frames.len);
  gboolean has_hit = FALSE;

  for (gboolean is_bare = FALSE; is_bare <= TRUE && !has_hit; is_bare++)
    for (gsize i = 0; i < profile->frames.len; i++)
      {
        if ((frames[i].kind == TKS_FRAME_LANE) != (self->kind == TKS_TRANSFORM_LANE))
          continue;
        if (self->kind == TKS_TRANSFORM_COLLAPSE_MODULE)
          hits[i] = frames[i].module_frame != TKS_NONE && g_str_equal (frames[i].module, name);
        else if (self->kind == TKS_TRANSFORM_COLLAPSE_PACKAGE)
          hits[i] = frames[i].package_frame != TKS_NONE && g_str_equal (frames[i].package, name);
        else
          hits[i] = is_bare ? g_str_equal (frames[i].name, name)
                            : has_qualified_name (&frames[i], name);
        has_hit |= hits[i];
      }
  return hits;
}

/* Where a stack goes, and what its callees need to know about it. */
typedef struct
{
  guint32 node;
  guint32 note;
} Step;

typedef struct
{
  const TksTransform *transform;
  const TksFrame *frames;
  const guint8 *hits;
  guint path_length;
  TksStacks *to;
} Reshaping;

static Step
keep (Reshaping *self, guint32 parent, guint32 frame, guint32 note)
{
  return (Step){ tks_stacks_child (self->to, parent, frame), note };
}

/* The note is how much of the path has been followed, or TKS_NONE once it has been left. */
static Step
follow_path (Reshaping *self, Step parent, guint32 frame)
{
  if (parent.node != TKS_NONE)
    return keep (self, parent.node, frame, 0);
  if (parent.note == TKS_NONE)
    return parent;

  const char *name = self->transform->names[parent.note];
  if (!has_qualified_name (&self->frames[frame], name)
      && !g_str_equal (self->frames[frame].name, name))
    return (Step){ TKS_NONE, TKS_NONE };
  return parent.note + 1 == self->path_length ? keep (self, TKS_ROOT, frame, 0)
                                              : (Step){ TKS_NONE, parent.note + 1 };
}

static Step
take_step (Reshaping *self, Step parent, guint32 frame)
{

  gboolean is_hit = self->hits[frame];
  switch (self->transform->kind)
    {
    case TKS_TRANSFORM_FOCUS:
      if (parent.node == TKS_NONE)
        return is_hit ? keep (self, TKS_ROOT, frame, 0) : parent;
      return keep (self, parent.node, frame, 0);
    case TKS_TRANSFORM_FOCUS_SUBTREE:
      return follow_path (self, parent, frame);
    case TKS_TRANSFORM_MERGE:
      return is_hit ? parent : keep (self, parent.node, frame, 0);
    case TKS_TRANSFORM_COLLAPSE:
      return parent.note ? parent : keep (self, parent.node, frame, is_hit);
    case TKS_TRANSFORM_COLLAPSE_MODULE:
      if (!is_hit)
        return keep (self, parent.node, frame, FALSE);
      return parent.note ? parent
                         : keep (self, parent.node, self->frames[frame].module_frame, TRUE);
    case TKS_TRANSFORM_COLLAPSE_PACKAGE:
      if (!is_hit)
        return keep (self, parent.node, frame, FALSE);
      return parent.note ? parent
                         : keep (self, parent.node, self->frames[frame].package_frame, TRUE);
    case TKS_TRANSFORM_COLLAPSE_RECURSION:
      /* The note is the node of the outermost call. */
      if (is_hit && parent.note != TKS_ROOT)
        return (Step){ parent.note, parent.note };
      parent.node = tks_stacks_child (self->to, parent.node, frame);
      return (Step){ parent.node, is_hit ? parent.node : parent.note };
    default:
      return is_hit || parent.node == TKS_NONE ? (Step){ TKS_NONE }
                                               : keep (self, parent.node, frame, 0);
    }
}

static Step
root_step (const TksTransform *transform, gboolean is_hit)
{

  TksTransformKind kind = transform->kind;
  gboolean is_removed = kind == TKS_TRANSFORM_FOCUS_SUBTREE
                        || (kind == TKS_TRANSFORM_FOCUS && !is_hit)
                        || (kind == TKS_TRANSFORM_DROP && is_hit);
  return (Step){ is_removed ? TKS_NONE : TKS_ROOT, kind == TKS_TRANSFORM_COLLAPSE && is_hit };
}

guint32 *
tks_transform_apply (const TksTransform *self, const TksProfile *profile, const TksStacks *from,
                     const guint8 *wanted, TksStacks *to)
{
  g_return_val_if_fail (self->kind != TKS_TRANSFORM_LANE, NULL);

  g_autofree guint8 *hits = tks_transform_match (self, profile);
  g_autofree guint32 *notes = g_new (guint32, from->nodes.len);
  guint32 *nodes = g_new (guint32, from->nodes.len);
  Reshaping reshaping = { self, profile->frames.at, hits, g_strv_length (self->names), to };

  for (gsize i = 0; i < from->nodes.len; i++)
    {
      TksStackNode stack = from->nodes.at[i];
      Step step = { TKS_NONE };

      if (i == TKS_ROOT)
        step = root_step (self, hits[stack.frame]);
      else if (wanted[i])
        step = take_step (&reshaping, (Step){ nodes[stack.parent], notes[stack.parent] },
                          stack.frame);
      nodes[i] = step.node;
      notes[i] = step.note;
    }
  return nodes;
}
