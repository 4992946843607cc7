#include "analysis/snapshot/tks-closure-text.h"

#define MAX_PREVIEW_CHARACTERS 80
#define MAX_PREVIEW_BYTES ((gsize) 16)
#define MAX_LABEL_BYTES ((gsize) 1000)
#define MAX_PREVIEW_WORDS 4

char *
tks_format_address (guint64 address)
{
  return g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", address);
}

char *
tks_info_dup_title (const TksInfo *self)
{
  int length = tks_info_measure_lasting (self, self->name);

  if (self->title != NULL)
    return g_strdup (self->title);
  if (tks_type_is_constructor (self->type) || *self->source.binding == '\0')
    return g_strndup (self->name, (gsize) length);
  return g_strdup_printf ("%s (%.*s)", self->source.binding, length, self->name);
}

char *
tks_member_dup_name (const TksMember *self)
{
  /* Translators: these name the parts of a closure, in the terms of GHC's runtime. */
  static const char *const names[TKS_N_ROLES] = {
    [TKS_ROLE_FIELD] = "field",
    [TKS_ROLE_ELEMENT] = "element",
    [TKS_ROLE_ARGUMENT] = "argument",
    [TKS_ROLE_SLOT] = "stack slot",
    [TKS_ROLE_SRT] = "static references",
    [TKS_ROLE_FUNCTION] = "function",
    [TKS_ROLE_TARGET] = "target",
    [TKS_ROLE_SELECTEE] = "selectee",
    [TKS_ROLE_VALUE] = "value",
    [TKS_ROLE_INSTRUCTIONS] = "instructions",
    [TKS_ROLE_LITERALS] = "literals",
    [TKS_ROLE_POINTERS] = "pointers",
    [TKS_ROLE_ARITY] = "arity",
    [TKS_ROLE_NEXT] = "next",
    [TKS_ROLE_PREVIOUS] = "previous",
    [TKS_ROLE_BLACK_HOLE] = "black hole",
    [TKS_ROLE_OWNER] = "owner",
    [TKS_ROLE_QUEUE_HEAD] = "queue head",
    [TKS_ROLE_QUEUE_TAIL] = "queue tail",
    [TKS_ROLE_UPDATES] = "updates",
    [TKS_ROLE_C_FINALIZERS] = "C finalizers",
    [TKS_ROLE_KEY] = "key",
    [TKS_ROLE_FINALIZER] = "finalizer",
    [TKS_ROLE_NEXT_THREAD] = "next thread",
    [TKS_ROLE_STACK] = "stack",
    [TKS_ROLE_BLOCKED_ON] = "blocked on",
    [TKS_ROLE_TRANSACTION] = "transaction",
    [TKS_ROLE_LABEL] = "label",
    [TKS_ROLE_EXCEPTIONS] = "pending exceptions",
    [TKS_ROLE_BLOCKING_QUEUES] = "blocking queues",
    [TKS_ROLE_TVAR] = "TVar",
    [TKS_ROLE_EXPECTED] = "expected value",
    [TKS_ROLE_REGION_WORDS] = "words in the region",
  };
  const char *name = names[self->role];

  if (self->kind == TKS_MEMBER_WEAK)
    /* Translators: %s is a part of a closure, such as "key". */
    return g_strdup_printf ("%s (weak)", name);
  if (self->role > TKS_ROLE_SLOT)
    return g_strdup (name);
  /* Haskell counts an array's elements from 0, and people count all else from 1. */
  return g_strdup_printf ("%s %u", name, self->place + (self->role != TKS_ROLE_ELEMENT));
}

char *
tks_closure_name_edge (TksGraph *graph, guint32 holder, guint32 target)
{
  g_auto (TksClosure) closure = { 0 };

  tks_graph_decode (graph, holder, &closure);
  for (TksMemberKind kind = TKS_MEMBER_POINTER; kind <= TKS_MEMBER_WEAK; kind++)
    for (gsize i = 0; i < closure.fields.len; i++)
      if (closure.fields.at[i].kind == kind
          && closure.fields.at[i].value == graph->addresses.at[target])
        return tks_member_dup_name (&closure.fields.at[i]);
  return NULL;
}

static guint64
count_words (const TksInfo *info)
{
  return info->layout >> 32;
}

/* A constructor's @nth word after its pointers. It has that many. */
static guint64
word_of (TksGraph *graph, guint32 node, guint64 nth)
{
  const guint8 *end = tks_image_read_closure (graph->image, graph->addresses.at[node]).data
                      + graph->sizes.at[node];
  return tks_read_word (end - (count_words (tks_graph_get_info (graph, node)) - nth) * TKS_WORD);
}

static gboolean
is_box (const TksInfo *info, const char *name)
{
  return count_words (info) == 1 && tks_info_is (info, NULL, name)
         && g_str_has_prefix (info->module, "GHC.");
}

gboolean
tks_closure_read_string_cell (TksGraph *graph, guint32 node, gunichar *character, guint32 *tail)
{
  if (tks_graph_count_edges (graph, node) != 2
      || !tks_info_is (tks_graph_get_info (graph, node), "Types", ":"))
    return FALSE;

  guint32 head = tks_graph_skip_indirections (graph, tks_graph_get_target (graph, node, 0));
  if (!is_box (tks_graph_get_info (graph, head), "C#"))
    return FALSE;
  *character = (gunichar) word_of (graph, head, 0);
  *tail = tks_graph_skip_indirections (graph, tks_graph_get_target (graph, node, 1));
  return TRUE;
}

static void
append_character (GString *text, gunichar character)
{
  if (character != 0 && g_unichar_validate (character))
    g_string_append_unichar (text, character);
  else
    g_string_append_printf (text, "\\%u", character);
}

static char *
dup_string (TksGraph *graph, guint32 node)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gunichar character;

  for (guint i = 0;
       i < MAX_PREVIEW_CHARACTERS && tks_closure_read_string_cell (graph, node, &character, &node);
       i++)
    append_character (text, character);
  if (text->len == 0)
    return NULL;
  return g_strdup_printf ("\"%s\"%s", text->str,
                          tks_info_is (tks_graph_get_info (graph, node), "Types", "[]") ? "" : "…");
}

char *
tks_bytes_dup_preview (TksSlice bytes)
{
  const char *start = (const char *) bytes.data;
  const char *at = start;
  const char *end = start + bytes.length;
  guint n_characters = 0;

  for (; at < end && n_characters < MAX_PREVIEW_CHARACTERS;
       at = g_utf8_next_char (at), n_characters++)
    {
      gunichar character = g_utf8_get_char_validated (at, end - at);
      if (!g_unichar_validate (character)
          || !(g_unichar_isprint (character) || g_unichar_isspace (character)))
        break;
    }
  if (at == end || n_characters == MAX_PREVIEW_CHARACTERS)
    return g_strdup_printf ("\"%.*s\"%s", (int) (at - start), start, at < end ? "…" : "");

  GString *text = g_string_new (NULL);
  for (gsize i = 0; i < MIN (bytes.length, MAX_PREVIEW_BYTES); i++)
    g_string_append_printf (text, "%s%02x", i > 0 ? " " : "", bytes.data[i]);
  return g_string_free (g_string_append (text, bytes.length > MAX_PREVIEW_BYTES ? " …" : ""),
                        FALSE);
}

/* No data unless a byte array is at @address. */
static TksSlice
read_byte_array (TksGraph *graph, guint64 address)
{
  g_auto (TksClosure) closure = { 0 };
  TksSlice bytes = tks_image_read_closure (graph->image, address);
  guint32 info = bytes.length >= TKS_WORD
                     ? tks_id_map_lookup (&graph->infos.indices, tks_read_word (bytes.data))
                     : TKS_NONE;

  if (info != TKS_NONE && graph->infos.tables.at[info].type == TKS_ARR_WORDS)
    tks_closure_decode (&closure, &graph->infos, address, bytes);
  return closure.payload;
}

static char *
dup_part (TksSlice bytes, guint64 offset, guint64 length)
{
  if (bytes.data == NULL || offset > bytes.length || length > bytes.length - offset)
    return NULL;
  return tks_bytes_dup_preview ((TksSlice){ bytes.data + offset, length });
}

/* A ByteString points into a pinned array or at foreign memory, and a Text at an array. */
static char *
dup_packed_string (TksGraph *graph, guint32 node, const TksInfo *info)
{
  guint64 n_words = count_words (info);

  if (g_str_has_prefix (info->module, "Data.ByteString.Internal")
      && ((n_words == 2 && tks_info_is (info, NULL, "BS"))
          || (n_words == 3 && tks_info_is (info, NULL, "PS"))))
    return dup_part (tks_image_read_heap (graph->image, word_of (graph, node, 0)),
                     n_words == 3 ? word_of (graph, node, 1) : 0,
                     word_of (graph, node, n_words - 1));
  /* Before version 2, its text is UTF-16. */
  if (n_words == 2 && tks_graph_count_edges (graph, node) == 1
      && tks_info_is (info, "Data.Text.Internal", "Text")
      && !g_str_has_prefix (info->package, "text-1"))
    return dup_part (
        read_byte_array (graph, graph->addresses.at[tks_graph_get_target (graph, node, 0)]),
        word_of (graph, node, 0), word_of (graph, node, 1));
  return NULL;
}

static char *
dup_boxed (TksGraph *graph, guint32 node, const TksInfo *info)
{
  static const struct
  {
    const char *name;
    gboolean is_signed;
    guint n_bits;
  } integers[] = {
    { "I#", TRUE, 64 },    { "I8#", TRUE, 8 },    { "I16#", TRUE, 16 },  { "I32#", TRUE, 32 },
    { "I64#", TRUE, 64 },  { "IS", TRUE, 64 },    { "W#", FALSE, 64 },   { "W8#", FALSE, 8 },
    { "W16#", FALSE, 16 }, { "W32#", FALSE, 32 }, { "W64#", FALSE, 64 }, { "NS", FALSE, 64 },
  };
  union
  {
    guint64 word;
    double real;
  } value = { word_of (graph, node, 0) };
  union
  {
    guint32 word;
    float real;
  } narrow = { (guint32) value.word };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (integers); i++)
    if (is_box (info, integers[i].name))
      {
        guint n_unused = 64 - integers[i].n_bits;
        guint64 raised = value.word << n_unused;

        return integers[i].is_signed
                   ? g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) raised >> n_unused)
                   : g_strdup_printf ("%" G_GUINT64_FORMAT, raised >> n_unused);
      }
  if (is_box (info, "D#"))
    return g_strdup (g_ascii_formatd (digits, sizeof digits, "%.15g", value.real));
  if (is_box (info, "F#"))
    return g_strdup (g_ascii_formatd (digits, sizeof digits, "%.7g", (double) narrow.real));
  if (!is_box (info, "C#"))
    return NULL;

  GString *text = g_string_new ("'");
  append_character (text, narrow.word);
  return g_string_free (g_string_append_c (text, '\''), FALSE);
}

/* The types of unpacked fields are not recorded, and most are Ints. */
static char *
dup_words (TksGraph *graph, guint32 node, guint64 n_words)
{
  GString *text = g_string_new (NULL);

  for (guint64 i = 0; i < MIN (n_words, MAX_PREVIEW_WORDS); i++)
    g_string_append_printf (text, "%s%" G_GINT64_FORMAT "#", i > 0 ? " " : "",
                            (gint64) word_of (graph, node, i));
  return g_string_free (g_string_append (text, n_words > MAX_PREVIEW_WORDS ? " …" : ""), FALSE);
}

static char *
dup_constructor_value (TksGraph *graph, guint32 node, const TksInfo *info)
{
  /* A constructor without fields is static, and has one word that means nothing. */
  gboolean may_be_nullary = info->layout == (guint64) 1 << 32 && tks_graph_is_static (graph, node);

  if (count_words (info) == 0)
    return dup_string (graph, node);

  char *value = count_words (info) == 1 ? dup_boxed (graph, node, info)
                                        : dup_packed_string (graph, node, info);
  return value != NULL || may_be_nullary ? value : dup_words (graph, node, count_words (info));
}

gboolean
tks_closure_read_thread (TksGraph *graph, guint32 node, TksTso *tso)
{
  const TksTsoLayout *layout = tks_tso_find_layout (graph->image);
  g_auto (TksClosure) closure = { 0 };

  if (tks_graph_get_info (graph, node)->type != TKS_TSO || layout == NULL)
    return FALSE;
  tks_graph_decode (graph, node, &closure);
  *tso = tks_tso_read (layout, closure.payload.data);
  return TRUE;
}

char *
tks_thread_dup_label (TksGraph *graph, const TksTso *tso)
{
  TksSlice bytes = tks_untag (tso->label) != 0 ? read_byte_array (graph, tks_untag (tso->label))
                                               : (TksSlice){ 0 };

  return bytes.length > 0 ? g_utf8_make_valid ((const char *) bytes.data,
                                               (gssize) MIN (bytes.length, MAX_LABEL_BYTES))
                          : NULL;
}

static char *
dup_thread_value (TksGraph *graph, const TksTso *tso)
{
  g_autofree char *label = tks_thread_dup_label (graph, tso);
  g_autofree char *id = g_strdup_printf ("%" G_GUINT64_FORMAT, tso->id);

  /* Translators: a thread's number, and its label. */
  return label != NULL ? g_strdup_printf ("thread %s, %s", id, label)
                       : g_strdup_printf ("thread %s", id);
}

char *
tks_closure_dup_value (TksGraph *graph, guint32 node)
{
  guint32 target = tks_graph_skip_indirections (graph, node);
  const TksInfo *info = tks_graph_get_info (graph, target);
  guint n_edges = tks_graph_count_edges (graph, target);
  char *value = NULL;
  TksTso tso;

  if (tks_type_is_constructor (info->type))
    value = dup_constructor_value (graph, target, info);
  else if (info->type == TKS_ARR_WORDS)
    value = tks_bytes_dup_preview (read_byte_array (graph, graph->addresses.at[target]));
  else if (tks_type_is_pointer_array (info->type))
    value = g_strdup_printf ("%u element%s", n_edges, n_edges != 1 ? "s" : "");
  else if (tks_closure_read_thread (graph, target, &tso))
    value = dup_thread_value (graph, &tso);
  else if (info->type == TKS_BLACKHOLE && !tks_graph_is_indirection (graph, target))
    value = g_strdup ("being evaluated");
  if (target == node)
    return value;

  g_autofree char *owned = value;
  return g_strdup_printf ("→ %s%s%s", info->name, owned != NULL ? " " : "",
                          owned != NULL ? owned : "");
}
