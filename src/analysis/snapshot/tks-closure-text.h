/* What people call a closure, and what it holds. All text that is returned is valid UTF-8.
 * Like all that goes into the cells of a snapshot's tables it is data, and is not translated. */
#pragma once

#include "snapshot/tks-graph.h"
#include "snapshot/tks-tso.h"

char *tks_format_address (guint64 address);

/* A constructor's name; else the closure type, behind the binding where that is known. */
char *tks_info_dup_title (const TksInfo *self);

/* Of a constructor, or else of the closure type. */
static inline const char *
tks_info_get_kind (const TksInfo *self)
{
  return self->title != NULL && tks_type_is_constructor (self->type) ? self->title : self->name;
}

/* Where a constructor is declared, or where any other closure's code is. */
static inline const char *
tks_info_get_module (const TksInfo *self)
{
  return *self->module != '\0' ? self->module : self->source.module;
}

/* Such as "field 2" or "finalizer". */
char *tks_member_dup_name (const TksMember *self);

/* The name of the first of @holder's fields that points at @target, or NULL. */
char *tks_closure_name_edge (TksGraph *graph, guint32 holder, guint32 target);

/* Whether @node is a cell of a String, whose character has been evaluated. */
gboolean tks_closure_read_string_cell (TksGraph *graph, guint32 node, gunichar *character,
                                       guint32 *tail);

/* Returns FALSE unless @node is a thread whose layout is known. */
gboolean tks_closure_read_thread (TksGraph *graph, guint32 node, TksTso *tso);

/* These return NULL where there is nothing to say. */
char *tks_thread_dup_label (TksGraph *graph, const TksTso *tso);
char *tks_closure_dup_value (TksGraph *graph, guint32 node);

/* The start of some bytes: as text in quotes if they are that, else in hexadecimal. */
char *tks_bytes_dup_preview (TksSlice bytes);
