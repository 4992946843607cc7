#include "program/tks-dwarf.h"

#include <dwarf.h>

static gboolean
find_unit (TksElf *elf, guint64 address, Dwarf_Die *unit)
{
  if (!elf->has_read_dwarf)
    elf->dwarf = dwarf_begin_elf (elf->elf, DWARF_C_READ, NULL);
  elf->has_read_dwarf = TRUE;
  return elf->dwarf != NULL && dwarf_addrdie (elf->dwarf, address, unit) != NULL;
}

char *
tks_dwarf_dup_location (TksElf *elf, guint64 address)
{
  Dwarf_Attribute attribute;
  Dwarf_Die unit;
  int number = 0;
  int column = 0;

  if (!find_unit (elf, address, &unit))
    return NULL;

  Dwarf_Line *line = dwarf_getsrc_die (&unit, address);
  const char *file = dwarf_linesrc (line, NULL, NULL);
  const char *folder = dwarf_formstring (dwarf_attr (&unit, DW_AT_comp_dir, &attribute));
  if (file == NULL || dwarf_lineno (line, &number) != 0 || number <= 0)
    return NULL;

  /* The folder of the build is no part of any other location that GHC writes. */
  if (folder != NULL && *folder != '\0' && g_str_has_prefix (file, folder))
    file += strlen (folder) + strspn (file + strlen (folder), "/");
  if (g_str_has_prefix (file, "./"))
    file += strlen ("./");
  dwarf_linecol (line, &column);
  return g_strdup_printf ("%s:%d:%d", file, number, MAX (column, 1));
}

const char *
tks_dwarf_get_function (TksElf *elf, guint64 entry, const char **label)
{
  Dwarf_Attribute attribute;
  Dwarf_Die unit;
  Dwarf_Die function;
  Dwarf_Addr start;

  if (!find_unit (elf, entry, &unit) || dwarf_child (&unit, &function) != 0)
    return NULL;

  /* From GHC 9.2 on, a function starts one byte early, for the sake of unwinders. */
  do
    if (dwarf_tag (&function) == DW_TAG_subprogram && dwarf_lowpc (&function, &start) == 0
        && entry - start <= 1)
      {
        *label = dwarf_formstring (dwarf_attr (&function, DW_AT_MIPS_linkage_name, &attribute));
        if (*label == NULL)
          *label = dwarf_formstring (dwarf_attr (&function, DW_AT_linkage_name, &attribute));
        return dwarf_diename (&function);
      }
  while (dwarf_siblingof (&function, &function) == 0);
  return NULL;
}
