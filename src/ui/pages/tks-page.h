/* One view of a run. A page does its work only while it is visible, and catches up when shown.
 * Its commands and its options are the actions of the group "page".
 *
 * Properties: "shows-details". */
#pragma once

#include "analysis/findings/tks-advice.h"
#include "ui/widgets/tks-table-view.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"
#include "view/tks-session.h"

#define TKS_TYPE_PAGE (tks_page_get_type ())
#define TKS_PAGE(page) G_TYPE_CHECK_INSTANCE_CAST (page, TKS_TYPE_PAGE, TksPage)
#define TKS_PAGE_CLASS(klass) G_TYPE_CHECK_CLASS_CAST (klass, TKS_TYPE_PAGE, TksPageClass)
#define TKS_PAGE_GET_CLASS(page) G_TYPE_INSTANCE_GET_CLASS (page, TKS_TYPE_PAGE, TksPageClass)

typedef struct _TksPage TksPage;

struct _TksPage
{
  AdwBin parent_instance;
  TksSession *session;
  gpointer options; /* The session's. */
  GActionMap *actions;
  gboolean has_data;

  /* A page sets those that it has. */
  GtkEditable *search_entry;
  GMenuModel *menu;    /* About what is picked. */
  TksTableView *table; /* That is copied and exported. */
  char *title;         /* For its tab, if the file’s name will not do. */
  TksPage *inner;      /* Within it, which takes its commands for now. */

  /*< private >*/
  const TksJobKind *job;
  GtkWidget *popover;
  GtkWidget *pressed; /* Weak. Under the pointer when the menu was asked for. */
  GtkWidget *content; /* While advice stands in for it. */
  const char *advice_title;
  gboolean is_stale;
  gboolean shows_details;
};

/* Only @refresh is required. */
typedef struct
{
  AdwBinClass parent_class;
  GType options_type;

  /* Called once, when it has its session and its options. */
  void (*set_up) (TksPage *self);

  /* Called for each run of the session. Returns FALSE, with @advice, if it lacks the page's data.
   * Until the next, the advice then stands in for the page, and none of those below is called. */
  gboolean (*open) (TksPage *self, TksRun *run, TksAdvice *advice);
  void (*refresh) (TksPage *self);
  void (*follow_options) (TksPage *self); /* The default cancels the last refresh, for another. */
  void (*zoom) (TksPage *self, double factor); /* The default narrows the time selection. */

  /* Whether the menu is about @widget. It is about a table in any case. */
  gboolean (*has_menu_for) (TksPage *self, GtkWidget *widget);

  /* Shows what another page has linked to. */
  void (*reveal) (TksPage *self, const char *topic, guint64 subject);

  /* Changes the session's @view to what this page shows. */
  void (*describe_view) (TksPage *self, TksView *view);

  /* Undoes the page's latest narrowing. Returns FALSE if there is none. */
  gboolean (*step_back) (TksPage *self);
} TksPageClass;

GType tks_page_get_type (void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksPage, g_object_unref)

/* Binds 1, 2… to the values of @type, for the option @name. */
void tks_page_class_add_digit_keys (gpointer klass, const char *name, GType type);

void tks_page_class_add_copy_keys (gpointer klass);

/* The session keeps the page's options under @name. */
void tks_page_set_session (TksPage *self, TksSession *session, const char *name);
TksRun *tks_page_get_run (gpointer self);
TksSpan tks_page_get_selection (gpointer self);

/* The job of a refresh. */
void tks_page_submit (gpointer self, const TksJobKind *kind, gconstpointer request);

/* Refreshes the page now if it is visible, and otherwise when it is next shown. */
void tks_page_invalidate (TksPage *self);

/* NULL without a search, and for an expression with a mistake, which marks the entry. */
GRegex *tks_page_dup_pattern (gpointer self);

/* Takes over @title. */
void tks_page_set_title (gpointer self, char *title);

/* Returns FALSE if there was none. */
gboolean tks_page_clear_search (TksPage *self);

/* Goes from @widget to a page of the same tab. What the last two mean is up to that page. */
void tks_reveal (gpointer widget, const char *page, const char *topic, guint64 subject);

void tks_page_reveal (TksPage *self, const char *topic, guint64 subject);
TksView tks_page_dup_view (TksPage *self);

/* Likewise, without the table on show. */
TksView tks_page_dup_choices (TksPage *self);
void tks_page_find (TksPage *self);
void tks_page_zoom (TksPage *self, double factor);

/* With nothing left to undo on the page, it clears the time selection. */
void tks_page_step_back (TksPage *self);
