#include "ui/widgets/tks-row-model.h"

struct _TksRowModel
{
  GObject parent_instance;

  guint length;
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
tks_row_model_class_init (TksRowModelClass *klass)
{
}

static void
tks_row_model_init (TksRowModel *self)
{
}

void
tks_row_model_set_length (TksRowModel *self, guint length)
{
  guint old_length = self->length;
  guint kept = MIN (old_length, length);

  self->length = length;
  if (length != old_length)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, old_length - kept, length - kept);
}
