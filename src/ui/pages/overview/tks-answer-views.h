/* The parts of the Overview's answer, each made from a table of a summary. */
#pragma once

#include "analysis/shapes/tks-table.h"

#include <gtk/gtk.h>

GtkWidget *tks_share_bar_new (TksTable *parts, const char *title);
GtkWidget *tks_finding_card_new (TksTable *findings, gsize row);

/* A row leads to @topic on @page. Its figure is the table's third. */
GtkWidget *tks_ranking_view_new (const TksTable *table, const char *title, const char *page,
                                 const char *topic);
