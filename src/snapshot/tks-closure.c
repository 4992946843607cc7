#include "snapshot/tks-closure.h"

#include "snapshot/tks-tso.h"

#define SMALL_BITMAP_SIZE_BITS 6
#define BCO_BITMAP_WORD 4
#define TREC_SLOTS ((guint64) 16)
#define TREC_SLOT_WORDS 4

/* All that every layout of a thread has. */
#define TSO_COMMON_WORDS 14

/* Words are counted from the end of the header. */
typedef struct
{
  TksClosure *closure;
  TksInfos *infos;
  guint64 address; /* Of word 0. */
  const guint8 *words;
  guint64 n_at_hand;
  guint64 n_words; /* That the closure has been found to take. */
} Reader;

/* Which of some words are pointers: as ghc-debug says it, or as GHC does. */
typedef struct
{
  guint64 n_words;
  const guint8 *flags; /* A byte each, which is 1 for a pointer. */
  const guint8 *bits;  /* A bit each, which is 0 for a pointer. */
} Bitmap;

typedef struct
{
  guint8 word;
  guint8 kind;
  guint8 role;
} FixedField;

#define POINTER(word, role)                   \
  {                                           \
    word, TKS_MEMBER_POINTER, TKS_ROLE_##role \
  }
#define WEAK(word, role)                   \
  {                                        \
    word, TKS_MEMBER_WEAK, TKS_ROLE_##role \
  }
#define WORD(word, role)                   \
  {                                        \
    word, TKS_MEMBER_WORD, TKS_ROLE_##role \
  }

/* The types whose layout is the runtime's, whatever their info table says. */
static const struct
{
  guint8 n_words;
  guint8 n_fields;
  FixedField fields[5];
} fixed_layouts[TKS_N_CLOSURE_TYPES] = {
  [TKS_THUNK_SELECTOR] = { 2, 1, { POINTER (1, SELECTEE) } },
  [TKS_BCO] = { 5, 3, { POINTER (0, INSTRUCTIONS), POINTER (1, LITERALS), POINTER (2, POINTERS) } },
  [TKS_IND] = { 1, 1, { POINTER (0, TARGET) } },
  [TKS_IND_STATIC] = { 1, 1, { POINTER (0, TARGET) } },
  [TKS_BLACKHOLE] = { 1, 1, { POINTER (0, TARGET) } },
  [TKS_BLOCKING_QUEUE] = { 4,
                           4,
                           { POINTER (0, NEXT), POINTER (1, BLACK_HOLE), POINTER (2, OWNER),
                             POINTER (3, QUEUE_HEAD) } },
  [TKS_MVAR_CLEAN] = { 3,
                       3,
                       { POINTER (0, QUEUE_HEAD), POINTER (1, QUEUE_TAIL), POINTER (2, VALUE) } },
  [TKS_MVAR_DIRTY] = { 3,
                       3,
                       { POINTER (0, QUEUE_HEAD), POINTER (1, QUEUE_TAIL), POINTER (2, VALUE) } },
  [TKS_TVAR] = { 3, 3, { POINTER (0, VALUE), POINTER (1, QUEUE_HEAD), WORD (2, UPDATES) } },
  [TKS_MUT_VAR_CLEAN] = { 1, 1, { POINTER (0, VALUE) } },
  [TKS_MUT_VAR_DIRTY] = { 1, 1, { POINTER (0, VALUE) } },
  [TKS_WEAK] = { 5,
                 5,
                 { POINTER (0, C_FINALIZERS), WEAK (1, KEY), POINTER (2, VALUE),
                   POINTER (3, FINALIZER), WEAK (4, NEXT) } },
  [TKS_TSO] = { TSO_COMMON_WORDS,
                3,
                { POINTER (0, NEXT), WEAK (1, NEXT_THREAD), POINTER (2, STACK) } },
  [TKS_TREC_CHUNK] = { 2 + TREC_SLOTS * TREC_SLOT_WORDS, 1, { POINTER (0, PREVIOUS) } },
  [TKS_COMPACT_NFDATA] = { 9, 1, { WORD (0, REGION_WORDS) } },
};

static gsize
header_bytes (const TksInfos *infos)
{
  return infos->image->is_profiled ? 3 * TKS_WORD : TKS_WORD;
}

/* Makes the closure @n_more words longer, if they are there. */
static inline gboolean
grow (Reader *self, guint64 n_more)
{
  if (n_more > self->n_at_hand - self->n_words)
    return FALSE;
  self->n_words += n_more;
  return TRUE;
}

static inline guint64
word_at (const Reader *self, guint64 word)
{
  return tks_read_word (self->words + word * TKS_WORD);
}

static inline void
add (Reader *self, TksMemberKind kind, TksRole role, guint64 place, guint64 value)
{
  if (kind <= TKS_MEMBER_WEAK)
    value = tks_untag (value);
  else if (!self->closure->wants_words)
    return;
  tks_column_append (&self->closure->fields, (TksMember){ value, (guint32) place, kind, role });
}

static inline void
add_srt (Reader *self, const TksInfo *info)
{
  if (info->srt != 0)
    add (self, TKS_MEMBER_POINTER, TKS_ROLE_SRT, 0, info->srt);
}

static void
add_by_bitmap (Reader *self, TksRole role, guint64 first, const Bitmap *bitmap)
{
  for (guint64 i = 0; i < bitmap->n_words; i++)
    {
      gboolean is_pointer = bitmap->flags != NULL ? bitmap->flags[i] != 0
                                                  : (bitmap->bits[i / 8] >> i % 8 & 1) == 0;
      add (self, is_pointer ? TKS_MEMBER_POINTER : TKS_MEMBER_WORD, role, i,
           word_at (self, first + i));
    }
}

static gboolean
ask_bitmap (Reader *self, TksRequest request, Bitmap *bitmap)
{
  TksSlice flags = tks_image_ask_blob (self->infos->image, request);

  *bitmap = (Bitmap){ flags.length, flags.data };
  return flags.data != NULL;
}

/* TKS_INVALID_OBJECT if it is unknown. */
static TksClosureType
type_at (Reader *self, guint64 address)
{
  TksSlice bytes = address != 0 ? tks_image_read_closure (self->infos->image, address)
                                : (TksSlice){ 0 };
  guint32 info = bytes.length >= TKS_WORD ? tks_infos_find (self->infos, tks_read_word (bytes.data))
                                          : TKS_INFO_MISSING;

  return self->infos->tables.at[info].type;
}

static gboolean
read_bco_bitmap (Reader *self, guint64 bco, Bitmap *bitmap)
{
  if (type_at (self, bco) != TKS_BCO)
    return FALSE;

  TksCursor cursor = tks_slice_open (tks_image_read_closure (self->infos->image, bco));
  tks_cursor_take (&cursor, header_bytes (self->infos) + BCO_BITMAP_WORD * TKS_WORD);
  *bitmap = (Bitmap){ tks_cursor_read_word (&cursor) };
  bitmap->bits = tks_cursor_take (&cursor, bitmap->n_words / 8 + (bitmap->n_words % 8 != 0));
  return !cursor.overrun;
}

/* Frames of one table have one bitmap, so any that the snapshot has will do. */
static gboolean
borrow_bitmap (Reader *self, guint64 info_address, Bitmap *bitmap)
{
  guint32 entry = tks_id_map_lookup (&self->infos->image->frame_bitmaps, info_address);

  return entry != TKS_NONE
         && ask_bitmap (self, self->infos->image->entries.at[entry].request, bitmap);
}

/* Returns the number of words in the frame at word @at, or 0 if that cannot be told. */
static guint64
read_frame (Reader *self, guint64 first, guint64 at)
{
  guint32 index = tks_infos_find (self->infos, word_at (self, at));
  TksInfo info = self->infos->tables.at[index];
  TksRequest request = { TKS_ASK_FRAME_BITMAP, self->closure->first_frame,
                         (guint32) ((at - first) * TKS_WORD) };
  guint64 n_fixed = info.type == TKS_RET_FUN ? 3 : info.type == TKS_RET_BCO ? 2 : 1;
  guint64 bits = GUINT64_TO_LE (info.layout >> SMALL_BITMAP_SIZE_BITS);
  Bitmap bitmap = { 0 };
  gboolean has_bitmap = TRUE;

  if (!tks_type_is_frame (info.type) || n_fixed > self->n_words - at)
    return 0;
  add (self, TKS_MEMBER_FRAME, TKS_ROLE_SLOT, request.detail, index);
  add_srt (self, &info);
  if (n_fixed > 1)
    add (self, TKS_MEMBER_POINTER, TKS_ROLE_FUNCTION, 0, word_at (self, at + n_fixed - 1));

  /* Asking about a frame of the interpreter would crash the program. */
  if (info.type == TKS_RET_BCO)
    has_bitmap = read_bco_bitmap (self, tks_untag (word_at (self, at + 1)), &bitmap);
  else if (info.type == TKS_RET_BIG)
    has_bitmap = ask_bitmap (self, request, &bitmap) || borrow_bitmap (self, info.address, &bitmap);
  else if (info.type == TKS_RET_FUN)
    has_bitmap = ask_bitmap (self, request, &bitmap) && bitmap.n_words == word_at (self, at + 1);
  else
    bitmap = (Bitmap){ info.layout % (1 << SMALL_BITMAP_SIZE_BITS),
                       .bits = (const guint8 *) &bits };

  if (!has_bitmap || bitmap.n_words > self->n_words - at - n_fixed)
    return 0;
  add_by_bitmap (self, TKS_ROLE_SLOT, at + n_fixed, &bitmap);
  return n_fixed + bitmap.n_words;
}

/* They run from word @first to the closure's end. */
static void
read_frames (Reader *self, guint64 first)
{
  self->closure->first_frame = self->address + first * TKS_WORD;
  for (guint64 at = first; at < self->n_words && !self->closure->is_incomplete;)
    {
      guint64 n_words = read_frame (self, first, at);

      self->closure->is_incomplete = n_words == 0;
      at += n_words;
    }
}

static gboolean
read_stack (Reader *self)
{
  if (!grow (self, 2) || !grow (self, word_at (self, 0) & G_MAXUINT32))
    return FALSE;

  guint64 offset = word_at (self, 1) - self->address;
  if (offset % TKS_WORD != 0 || offset / TKS_WORD < 2 || offset / TKS_WORD > self->n_words)
    return FALSE;
  read_frames (self, offset / TKS_WORD);
  return TRUE;
}

static gboolean
read_frozen_frames (Reader *self, TksClosureType type)
{
  if (!grow (self, 3) || !grow (self, word_at (self, type == TKS_AP_STACK ? 1 : 2)))
    return FALSE;
  if (type == TKS_AP_STACK)
    add (self, TKS_MEMBER_POINTER, TKS_ROLE_FUNCTION, 0, word_at (self, 2));
  read_frames (self, 3);
  return TRUE;
}

/* The stub takes whatever it is given for a compiled function, so a running program is asked about
 * nothing else. A file may have the answer without the function. */
static gboolean
find_argument_bitmap (Reader *self, guint64 function, guint64 n_words, Bitmap *bitmap)
{
  TksClosureType type = type_at (self, function);

  if (type == TKS_BCO)
    return read_bco_bitmap (self, function, bitmap);
  return ((type >= TKS_FUN && type <= TKS_FUN_STATIC) || self->infos->image->fetch == NULL)
         && n_words <= G_MAXUINT16
         && ask_bitmap (self, (TksRequest){ TKS_ASK_ARGUMENT_BITMAP, function, (guint32) n_words },
                        bitmap);
}

static gboolean
read_application (Reader *self, guint64 first)
{
  Bitmap bitmap = { 0 };

  if (!grow (self, first + 2) || !grow (self, word_at (self, first) >> 32))
    return FALSE;

  guint64 n_arguments = word_at (self, first) >> 32;
  guint64 function = tks_untag (word_at (self, first + 1));
  add (self, TKS_MEMBER_POINTER, TKS_ROLE_FUNCTION, 0, function);
  add (self, TKS_MEMBER_WORD, TKS_ROLE_ARITY, 0, word_at (self, first) & G_MAXUINT32);
  self->closure->is_incomplete = n_arguments > 0
                                 && (!find_argument_bitmap (self, function, n_arguments, &bitmap)
                                     || bitmap.n_words < n_arguments);
  bitmap.n_words = self->closure->is_incomplete ? 0 : n_arguments;
  add_by_bitmap (self, TKS_ROLE_ARGUMENT, first + 2, &bitmap);
  return TRUE;
}

static inline gboolean
read_payload (Reader *self, const TksInfo *info, guint64 first)
{
  guint64 n_pointers = info->layout & G_MAXUINT32;
  guint64 n_fields = n_pointers + (info->layout >> 32);

  if (!grow (self, first + n_fields))
    return FALSE;
  add_srt (self, info);
  for (guint64 i = 0; i < (self->closure->wants_words ? n_fields : n_pointers); i++)
    add (self, i < n_pointers ? TKS_MEMBER_POINTER : TKS_MEMBER_WORD, TKS_ROLE_FIELD, i,
         word_at (self, first + i));
  return TRUE;
}

/* The last word before the elements gives the size, which for a large array includes its cards. */
static gboolean
read_array (Reader *self, guint64 first)
{
  if (!grow (self, first) || !grow (self, word_at (self, first - 1))
      || word_at (self, 0) > word_at (self, first - 1))
    return FALSE;
  for (guint64 i = 0; i < word_at (self, 0); i++)
    add (self, TKS_MEMBER_POINTER, TKS_ROLE_ELEMENT, i, word_at (self, first + i));
  return TRUE;
}

static gboolean
read_bytes (Reader *self)
{
  return grow (self, 1)
         && grow (self, word_at (self, 0) / TKS_WORD + (word_at (self, 0) % TKS_WORD != 0));
}

static gboolean
read_rest_of_bco (Reader *self)
{
  guint64 n_words = word_at (self, 3) >> 32;
  guint64 n_known = self->n_words + header_bytes (self->infos) / TKS_WORD;

  add (self, TKS_MEMBER_WORD, TKS_ROLE_ARITY, 0, word_at (self, 3) & G_MAXUINT32);
  return n_words >= n_known && grow (self, n_words - n_known);
}

static gboolean
read_transaction_slots (Reader *self)
{
  static const TksRole roles[] = { TKS_ROLE_TVAR, TKS_ROLE_EXPECTED, TKS_ROLE_VALUE };

  if (word_at (self, 1) > TREC_SLOTS)
    return FALSE;
  for (guint64 slot = 0; slot < word_at (self, 1); slot++)
    for (gsize i = 0; i < G_N_ELEMENTS (roles); i++)
      add (self, TKS_MEMBER_POINTER, roles[i], slot,
           word_at (self, 2 + slot * TREC_SLOT_WORDS + i));
  return TRUE;
}

static gboolean
read_rest_of_thread (Reader *self)
{
  const TksTsoLayout *layout = tks_tso_find_layout (self->infos->image);

  self->closure->is_incomplete = layout == NULL;
  if (layout == NULL)
    return TRUE;
  if (!grow (self, layout->size / TKS_WORD - TSO_COMMON_WORDS + self->infos->image->is_profiled))
    return FALSE;

  TksTso tso = tks_tso_read (layout, self->words);
  guint64 exceptions = layout->exceptions / TKS_WORD;
  add (self, TKS_MEMBER_POINTER, TKS_ROLE_BLOCKED_ON, 0, tso.block_info);
  add (self, TKS_MEMBER_POINTER, TKS_ROLE_TRANSACTION, 0,
       word_at (self, layout->transaction / TKS_WORD));
  add (self, TKS_MEMBER_POINTER, TKS_ROLE_LABEL, 0, tso.label);
  add (self, TKS_MEMBER_POINTER, TKS_ROLE_EXCEPTIONS, 0, word_at (self, exceptions));
  add (self, TKS_MEMBER_POINTER, TKS_ROLE_BLOCKING_QUEUES, 0, word_at (self, exceptions + 1));
  return TRUE;
}

static gboolean
read_fixed (Reader *self, TksClosureType type)
{
  if (fixed_layouts[type].n_words == 0 || !grow (self, fixed_layouts[type].n_words))
    return FALSE;
  for (guint i = 0; i < fixed_layouts[type].n_fields; i++)
    {
      const FixedField *field = &fixed_layouts[type].fields[i];
      add (self, field->kind, field->role, 0, word_at (self, field->word));
    }
  if (type == TKS_BCO)
    return read_rest_of_bco (self);
  if (type == TKS_TSO)
    return read_rest_of_thread (self);
  return type != TKS_TREC_CHUNK || read_transaction_slots (self);
}

/* @info moves when another table is met, so it is of no use after that. */
static inline gboolean
read_fields (Reader *self, const TksInfo *info)
{
  TksClosureType type = info->type;

  if (type <= TKS_FUN_STATIC || type == TKS_PRIM || type == TKS_MUT_PRIM)
    return read_payload (self, info, 0);
  /* A thunk has a word for its result in front. */
  if (type < TKS_THUNK_STATIC)
    return read_payload (self, info, 1);
  if (tks_type_is_pointer_array (type))
    return read_array (self, type <= TKS_LAST_ARRAY ? 2 : 1);

  switch (type)
    {
    case TKS_THUNK_STATIC:
    case TKS_WHITEHOLE:
      add_srt (self, info);
      return TRUE;
    case TKS_AP:
    case TKS_PAP:
      return read_application (self, type == TKS_AP);
    case TKS_AP_STACK:
    case TKS_CONTINUATION:
      return read_frozen_frames (self, type);
    case TKS_STACK:
      return read_stack (self);
    case TKS_ARR_WORDS:
      return read_bytes (self);
    default:
      return read_fixed (self, type);
    }
}

static void
reset (TksClosure *self, guint32 info)
{
  self->info = info;
  self->size = 0;
  self->bytes = self->payload = (TksSlice){ 0 };
  self->first_frame = 0;
  self->is_incomplete = FALSE;
  self->fields.len = 0;
}

void
tks_closure_decode (TksClosure *self, TksInfos *infos, guint64 address, TksSlice bytes)
{
  if (bytes.data != NULL && bytes.length >= TKS_WORD)
    reset (self, tks_infos_find (infos, tks_read_word (bytes.data)));
  else
    reset (self, bytes.data == NULL ? TKS_INFO_MISSING : TKS_INFO_MALFORMED);
  if (self->info < TKS_FIRST_REAL_INFO || bytes.data == NULL)
    return;

  gsize header = header_bytes (infos);
  if (bytes.length < header)
    {
      reset (self, TKS_INFO_MALFORMED);
      return;
    }

  Reader reader = { self, infos, address + header, bytes.data + header,
                    (bytes.length - header) / TKS_WORD };
  if (!read_fields (&reader, &infos->tables.at[self->info]))
    {
      reset (self, TKS_INFO_MALFORMED);
      return;
    }
  self->size = (guint32) (header + reader.n_words * TKS_WORD);
  self->bytes = (TksSlice){ bytes.data, self->size };
  self->payload = infos->tables.at[self->info].type == TKS_ARR_WORDS
                      ? (TksSlice){ reader.words + TKS_WORD, word_at (&reader, 0) }
                      : (TksSlice){ reader.words, reader.n_words * TKS_WORD };
}

void
tks_closure_clear (TksClosure *self)
{
  tks_column_clear (&self->fields);
}
