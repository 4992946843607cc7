#include "record/tks-c-stack.h"

#include "snapshot/tks-entry.h"

#include <dwarf.h>

#define MAX_FRAMES 256
#define MAX_SAVED_BYTES 256
#define MAX_RULES ((gsize) 1 << 18)

enum
{
  HAS_NO_ENTRY,
  HAS_CALLER,
  IS_LAST, /* Or has a rule that compilers do not emit, as the return from a signal handler has. */
};

static gboolean
read_frame_address (TksUnwindRule *rule, Dwarf_Frame *frame)
{
  Dwarf_Op *operations;
  size_t count;
  bool is_of_signal;

  if (dwarf_frame_info (frame, NULL, NULL, &is_of_signal) < 0 || is_of_signal
      || dwarf_frame_cfa (frame, &operations, &count) != 0 || count == 0)
    return FALSE;

  /* The long expression of the PLT comes to its first term, except while a symbol is being bound.
   */
  if (operations[0].atom == DW_OP_breg7 && count > 2)
    *rule = (TksUnwindRule){ .base = TKS_RSP, .offset = (gint32) operations[0].number };
  else if (operations[0].atom == DW_OP_bregx && count == 1 && operations[0].number < TKS_RIP)
    *rule = (TksUnwindRule){ .base = (guint8) operations[0].number,
                             .offset = (gint32) operations[0].number2 };
  else
    return FALSE;
  return TRUE;
}

static TksUnwindRule
read_rule (TksPlace place)
{
  g_autofree Dwarf_Frame *frame = NULL;
  TksUnwindRule rule = { IS_LAST };

  if (place.object->unwind_tables == NULL
      || dwarf_cfi_addrframe (place.object->unwind_tables, place.address - place.object->bias,
                              &frame)
             != 0)
    return (TksUnwindRule){ HAS_NO_ENTRY };
  if (!read_frame_address (&rule, frame))
    return rule;

  for (int i = 0; i < TKS_N_REGISTERS; i++)
    {
      Dwarf_Op room[3];
      Dwarf_Op *operations;
      size_t count;

      if (dwarf_frame_register (frame, i, room, &operations, &count) == 0 && count == 2
          && operations[0].atom == DW_OP_call_frame_cfa && operations[1].atom == DW_OP_plus_uconst
          && -operations[1].number >= TKS_WORD && -operations[1].number <= MAX_SAVED_BYTES)
        rule.saved_at[i] = (guint16) -operations[1].number;
    }
  rule.outcome = rule.saved_at[TKS_RIP] != 0 ? HAS_CALLER : IS_LAST;
  return rule;
}

static const TksUnwindRule *
find_rule (TksUnwinder *self, TksPlace place)
{
  guint32 index = tks_id_map_lookup (&self->indices, tks_place_get_key (place));

  if (index != TKS_NONE)
    return &self->rules.at[index];
  if (self->rules.len == MAX_RULES)
    tks_unwinder_clear (self);
  tks_id_map_set (&self->indices, tks_place_get_key (place), (guint32) self->rules.len);
  tks_column_append (&self->rules, read_rule (place));
  return tks_column_last (&self->rules);
}

static gboolean
step (const TksUnwindRule *rule, const TksMemory *memory, guint64 *registers)
{
  guint64 frame = registers[rule->base] + (guint64) (gint64) rule->offset;
  guint8 saved[MAX_SAVED_BYTES];

  if (frame <= registers[TKS_RSP]
      || !tks_memory_read (memory, frame - sizeof saved, saved, sizeof saved))
    return FALSE;
  for (int i = 0; i < TKS_N_REGISTERS; i++)
    if (rule->saved_at[i] != 0)
      registers[i] = tks_read_word (saved + sizeof saved - rule->saved_at[i]);
  registers[TKS_RSP] = frame;
  return TRUE;
}

gboolean
tks_unwinder_run (TksUnwinder *self, TksMemory *memory, TksRegisters *registers, TksPlaces *places)
{
  for (guint depth = 0; depth < MAX_FRAMES; depth++)
    {
      /* A return address can lie just past the function that made the call. */
      TksPlace place = tks_memory_find_code (memory, registers->values[TKS_RIP] - (depth > 0));

      if (place.object == NULL)
        return depth == 0;

      const TksUnwindRule *rule = find_rule (self, place);
      if (rule->outcome == HAS_NO_ENTRY)
        return TRUE;
      tks_column_append (places, place);
      if (rule->outcome == IS_LAST || !step (rule, memory, registers->values))
        break;
    }
  return FALSE;
}

void
tks_unwinder_clear (TksUnwinder *self)
{
  tks_column_clear (&self->rules);
  tks_id_map_clear (&self->indices);
}
