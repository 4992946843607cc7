/* The names of ticky counters, which GHC writes as "Main.$wgo{v r311} (fun)" for a top-level
 * binding and as "sat_s3cm{v} (Main) (thk) in r311" for a closure within one. */
#include "import/names/tks-naming-private.h"

#include "program/tks-spelling.h"

#define MAX_NESTING 64

typedef struct
{
  const char *binding; /* NULL if the compiler made it up. */
  const char *module;
  const char *parent; /* A unique. */
  gboolean is_thunk;
} Parts;

static Parts
read_name (TksNamer *self, const char *text, GHashTable *uniques, gsize index)
{
  const char *brace = strstr (text, "{v");
  const char *local = brace != NULL ? strstr (brace, "} (") : NULL;
  const char *parent = g_strrstr (text, ") in ");
  g_auto (TksQualified) qualified = { 0 };

  if (local == NULL)
    return (Parts){ text, "" };

  g_autofree char *name = g_strndup (text, (gsize) (brace - text));
  const char *unique = brace[2] == ' ' ? brace + 3 : strrchr (name, '_');
  if (unique != NULL)
    g_hash_table_insert (
        uniques, g_strndup (unique + (*unique == '_'), strcspn (unique + (*unique == '_'), "}")),
        GSIZE_TO_POINTER (index));
  if (!tks_qualified_read (&qualified, name + g_str_has_prefix (name, ":Main.")))
    qualified = (TksQualified){
      NULL, g_strndup (local + 3, g_ascii_isupper (local[3]) ? strcspn (local + 3, ")") : 0),
      g_strdup (name)
    };

  g_autofree char *spelled = brace[2] == ' '
                                 ? tks_spell_binding (qualified.name, strchr (name, '.') == NULL)
                                 : tks_spell_table (qualified.name);
  return (Parts){ spelled != NULL ? tks_strings_add (self->run->strings, spelled, -1) : NULL,
                  tks_strings_add (self->run->strings, qualified.module, -1),
                  parent != NULL ? parent + strlen (") in ") : NULL,
                  strstr (brace, "(thk") != NULL };
}

static const char *
find_binding (const Parts *all, const Parts *parts, GHashTable *uniques)
{
  gpointer index;

  for (int depth = 0; depth < MAX_NESTING && parts->binding == NULL && parts->parent != NULL
                      && g_hash_table_lookup_extended (uniques, parts->parent, NULL, &index);
       depth++)
    parts = &all[GPOINTER_TO_SIZE (index)];
  return parts->binding;
}

void
tks_namer_name_counters (TksNamer *self)
{
  TksTicky *ticky = &self->run->ticky;
  g_autoptr (GHashTable) uniques = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree Parts *all = g_new0 (Parts, ticky->counters.len + 1);

  for (gsize i = 0; i < ticky->counters.len; i++)
    all[i] = read_name (self, ticky->counters.at[i].name, uniques, i);
  for (gsize i = 0; i < ticky->counters.len; i++)
    {
      TksTickyCounter *counter = &ticky->counters.at[i];
      const char *binding = find_binding (all, &all[i], uniques);
      TksResolved resolved = { .binding = TKS_ANONYMOUS };

      counter->raw_name = counter->name;
      if (counter->address != 0 && tks_namer_resolve (self, counter->address, &resolved))
        counter->info = resolved.table;
      if (self->sources.keeps_raw)
        continue;

      counter->name = binding != NULL ? binding : resolved.binding;
      if (all[i].is_thunk || all[i].binding == NULL)
        counter->name = tks_strings_printf (self->run->strings, "%s (%s)", counter->name,
                                            all[i].is_thunk ? "thunk" : "function");
      if (counter->info.module == NULL)
        counter->info.module = all[i].module;
    }
}
