#include "analysis/tks-side.h"

typedef struct
{
  TksSideFunc func;
  gpointer user_data;
} Call;

static gpointer
call_for_after (gpointer data)
{
  const Call *call = data;

  call->func (TKS_AFTER, call->user_data);
  return NULL;
}

void
tks_for_both_sides (TksSideFunc func, gpointer user_data)
{
  Call call = { func, user_data };
  GThread *thread = g_thread_try_new ("compare", call_for_after, &call, NULL);

  func (TKS_BEFORE, user_data);
  if (thread != NULL)
    g_thread_join (thread);
  else
    call_for_after (&call);
}
