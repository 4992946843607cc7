#include "program/tks-code-names.h"

#include "program/tks-dwarf.h"
#include "program/tks-spelling.h"
#include "program/tks-tables.h"

/* Generated parsers have bindings of some hundred kilobytes. */
#define MAX_BINDING_BYTES ((guint64) 1 << 20)

/* A private function's symbol marks the start of its table. */
#define MAX_TABLE_BYTES 48

static const char *
keep (TksStrings *strings, char *text)
{
  g_autofree char *owned = text;

  return tks_strings_add (strings, owned != NULL ? owned : "", -1);
}

static void
place (TksCodeName *self, const TksQualified *qualified, TksStrings *strings)
{
  self->module = tks_strings_add (strings, tks_spell_module (qualified->module), -1);
  self->unit = tks_strings_add (strings, qualified->unit, -1);
}

/* Leaves the name empty if the compiler made it up. */
static void
read_symbol (TksCodeName *self, const char *symbol, TksStrings *strings)
{
  g_auto (TksQualified) qualified = { 0 };

  self->symbol = tks_strings_add (strings, symbol, -1);
  if (!tks_qualified_read_symbol (&qualified, symbol))
    {
      self->kind = g_str_has_prefix (symbol, "stg_") || g_str_has_prefix (symbol, "Stg")
                       ? TKS_CODE_RUNTIME
                       : TKS_CODE_FOREIGN;
      self->name = keep (strings, tks_spell_routine (symbol));
      return;
    }
  place (self, &qualified, strings);
  self->name = keep (strings, g_str_has_suffix (symbol, "_con_info")
                                  ? tks_spell_constructor (qualified.name)
                                  : tks_spell_binding (qualified.name, qualified.is_private));
}

/* The executable describes each constructor, even when it is stripped. */
static void
read_description (TksCodeName *self, const char *description, TksStrings *strings)
{
  g_auto (TksQualified) qualified = { 0 };

  self->symbol = self->name = tks_strings_add (strings, description, -1);
  self->kind = tks_qualified_read (&qualified, description) ? TKS_CODE_NAMED : TKS_CODE_RUNTIME;
  if (self->kind == TKS_CODE_RUNTIME)
    return;
  place (self, &qualified, strings);
  self->name = keep (strings, tks_spell_constructor (qualified.name));
}

static const TksSymbol *
find_symbol_of (TksElf *elf, guint64 entry)
{
  gsize count = tks_elf_count_symbols_until (elf, entry);
  const TksSymbol *last = count > 0 ? &elf->symbols.at[count - 1] : NULL;

  if (last != NULL && entry - last->address <= MAX_TABLE_BYTES && *last->name == '_'
      && g_str_has_suffix (last->name, "_entry"))
    return last;
  return last != NULL && last->address == entry ? last : NULL;
}

/* The first exported binding from the symbol at @index on, if no C comes before it. */
static const TksSymbol *
find_neighbour (TksElf *elf, gsize index, gssize step, guint64 owner, TksQualified *qualified)
{
  for (; index < elf->symbols.len; index += (gsize) step)
    {
      const TksSymbol *symbol = &elf->symbols.at[index];

      tks_qualified_clear (qualified);
      if (MAX (symbol->address, owner) - MIN (symbol->address, owner) > MAX_BINDING_BYTES)
        return NULL;
      if (!tks_qualified_read_symbol (qualified, symbol->name) && symbol->size > 0)
        return NULL;
      if (qualified->name != NULL && !qualified->is_private)
        return symbol;
    }
  return NULL;
}

/* GHC emits a function after those that it calls, so the next one is often the parent. */
static void
name_private (TksCodeName *self, TksElf *elf, guint64 owner, TksStrings *strings)
{
  g_auto (TksQualified) qualified = { 0 };
  gsize next = tks_elf_count_symbols_until (elf, owner);
  const TksSymbol *neighbour = find_neighbour (elf, next, 1, owner, &qualified);
  guint number = 0;

  if (neighbour == NULL)
    neighbour = find_neighbour (elf, next - 1, -1, owner, &qualified);
  if (neighbour != NULL && (*self->module == '\0' || g_str_equal (self->module, qualified.module)))
    place (self, &qualified, strings);
  if (*self->name != '\0')
    return;

  self->kind = TKS_CODE_PRIVATE;
  if (neighbour == NULL)
    {
      self->name = tks_strings_printf (strings, "<private at 0x%" G_GINT64_MODIFIER "x>", owner);
      return;
    }

  g_autofree char *spelled = tks_spell_binding (qualified.name, FALSE);
  const char *near = spelled != NULL ? spelled : qualified.name;
  for (guint64 entry = MIN (owner, neighbour->address); entry < MAX (owner, neighbour->address);
       entry += TKS_WORD)
    number += tks_type_is_static_code (tks_elf_probe (elf, entry));
  if (number > 1)
    self->name = tks_strings_printf (strings, "<private %u near %s>", number, near);
  else
    self->name = tks_strings_printf (strings, "<private near %s>", near);
}

/* Where the source has no name, DWARF has a unique. That is short, and has a digit or a capital. */
static void
read_dwarf_name (TksCodeName *self, TksElf *elf, guint64 owner, TksStrings *strings)
{
  const char *label = NULL;
  const char *name = tks_dwarf_get_function (elf, owner, &label);

  if (name != NULL && label != NULL
      && !g_regex_match_simple ("^[crsu](?=.*[0-9A-Z])\\w{2,4}$", name, G_REGEX_RAW, 0))
    self->name = keep (strings, tks_spell_binding (name, TRUE));
}

static void
name_by_owner (TksCodeName *self, TksElf *elf, guint64 owner, TksStrings *strings)
{
  const TksSymbol *symbol = find_symbol_of (elf, owner);
  const char *description = tks_elf_read_table (elf, owner).description;

  if (description != NULL)
    read_description (self, description, strings);
  else if (symbol != NULL)
    read_symbol (self, symbol->name, strings);
  else
    self->symbol = tks_strings_printf (strings, "0x%" G_GINT64_MODIFIER "x", owner);

  if (*self->name == '\0')
    read_dwarf_name (self, elf, owner, strings);
  if (self->kind == TKS_CODE_NAMED && (*self->name == '\0' || *self->unit == '\0'))
    name_private (self, elf, owner, strings);
}

TksCodeName
tks_elf_name_code (TksElf *elf, guint64 address, gboolean is_c, TksStrings *strings)
{
  const char *nothing = tks_strings_add (strings, "", 0);
  TksCodeName self = { TKS_CODE_NAMED,
                       nothing,
                       nothing,
                       nothing,
                       keep (strings, tks_dwarf_dup_location (elf, address)),
                       nothing };
  const TksSymbol *symbol = tks_elf_find_symbol (elf, address);
  guint64 closure;
  guint64 owner = 0;

  if (symbol != NULL)
    read_symbol (&self, symbol->name, strings);
  if (*self.name == '\0' && !is_c && elf->is_x86_64)
    owner = tks_find_owner (tks_elf_probe, elf, address, MAX_BINDING_BYTES, &closure);
  if (owner != 0)
    name_by_owner (&self, elf, owner, strings);
  self.owner = owner == 0 && symbol != NULL ? symbol->address : owner;
  if (*self.name == '\0')
    {
      self.kind = TKS_CODE_FOREIGN;
      self.name = tks_strings_add (strings, TKS_NO_SYMBOL_NAME, -1);
    }
  return self;
}
