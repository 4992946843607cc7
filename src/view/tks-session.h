/* What one tab is looking at: the run, the one time selection, and each page's options.
 *
 * Signals: "selection-changed"; and "run-changed", which the former always follows;
 * "view-changed", when anything in its state has; and "previous-changed". */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "view/tks-view.h"

#define TKS_TYPE_SESSION (tks_session_get_type ())
G_DECLARE_FINAL_TYPE (TksSession, tks_session, TKS, SESSION, GObject)

/* A NULL @name stands for that of @file. */
TksSession *tks_session_new (TksRun *run, GFile *file, const char *name);
TksRun *tks_session_get_run (TksSession *self);
GFile *tks_session_get_file (TksSession *self);
const char *tks_session_get_name (TksSession *self);

/* What the folder of its source is remembered under. */
char *tks_session_dup_program (TksSession *self);

/* Those of the page called @name, which are made as a @type when they are first wanted. */
gpointer tks_session_get_options (TksSession *self, const char *name, GType type);

/* The run and the selection, with the options of the Time, Heap and Events pages. */
TksView tks_session_dup_view (TksSession *self);

/* The name of the page on show, or NULL. */
const char *tks_session_get_page (TksSession *self);
void tks_session_set_page (TksSession *self, const char *name);

/* As tks-state.h has them. If the range does not fit the run, all else is restored and it fails. */
GStrv tks_session_dup_state (TksSession *self);
gboolean tks_session_restore (TksSession *self, const char *const *state, GError **error);

/* That of the run before the program was run again, or NULL. */
TksSession *tks_session_get_previous (TksSession *self);
void tks_session_set_previous (TksSession *self, TksSession *previous);

/* Whether the program is running, and can be told to take samples. */
gboolean tks_session_has_controls (TksSession *self);
void tks_session_set_has_controls (TksSession *self, gboolean has_controls);

/* Adds the path of each file that any session shows. */
void tks_sessions_list_paths (GStrvBuilder *paths);

/* After a reload, or when more of a stream has come. What still fits of the selection stays. */
void tks_session_set_run (TksSession *self, TksRun *run);
void tks_session_set_file (TksSession *self, GFile *file, const char *name);

/* TKS_WHOLE_RUN when nothing is selected. */
TksSpan tks_session_get_selection (TksSession *self);

/* The selection, or else the run's own span. */
TksSpan tks_session_get_shown_span (TksSession *self);

/* A range that covers the run clears the selection. */
void tks_session_select (TksSession *self, TksSpan range);

/* Keeps the length, by sliding a range that would stick out back into the run. */
void tks_session_slide (TksSession *self, double start_ns, double length_ns);

/* Narrows the selection by @factor, around the point @anchor of the way through it. */
void tks_session_zoom (TksSession *self, double factor, double anchor);

/* Moves the selection by a share of its length. */
void tks_session_pan (TksSession *self, double share);

/* Such as "1.20 s – 1.85 s". */
char *tks_session_describe_selection (TksSession *self);

/* The last part of its path, fit for a label. */
char *tks_file_dup_name (GFile *file);
