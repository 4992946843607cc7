/* One section of a report, as a titled card of facts and a short table. */
#pragma once

#include "analysis/shapes/tks-report.h"

#include <gtk/gtk.h>

/* Returns NULL for a section with nothing to show. */
GtkWidget *tks_section_view_new (const TksSection *section);

/* The first rows of @table as a grid of labels, whose text wraps. */
GtkWidget *tks_short_table_new (const TksTable *table);

/* An empty one. Its rows go in @card. */
GtkWidget *tks_titled_card_new (const char *title, GtkBox **card);
