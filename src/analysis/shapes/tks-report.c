#include "analysis/shapes/tks-report.h"

TksReport *
tks_report_new (void)
{
  TksReport *self = g_new0 (TksReport, 1);

  self->strings = tks_strings_new ();
  return self;
}

void
tks_report_free (TksReport *self)
{
  for (gsize i = 0; i < self->sections.len; i++)
    {
      tks_column_clear (&self->sections.at[i].facts);
      g_clear_pointer (&self->sections.at[i].table, tks_table_unref);
    }
  tks_column_clear (&self->sections);
  tks_strings_free (self->strings);
  g_free (self);
}

void
tks_report_begin_section (TksReport *self, const char *key, const char *title)
{
  tks_column_append (&self->sections, (TksSection){ key, title });
}

void
tks_report_add (TksReport *self, const char *key, const char *title, TksCellType type,
                TksCell value)
{
  TksSection *section = tks_column_last (&self->sections);

  if (type == TKS_CELL_TEXT && value.text != NULL)
    value.text = tks_strings_add (self->strings, value.text, -1);
  if (title != NULL)
    title = tks_strings_add (self->strings, title, -1);
  tks_column_append (&section->facts, (TksFact){ key, title, type, value });
}

void
tks_report_set_table (TksReport *self, const char *key, TksTable *table)
{
  TksSection *section = tks_column_last (&self->sections);

  section->table_key = key;
  section->table = table;
}

void
tks_report_note (TksReport *self, const char *note)
{
  TksSection *section = tks_column_last (&self->sections);

  tks_column_last (&section->facts)->note = tks_strings_add (self->strings, note, -1);
}

const TksFact *
tks_report_find (const TksReport *self, const char *section_key, const char *key)
{
  for (gsize i = 0; i < self->sections.len; i++)
    {
      const TksSection *section = &self->sections.at[i];

      for (gsize j = 0; j < section->facts.len && g_strcmp0 (section->key, section_key) == 0; j++)
        if (g_strcmp0 (section->facts.at[j].key, key) == 0)
          return &section->facts.at[j];
    }
  return NULL;
}

void
tks_report_add_verdict (TksReport *self, const char *key, const char *sentence, TksTrend trend)
{
  tks_report_begin_section (self, key, NULL);
  tks_report_add (self, "verdict", NULL, TKS_CELL_TEXT, TKS_TEXT (sentence));
  tks_column_last (&self->sections)->verdict = tks_strings_add (self->strings, sentence, -1);
  tks_column_last (&self->sections)->trend = trend;
}

void
tks_report_lead_with (TksReport *self, gsize first)
{
  g_autofree TksSection *earlier = g_memdup2 (self->sections.at,
                                              self->sections.len * sizeof (TksSection));

  for (gsize i = 0; i < self->sections.len; i++)
    self->sections.at[i] = earlier[(first + i) % self->sections.len];
}

const TksSection *
tks_report_find_table (const TksReport *self, const char *key)
{
  for (gsize i = 0; i < self->sections.len; i++)
    if (g_strcmp0 (self->sections.at[i].table_key, key) == 0)
      return &self->sections.at[i];
  return NULL;
}
