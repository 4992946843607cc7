#include "program/tks-tables.h"
#include "eventlog/tks-event-names.h"

#define MAX_FIELDS 255
#define MAX_STATIC_REFERENCES 1023
#define MAX_ARGUMENT_PATTERN 63

/* Code is searched for tables, so they are told from instructions by all that is known of them. */
static gboolean
has_fitting_layout (TksCodeTable table)
{
  static const guint8 special[][2] = { { 1, 0 }, { 0, 1 }, { 2, 0 }, { 1, 1 }, { 0, 2 } };
  /* Constructors, functions and thunks each have a general type, five special ones and one more. */
  guint variant = (table.type - TKS_CONSTR) % (TKS_FUN - TKS_CONSTR);

  if (table.type > TKS_THUNK_SELECTOR)
    return TRUE;
  if (table.type == TKS_THUNK_SELECTOR)
    return table.n_pointers <= MAX_FIELDS && table.n_words == 0;
  if (tks_type_is_static_code (table.type))
    return table.n_pointers <= MAX_STATIC_REFERENCES && table.n_words <= 1;
  if (variant >= 1 && variant <= G_N_ELEMENTS (special))
    return table.n_pointers == special[variant - 1][0] && table.n_words == special[variant - 1][1];
  if (tks_type_is_constructor (table.type))
    return table.n_pointers <= G_MAXUINT16 && table.n_words <= G_MAXUINT16;
  return table.n_pointers <= MAX_STATIC_REFERENCES && table.n_words <= MAX_FIELDS
         && table.n_pointers + table.n_words != 1;
}

TksCodeTable
tks_elf_read_table (const TksElf *elf, guint64 entry)
{
  static const TksCodeTable none = { TKS_INVALID_OBJECT };
  /* Functions and constructors have a word of their own in front. */
  const guint8 *extra = tks_elf_read (elf, entry - elf->table_bytes - TKS_WORD,
                                      elf->table_bytes + TKS_WORD);

  if (extra == NULL || entry % TKS_WORD != 0)
    return none;

  const guint8 *end = extra + TKS_WORD + elf->table_bytes;
  TksCodeTable table = { tks_read_half_word (end - 8), tks_read_half_word (end - 16),
                         tks_read_half_word (end - 12) };
  if (table.type == TKS_INVALID_OBJECT || table.type >= TKS_N_CLOSURE_TYPES
      || !has_fitting_layout (table) || !tks_elf_has_code_at (elf, entry))
    return none;
  if (table.type >= TKS_FUN && table.type <= TKS_FUN_STATIC
      && (tks_read_half_word (extra) > MAX_ARGUMENT_PATTERN
          || tks_read_half_word (extra + 4) > MAX_STATIC_REFERENCES))
    return none;
  if (!tks_type_is_constructor (table.type))
    return table;

  table.description = tks_elf_read_string (
      elf, entry + (guint64) (gint64) (gint32) tks_read_half_word (extra));
  return table.description != NULL && g_ascii_isalpha (*table.description)
                 && g_utf8_validate (table.description, -1, NULL)
             ? table
             : none;
}

TksClosureType
tks_elf_probe (gconstpointer elf, guint64 entry)
{
  return tks_elf_read_table (elf, entry).type;
}

guint64
tks_find_owner (TksTableProbe probe, gconstpointer code, guint64 address, guint64 reach,
                guint64 *closure)
{
  TksClosureType type;

  for (*closure = tks_untag (address);
       (type = probe (code, *closure)) == TKS_INVALID_OBJECT || type > TKS_THUNK_SELECTOR;
       *closure -= TKS_WORD)
    if (address - *closure >= reach || *closure == 0)
      return 0;
  if (tks_type_is_constructor (type))
    return *closure;

  for (guint64 entry = *closure; entry - *closure < reach; entry += TKS_WORD)
    if (tks_type_is_static_code (probe (code, entry)))
      return entry;
  return 0;
}

const char *
tks_describe_runtime_table (TksClosureType type)
{
  if (type < TKS_THUNK || type > TKS_THUNK_SELECTOR)
    return tks_closure_type_name (type);
  return type == TKS_THUNK_SELECTOR ? "<selector>" : "<application>";
}
