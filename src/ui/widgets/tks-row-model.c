#include "ui/widgets/tks-row-model.h"

/* GTK makes widgets for no more rows than this. */
#define MAX_BUILT_ROWS 210

#define ROWS_PER_STEP 12
#define STEP_MS 16

struct _TksRowModel
{
  GObject parent_instance;

  guint length;
  guint full_length;
  guint timeout;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return TKS_ROW_MODEL (model)->length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (TksRowModel, tks_row_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
tks_row_model_dispose (GObject *object)
{
  g_clear_handle_id (&TKS_ROW_MODEL (object)->timeout, g_source_remove);
  G_OBJECT_CLASS (tks_row_model_parent_class)->dispose (object);
}

static void
tks_row_model_class_init (TksRowModelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tks_row_model_dispose;
}

static void
tks_row_model_init (TksRowModel *self)
{
}

static gboolean
grow (gpointer data)
{
  TksRowModel *self = data;

  self->timeout = 0;
  tks_row_model_set_length (self, self->full_length, self->length);
  return G_SOURCE_REMOVE;
}

void
tks_row_model_set_length (TksRowModel *self, guint length, guint n_needed)
{
  guint old_length = self->length;
  guint wanted = MAX (old_length, MIN (n_needed, length) + ROWS_PER_STEP);

  self->full_length = length;
  self->length = wanted > MAX_BUILT_ROWS ? length : MIN (length, wanted);
  if (self->length < length && self->timeout == 0)
    self->timeout = g_timeout_add_full (G_PRIORITY_LOW, STEP_MS, grow, self, NULL);

  guint kept = MIN (old_length, self->length);
  if (self->length != old_length)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, old_length - kept, self->length - kept);
}
