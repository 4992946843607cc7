/* The info tables of a heap, which say what each closure and stack frame is. */
#pragma once

#include "base/tks-strings.h"
#include "snapshot/tks-image.h"
#include "snapshot/tks-info-table.h"

/* Numbered as in GHC 9.0 to 9.14. Types that are decoded alike have a first and a last. */
typedef enum
{
  TKS_INVALID_OBJECT = 0,
  TKS_CONSTR = 1,
  TKS_CONSTR_NOCAF = 7,
  TKS_FUN = 8,
  TKS_FUN_STATIC = 14,
  TKS_THUNK = 15,
  TKS_THUNK_STATIC = 21,
  TKS_THUNK_SELECTOR = 22,
  TKS_BCO = 23,
  TKS_AP = 24,
  TKS_PAP = 25,
  TKS_AP_STACK = 26,
  TKS_IND = 27,
  TKS_IND_STATIC = 28,
  TKS_RET_BCO = 29,
  TKS_RET_SMALL = 30,
  TKS_RET_BIG = 31,
  TKS_RET_FUN = 32,
  TKS_UPDATE_FRAME = 33,
  TKS_CATCH_FRAME = 34,
  TKS_UNDERFLOW_FRAME = 35,
  TKS_STOP_FRAME = 36,
  TKS_BLOCKING_QUEUE = 37,
  TKS_BLACKHOLE = 38,
  TKS_MVAR_CLEAN = 39,
  TKS_MVAR_DIRTY = 40,
  TKS_TVAR = 41,
  TKS_ARR_WORDS = 42,
  TKS_FIRST_ARRAY = 43,
  TKS_LAST_ARRAY = 46,
  TKS_MUT_VAR_CLEAN = 47,
  TKS_MUT_VAR_DIRTY = 48,
  TKS_WEAK = 49,
  TKS_PRIM = 50,
  TKS_MUT_PRIM = 51,
  TKS_TSO = 52,
  TKS_STACK = 53,
  TKS_TREC_CHUNK = 54,
  TKS_ATOMICALLY_FRAME = 55,
  TKS_CATCH_RETRY_FRAME = 56,
  TKS_CATCH_STM_FRAME = 57,
  TKS_WHITEHOLE = 58,
  TKS_FIRST_SMALL_ARRAY = 59,
  TKS_LAST_SMALL_ARRAY = 62,
  TKS_COMPACT_NFDATA = 63,
  TKS_CONTINUATION = 64,
  TKS_ANN_FRAME = 65,
  TKS_N_CLOSURE_TYPES,
} TksClosureType;

/* No text is NULL. */
typedef struct
{
  guint64 address;
  guint64
      layout;  /* Numbers of pointers and other words, a frame's bitmap, or a selector's field. */
  guint64 srt; /* The closure that holds what its code refers to, or 0. */
  TksClosureType type;

  const char *key;     /* package:Module:Name for a constructor, else the type's name. */
  const char *package; /* This and the next are empty unless it is a constructor. */
  const char *module;
  const char *name;
  const char *title; /* As a person would call it; NULL where the compiler's names are kept. */
  gboolean has_source;
  TksInfoTable source;
} TksInfo;

/* The first tables stand for what has none. */
enum
{
  TKS_INFO_ROOTS,
  TKS_INFO_MISSING,   /* The snapshot lacks the closure or its info table. */
  TKS_INFO_MALFORMED, /* Its bytes are not those of a closure. */
  TKS_FIRST_REAL_INFO,
};

typedef struct
{
  TksImage *image;
  TksStrings *strings;
  TKS_COLUMN (TksInfo) tables;
  TksIdMap indices;
} TksInfos;

void tks_infos_init (TksInfos *self, TksImage *image);
void tks_infos_clear (TksInfos *self);

guint32 tks_infos_read (TksInfos *self, guint64 address);

/* Returns the index of the table at @address, which is read when it is first met. */
static inline guint32
tks_infos_find (TksInfos *self, guint64 address)
{
  guint32 index = tks_id_map_lookup (&self->indices, address);
  return G_LIKELY (index != TKS_NONE) ? index : tks_infos_read (self, address);
}

/* Whether any module was built with -finfo-table-map. */
gboolean tks_infos_have_sources (const TksInfos *self);

static inline gboolean
tks_type_is_constructor (TksClosureType type)
{
  return type >= TKS_CONSTR && type <= TKS_CONSTR_NOCAF;
}

/* Whatever is yet to be evaluated. */
static inline gboolean
tks_type_is_thunk (TksClosureType type)
{
  return (type >= TKS_THUNK && type <= TKS_THUNK_SELECTOR) || type == TKS_AP
         || type == TKS_AP_STACK;
}

static inline gboolean
tks_type_is_pointer_array (TksClosureType type)
{
  return (type >= TKS_FIRST_ARRAY && type <= TKS_LAST_ARRAY)
         || (type >= TKS_FIRST_SMALL_ARRAY && type <= TKS_LAST_SMALL_ARRAY);
}

static inline gboolean
tks_type_is_frame (TksClosureType type)
{
  return (type >= TKS_RET_BCO && type <= TKS_STOP_FRAME)
         || (type >= TKS_ATOMICALLY_FRAME && type <= TKS_CATCH_STM_FRAME) || type == TKS_ANN_FRAME;
}

static inline gboolean
tks_type_can_have_srt (TksClosureType type)
{
  return (type >= TKS_FUN && type <= TKS_THUNK_STATIC) || type == TKS_RET_SMALL
         || type == TKS_RET_BIG;
}

/* Whether it is the constructor @name of a module that ends in @module_end, if that is not NULL.
 * Packages and the starts of modules change with the compiler. */
gboolean tks_info_is (const TksInfo *self, const char *module_end, const char *name);

/* @text is the table's key or name. Returns its length without a closing _CLEAN or _DIRTY, which
 * is the collector's state and no property of the data. */
int tks_info_measure_lasting (const TksInfo *self, const char *text);
