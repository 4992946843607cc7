#include "record/tks-sample-encoder.h"

#include "eventlog/tks-encode.h"
#include "program/tks-code-names.h"
#include "program/tks-packages.h"
#include "program/tks-tables.h"

/* Past these, stacks and places are forgotten, and defined again as they come. */
#define MAX_NODES ((gsize) 1 << 20)
#define MAX_PLACES ((gsize) 1 << 20)
#define MAX_FRAMES_IN_EVENT 16000

typedef enum
{
  PLAIN,
  GLUE, /* The runtime's code on Haskell's stack, which matters only as a leaf. */
  COLLECTOR,
  START,   /* Of a thread of the runtime. What calls it is the same in every sample. */
  UNNAMED, /* Within a stripped file that has the runtime, so that it may be the collector. */
} Role;

typedef struct
{
  TksCodeName code;
  TksRecordedKind kind;
  Role role;
  guint64 info;
  gboolean is_written;
} Frame;

struct _TksSampleEncoder
{
  gboolean is_haskell;
  TksStrings *strings;
  TKS_COLUMN (Frame) frames;
  GHashTable *frame_indices; /* By all its texts. */
  TksIdMap place_frames[2];  /* For Haskell, and for C. */
  TksIdMap nodes;            /* By parent and frame. */
  guint32 n_nodes;
  TksIndexColumn path; /* Root first. */
};

TksSampleEncoder *
tks_sample_encoder_new (gboolean is_haskell)
{
  TksSampleEncoder *self = g_new0 (TksSampleEncoder, 1);

  self->is_haskell = is_haskell;
  self->strings = tks_strings_new ();
  self->frame_indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
tks_sample_encoder_free (TksSampleEncoder *self)
{
  tks_strings_free (self->strings);
  tks_column_clear (&self->frames);
  g_hash_table_unref (self->frame_indices);
  tks_id_map_clear (&self->place_frames[FALSE]);
  tks_id_map_clear (&self->place_frames[TRUE]);
  tks_id_map_clear (&self->nodes);
  tks_column_clear (&self->path);
  g_free (self);
}

static guint32
intern_frame (TksSampleEncoder *self, Frame frame)
{
  char *key = g_strjoin ("\n", frame.code.name, frame.code.module, frame.code.unit,
                         frame.code.location, frame.code.symbol, NULL);
  gpointer index;

  if (g_hash_table_lookup_extended (self->frame_indices, key, NULL, &index))
    {
      g_free (key);
      return GPOINTER_TO_UINT (index);
    }
  g_hash_table_insert (self->frame_indices, key, GSIZE_TO_POINTER (self->frames.len));
  tks_column_append (&self->frames, frame);
  return (guint32) self->frames.len - 1;
}

static void
push_label (TksSampleEncoder *self, const char *name, TksRecordedKind kind)
{
  tks_column_append (&self->path,
                     intern_frame (self, (Frame){ { .name = name, "", "", "", "" }, kind }));
}

static Role
find_role (const TksCodeName *code, const TksObject *object)
{
  static const char *const collectors[] = { "GarbageCollect",
                                            "gcWorkerThread",
                                            "scheduleDoGC",
                                            "nonmovingMark",
                                            "nonmovingMark_",
                                            "nonmovingConcurrentMark",
                                            "nonmovingConcurrentMarkWorker",
                                            NULL };
  static const char *const starts[] = { "hs_main", "schedule", "workerStart", "itimer_thread_func",
                                        NULL };

  if (code->kind == TKS_CODE_RUNTIME)
    return GLUE;
  if (code->kind != TKS_CODE_FOREIGN)
    return PLAIN;
  if (g_strv_contains (collectors, code->name))
    return COLLECTOR;
  if (g_strv_contains (starts, code->name))
    return START;
  return *code->symbol == '\0' && object->for_naming != NULL
                 && tks_elf_is_stripped (object->for_naming)
                 && (object->is_executable || g_str_has_prefix (object->name, "libHSrts"))
             ? UNNAMED
             : PLAIN;
}

static Frame
name_place (TksSampleEncoder *self, TksPlace place, gboolean is_c)
{
  const TksObject *object = place.object;
  Frame frame = { { TKS_CODE_FOREIGN, "", "", "", "", "" }, TKS_RECORDED_ROUTINE };

  if (object->for_naming != NULL)
    frame.code = tks_elf_name_code (object->for_naming, place.address - object->bias, is_c,
                                    self->strings);
  frame.role = find_role (&frame.code, object);
  if (frame.code.kind <= TKS_CODE_PRIVATE)
    {
      frame.kind = frame.code.kind == TKS_CODE_PRIVATE ? TKS_RECORDED_PRIVATE
                                                       : TKS_RECORDED_HASKELL;
      frame.info = frame.code.owner + object->bias - object->for_naming->table_bytes;
      return frame;
    }

  if (*frame.code.symbol == '\0')
    frame.code.name = tks_strings_printf (self->strings, "<in %s>", object->name);
  if (frame.role == GLUE || g_str_has_prefix (object->name, "libHSrts"))
    frame.code.unit = TKS_RUNTIME_PACKAGE;
  else if (!object->is_executable)
    frame.code.unit = tks_strings_add (self->strings, object->name,
                                       (gssize) strcspn (object->name, "."));
  return frame;
}

static const Frame *
find_frame (TksSampleEncoder *self, const TksRawSample *sample, gsize index)
{
  TksPlace place = sample->places.at[index];
  gboolean is_c = index < sample->n_c_frames;
  TksIdMap *known = &self->place_frames[is_c];

  if (place.object == NULL)
    return NULL;

  guint32 frame = tks_id_map_lookup (known, tks_place_get_key (place));
  if (frame == TKS_NONE)
    {
      if (known->n_ids == MAX_PLACES)
        tks_id_map_clear (known);
      frame = intern_frame (self, name_place (self, place, is_c));
      tks_id_map_set (known, tks_place_get_key (place), frame);
    }
  return &self->frames.at[frame];
}

/* The innermost C frame with @role, or else their number. */
static gsize
find_by_role (TksSampleEncoder *self, const TksRawSample *sample, Role role)
{
  gsize i = 0;

  for (const Frame *frame;
       i < sample->n_c_frames
       && ((frame = find_frame (self, sample, i)) == NULL || frame->role != role);)
    i++;
  return i;
}

static void
push_places (TksSampleEncoder *self, const TksRawSample *sample, gsize end)
{
  for (gsize i = end; i-- > 0;)
    {
      const Frame *frame = find_frame (self, sample, i);

      if (frame != NULL && (frame->role != GLUE || i == 0)
          && (self->path.len == 0 || frame != &self->frames.at[*tks_column_last (&self->path)]))
        tks_column_append (&self->path, (guint32) (frame - self->frames.at));
    }
}

static TksDoing
trace_path (TksSampleEncoder *self, const TksRawSample *sample)
{
  gsize n_c_frames = sample->n_c_frames;
  gsize end = sample->places.len;

  self->path.len = 0;
  if (self->is_haskell && find_by_role (self, sample, COLLECTOR) < n_c_frames)
    {
      push_label (self, TKS_GC_NAME, TKS_RECORDED_RUNTIME);
      return TKS_DOING_GC;
    }
  if (self->is_haskell && sample->doing == TKS_DOING_OTHER)
    {
      end = find_by_role (self, sample, START);
      if (find_by_role (self, sample, UNNAMED) < end)
        {
          push_label (self, TKS_GC_OR_SCHEDULER_NAME, TKS_RECORDED_RUNTIME);
          return sample->doing;
        }
      push_label (self, end < n_c_frames ? "runtime" : "outside Haskell", TKS_RECORDED_RUNTIME);
    }
  if (sample->walked != TKS_WALKED_WHOLE)
    push_label (self, sample->walked == TKS_WALKED_NOT ? TKS_UNWALKED_NAME : TKS_CUT_NAME,
                TKS_RECORDED_GAP);
  push_places (self, sample, end);
  return sample->doing;
}

static void
define_frame (TksSampleEncoder *self, guint32 id, guint64 time_ns, GString *events)
{
  Frame *frame = &self->frames.at[id];

  if (!frame->is_written)
    tks_put_event (events, TKS_EVENT_RECORDED_FRAME, time_ns,
                   (TksValue[]){ { id },
                                 { frame->kind },
                                 { frame->info },
                                 tks_value_of_text (frame->code.name),
                                 tks_value_of_text (frame->code.module),
                                 tks_value_of_text (frame->code.unit),
                                 tks_value_of_text (frame->code.location),
                                 tks_value_of_text (frame->code.symbol) });
  frame->is_written = TRUE;
}

static guint32
define_stack (TksSampleEncoder *self, guint64 time_ns, GString *events)
{
  guint32 *frames = self->path.at;
  guint32 parent = 0;
  gsize depth = 0;

  if (self->nodes.n_ids >= MAX_NODES)
    tks_id_map_clear (&self->nodes);
  for (guint32 node;
       depth < self->path.len
       && (node = tks_id_map_lookup (&self->nodes, (guint64) parent << 32 | frames[depth]))
              != TKS_NONE;
       depth++)
    parent = node;

  gsize count = MIN (self->path.len - depth, MAX_FRAMES_IN_EVENT);
  if (count == 0)
    return parent;
  for (gsize i = depth; i < depth + count; i++)
    {
      guint64 key = (guint64) (i == depth ? parent : self->n_nodes) << 32 | frames[i];

      define_frame (self, frames[i], time_ns, events);
      tks_id_map_set (&self->nodes, key, ++self->n_nodes);
      frames[i] = GUINT32_TO_BE (frames[i]);
    }
  tks_put_event (
      events, TKS_EVENT_RECORDED_STACK, time_ns,
      (TksValue[]){ { self->n_nodes - count + 1 },
                    { parent },
                    { count },
                    { count, (const guint8 *) (frames + depth), count * sizeof *frames } });
  return self->n_nodes;
}

void
tks_sample_encoder_add (TksSampleEncoder *self, const TksRawSample *sample, guint64 time_ns,
                        GString *events)
{
  TksDoing doing = trace_path (self, sample);
  guint32 node = define_stack (self, time_ns, events);

  tks_put_event (events, TKS_EVENT_RECORDED_SAMPLE, time_ns,
                 (TksValue[]){ { node },
                               { sample->thread },
                               { sample->cap },
                               { sample->os_thread },
                               { doing },
                               { sample->walked } });
}

void
tks_sample_encoder_describe (TksSampleEncoder *self, TksPlace place, guint64 time_ns,
                             GString *events)
{
  TksElf *elf = place.object != NULL ? place.object->for_naming : NULL;
  TksClosureType type = elf != NULL ? tks_elf_probe (elf, place.address - place.object->bias)
                                    : TKS_INVALID_OBJECT;

  if (type == TKS_INVALID_OBJECT)
    return;

  TksCodeName code = name_place (self, place, type > TKS_THUNK_SELECTOR).code;
  gboolean is_constructor = tks_type_is_constructor (type);
  g_autofree char *number = g_strdup_printf ("%u", type);
  g_autofree char *table_name = is_constructor ? g_strconcat (code.name, "_con_info", NULL)
                                               : g_strdup (code.symbol);
  const char *label = code.kind <= TKS_CODE_PRIVATE ? code.name : tks_describe_runtime_table (type);

  tks_put_event (events, TKS_EVENT_IPE, time_ns,
                 (TksValue[]){ { place.address - elf->table_bytes },
                               tks_value_of_text (table_name),
                               tks_value_of_text (number),
                               tks_value_of_text (""),
                               tks_value_of_text (is_constructor ? "" : label),
                               tks_value_of_text (code.module),
                               tks_value_of_text (code.location) });
}
