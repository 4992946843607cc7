#include "analysis/shapes/tks-search.h"

#include "base/tks-error.h"

#include <glib/gi18n.h>

GRegex *
tks_pattern_new (const char *text, gboolean is_regex, GError **error)
{
  if (!g_utf8_validate (text, -1, NULL))
    {
      tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("The text to search for is not UTF-8"));
      return NULL;
    }

  g_autoptr (GError) mistake = NULL;
  g_autofree char *lower_case = g_utf8_strdown (text, -1);
  g_autofree char *pattern = is_regex ? g_strdup (text) : g_regex_escape_string (text, -1);

  GRegex *regex = g_regex_new (pattern,
                               g_str_equal (text, lower_case) ? G_REGEX_CASELESS : G_REGEX_DEFAULT,
                               G_REGEX_MATCH_DEFAULT, &mistake);

  if (regex == NULL)
    tks_fail (error, TKS_ERROR_ARGUMENT, "%s", mistake->message);
  return regex;
}

TksMatches *
tks_matches_new (const TksTree *tree, const GRegex *pattern)
{
  TksMatches *self = g_atomic_rc_box_new0 (TksMatches);
  g_autoptr (GString) name = g_string_new (NULL);

  self->frames = g_new (guint8, tree->legend.n_frames);
  for (gsize i = 0; i < tree->legend.n_frames; i++)
    {
      tks_frame_append_name (&tree->legend.frames[i], g_string_truncate (name, 0));
      self->frames[i] = (guint8) g_regex_match (pattern, name->str, G_REGEX_MATCH_DEFAULT, NULL);
    }

  /* The root is in every stack, so a search that found it would find everything. */
  self->frames[tree->nodes[TKS_ROOT].frame] = FALSE;
  for (guint32 node = 0; node < tree->n_nodes;)
    if (self->frames[tree->nodes[node].frame])
      {
        tks_column_append (&self->nodes, node);
        self->weight += tree->nodes[node].total;
        node = tree->nodes[node].end;
      }
    else
      node++;
  return self;
}

TksMatches *
tks_matches_ref (TksMatches *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_matches (gpointer data)
{
  TksMatches *self = data;

  g_free (self->frames);
  tks_column_clear (&self->nodes);
}

void
tks_matches_unref (TksMatches *self)
{
  g_atomic_rc_box_release_full (self, clear_matches);
}

static gsize
count_before (const TksMatches *self, guint32 node)
{
  gsize count = 0;

  while (count < self->nodes.len && self->nodes.at[count] < node)
    count++;
  return count;
}

guint32
tks_matches_find (const TksMatches *self, guint32 node)
{
  gsize index = count_before (self, node);
  return index < self->nodes.len && self->nodes.at[index] == node ? (guint32) index : TKS_NONE;
}

guint32
tks_matches_step (const TksMatches *self, guint32 node, gboolean is_forward)
{
  gsize index = is_forward ? count_before (self, node + 1)
                           : count_before (self, node) + self->nodes.len - 1;
  return self->nodes.at[index % self->nodes.len];
}
