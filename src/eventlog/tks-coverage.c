#include "eventlog/tks-coverage.h"
#include "eventlog/tks-encode.h"

#define COVERAGE_ID 899
#define OF_WHOLE_LOG "Thunkscope slice, in ns:"
#define OF_LATE_LOG "Thunkscope slice of a late log, in ns:"

gboolean
tks_coverage_read (TksCoverage *self, const TksEventTypes *types)
{
  const char *text = tks_event_types_get (types, COVERAGE_ID)->description;

  if (text == NULL
      || !(g_str_has_prefix (text, OF_WHOLE_LOG " ") || g_str_has_prefix (text, OF_LATE_LOG " ")))
    return FALSE;

  g_auto (GStrv) words = g_strsplit (strchr (text, ':') + 2, " ", -1);
  guint64 edge_ns = 0;

  *self = (TksCoverage){ .lacks_start = g_str_has_prefix (text, OF_LATE_LOG) };
  for (GStrv word = words;
       *word != NULL && g_ascii_string_to_unsigned (*word, 10, edge_ns, G_MAXINT64, &edge_ns, NULL);
       word++)
    tks_column_append (&self->edges_ns, edge_ns);
  if (self->edges_ns.len > 0 && self->edges_ns.len % 2 == 0
      && self->edges_ns.len == g_strv_length (words))
    return TRUE;
  tks_column_clear (&self->edges_ns);
  return FALSE;
}

void
tks_coverage_write_header (const TksCoverage *self, const TksEventTypes *types, GString *log)
{
  g_autoptr (GString) text = g_string_new (self->lacks_start ? OF_LATE_LOG : OF_WHOLE_LOG);

  for (gsize i = 0; i < self->edges_ns.len; i++)
    g_string_append_printf (text, " %" G_GUINT64_FORMAT, self->edges_ns.at[i]);

  tks_put_header_start (log, types);
  tks_put_declaration (log, COVERAGE_ID, 0, text->str);
  g_string_append (log, TKS_HEADER_END);
}
