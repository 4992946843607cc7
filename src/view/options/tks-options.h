/* What has been chosen about a view. Each kind is a GObject whose properties are named like the
 * flags, and are declared by a table. Anyone may read the fields. They are changed as properties,
 * and a worker gets a copy. */
#pragma once

#include "model/tks-ownership.h"
#include <glib-object.h>

typedef enum
{
  TKS_OPTION_SWITCH,     /* gboolean */
  TKS_OPTION_CHOICE,     /* A registered enumeration. */
  TKS_OPTION_COUNT,      /* guint64 */
  TKS_OPTION_TIME,       /* guint64 */
  TKS_OPTION_TEXT,       /* char *, or NULL */
  TKS_OPTION_TEXTS,      /* GStrv, or NULL. Each use of the flag adds to this and the next two. */
  TKS_OPTION_COUNTS,     /* Likewise. */
  TKS_OPTION_TRANSFORMS, /* GPtrArray, or NULL */
  TKS_OPTION_SHORTHAND,  /* No property, but a flag that stands for another. */
} TksOptionKind;

typedef struct
{
  const char *name;
  TksOptionKind kind;
  gsize offset;
  const char *help; /* For --help, and not translated. */
  const char *argument;
  GType (*get_choices) (void);
  guint64 initial;
  const char *stands_for; /* Such as "lanes=thread". Any argument is appended. */
  char letter;
} TksOption;

#define TKS_TYPE_OPTIONS (tks_options_get_type ())
G_DECLARE_FINAL_TYPE (TksOptions, tks_options, TKS, OPTIONS, GObject)

struct _TksOptions
{
  GObject parent_instance;
  char *search;
  gboolean is_regex;
  gboolean only_mine;
  GStrv mine;
  GStrv not_mine;
};

#define TKS_OWNERSHIP_FLAGS "only-mine mine not-mine "

/* @table is static, and ends with a row of zeros. */
#define TKS_DEFINE_OPTIONS(Type, prefix, PARENT, table) \
  G_DEFINE_TYPE (Type, prefix, PARENT)                  \
  static void prefix##_class_init (Type##Class *klass)  \
  {                                                     \
    tks_options_class_install (klass, table);           \
  }                                                     \
  static void prefix##_init (Type *self) {}

void tks_options_class_install (gpointer klass, const TksOption *table);

gpointer tks_options_copy (gpointer self);

/* Holds the TksOption of each property and shorthand. */
GPtrArray *tks_options_list (gpointer self);
/* NULL if there is none. */
const TksOption *tks_options_find (gpointer self, const char *name);

/* Does what the flag @name does. @text is NULL for one that takes no argument. */
gboolean tks_options_parse (gpointer self, const char *name, const char *text, GError **error);
void tks_options_reset (gpointer self, const char *name);

/* The arguments with which @name would be set as it is. A switch that is on has one, empty. */
GStrv tks_options_dup_texts (gpointer self, const char *name);

/* As flags, such as "--sort=growth", for all that differs from the defaults. */
GStrv tks_options_write (gpointer self);
gboolean tks_options_read (gpointer self, const char *const *flags, GError **error);

/* NULL, and no error, if there is no search. */
GRegex *tks_options_dup_pattern (gpointer self, GError **error);

TksOwnership tks_options_get_ownership (gconstpointer self);

/* From now on, both say the same of the user's own code. @other starts as @self is. */
void tks_options_share_ownership (gpointer self, gpointer other);
