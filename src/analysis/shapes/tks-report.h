/* The answer to a question, as sections of single facts and tables. The command line prints any
 * report as text or JSON, and the Overview lays one out. */
#pragma once

#include "analysis/shapes/tks-table.h"
#include "base/tks-strings.h"

typedef struct
{
  const char *key;   /* Its name in JSON; NULL if it is only for people. */
  const char *title; /* Translated; NULL if it is only for programs. */
  TksCellType type;
  TksCell value;
  const char *note; /* How it differs from GHC's own figure, or NULL. */
} TksFact;

typedef struct
{
  const char
      *key; /* The JSON object that holds it; NULL for the outermost. Neighbours can share it. */
  const char *title; /* Translated; NULL if it is only for programs. */
  TKS_COLUMN (TksFact) facts;
  const char *table_key;
  const char *verdict; /* Or NULL. */
  TksTrend trend;      /* Of that. */
  gsize gist_length;   /* Of its first part, where more follows; or 0. */
  TksTable *table;     /* Or NULL. A section with neither is one that the file has no data for. */
} TksSection;

typedef struct
{
  TksStrings *strings;
  TKS_COLUMN (TksSection) sections;
} TksReport;

TksReport *tks_report_new (void);
void tks_report_free (TksReport *self);

void tks_report_begin_section (TksReport *self, const char *key, const char *title);

/* These add to the latest section. The text of a fact is copied, and @table is taken over. */
void tks_report_add (TksReport *self, const char *key, const char *title, TksCellType type,
                     TksCell value);
void tks_report_set_table (TksReport *self, const char *key, TksTable *table);

/* A section that is one sentence, which the printers show as it is. */
void tks_report_add_verdict (TksReport *self, const char *key, const char *sentence,
                             TksTrend trend);

/* Moves the sections from @first on to the front. */
void tks_report_lead_with (TksReport *self, gsize first);

/* The table that has @key, or NULL. */
const TksSection *tks_report_find_table (const TksReport *self, const char *key);

/* Annotates the latest fact. */
void tks_report_note (TksReport *self, const char *note);

/* The fact with @key in the section with @section_key, or NULL. */
const TksFact *tks_report_find (const TksReport *self, const char *section_key, const char *key);

static inline gboolean
tks_fact_is_for_people (const TksFact *self)
{
  return self->title != NULL && tks_cell_is_known (self->value, self->type);
}

static inline gboolean
tks_section_has_rows (const TksSection *self)
{
  return self->table != NULL && tks_table_count_rows (self->table) > 0;
}

static inline gboolean
tks_section_has_facts (const TksSection *self)
{
  for (gsize i = 0; i < self->facts.len; i++)
    if (tks_fact_is_for_people (&self->facts.at[i]))
      return TRUE;
  return FALSE;
}

static inline gboolean
tks_section_is_for_people (const TksSection *self)
{
  return self->title != NULL && (tks_section_has_facts (self) || tks_section_has_rows (self));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksReport, tks_report_free)
