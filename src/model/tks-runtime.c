#include "model/tks-runtime.h"

void
tks_runtime_clear (TksRuntime *self)
{
  for (gsize i = 0; i < self->caps.len; i++)
    {
      tks_column_clear (&self->caps.at[i].runs);
      tks_column_clear (&self->caps.at[i].allocated);
      tks_column_clear (&self->caps.at[i].sparks);
    }
  tks_column_clear (&self->caps);
  tks_column_clear (&self->collections);
  tks_column_clear (&self->live);
  tks_column_clear (&self->heap_size);
  tks_column_clear (&self->blocks_size);
  tks_column_clear (&self->peak_size);
}

TksCapability *
tks_runtime_ensure_cap (TksRuntime *self, guint16 cap)
{
  tks_column_pad (&self->caps, (gsize) cap + 1, (TksCapability){ 0 });
  return &self->caps.at[cap];
}
