#include "record/tks-subject.h"

#include "record/tks-launch.h"
#include "record/tks-trigger.h"

#include <glib/gi18n.h>
#include <unistd.h>

static gboolean
ask_for_log (TksSubject *self)
{
  const TksPlan *plan = self->plan;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  self->log = plan->users_log != NULL ? tks_own_log_new_at (plan->users_log)
                                      : tks_own_log_new_for (self->pid);
  if (self->log == NULL)
    return FALSE;

  g_autofree char *destination = g_strconcat ("-ol", tks_own_log_get_path (self->log), NULL);
  g_strv_builder_add_many (builder, "+RTS", plan->users_log == NULL ? destination : NULL, NULL);
  g_strv_builder_addv (builder, (const char **) plan->rts_flags->pdata);
  g_strv_builder_add (builder, "-RTS");

  g_auto (GStrv) words = g_strv_builder_end (builder);
  return tks_insert_arguments (self->pid, (const char *const *) words);
}

TksSubject *
tks_subject_new (pid_t pid, TksPlan *plan, TksTriggerKind trigger, guint64 period_ns, int output_fd)
{
  TksSubject *self = g_new (TksSubject, 1);

  *self = (TksSubject){ pid,
                        plan,
                        plan->samples ? trigger : TKS_TRIGGER_NONE,
                        tks_now (),
                        .before = tks_proc_read_usage (pid, FALSE),
                        .memory = tks_memory_new (pid) };
  self->walker = tks_walker_new (self->memory);
  tks_memory_refresh (self->memory, 0);
  if (plan->logs && !ask_for_log (self))
    {
      g_clear_pointer (&self->log, tks_own_log_free);
      plan->logs = plan->counts_cost_centres = plan->takes_censuses = FALSE;
      g_ptr_array_add (
          plan->reasons,
          _ ("It has no way to hand over its eventlog, as it runs as another user or in a container."));
    }
  self->writer = tks_writer_start (output_fd, plan, self->log, self->trigger, period_ns);
  return self;
}

void
tks_subject_free (TksSubject *self)
{
  if (self->plan->litter != NULL)
    unlink (self->plan->litter);
  g_clear_pointer (&self->writer, tks_writer_abandon);
  g_clear_pointer (&self->log, tks_own_log_free);
  tks_walker_free (self->walker);
  tks_memory_free (self->memory);
  tks_plan_free (self->plan);
  g_free (self);
}

void
tks_subject_sample (TksSubject *self, pid_t thread, TksThreadMemo *memo)
{
  TksRawSample sample = { tks_now (), (guint32) thread };
  TksRegisters registers;

  if (!tks_trigger_read_registers (thread, &registers))
    return;
  tks_walker_sample (self->walker, registers, memo, &sample);
  tks_writer_add (self->writer, &sample);
}

void
tks_subject_note_fork (TksSubject *self)
{
  if (self->log != NULL)
    tks_own_log_withdraw (self->log);
}

void
tks_subject_note_exit (TksSubject *self)
{
  self->of_children = tks_proc_read_usage (self->pid, TRUE);
}

void
tks_subject_end (TksSubject *self, const TksUsage *usage)
{
  self->end_ns = tks_now ();
  self->usage = tks_usage_subtract (usage != NULL ? tks_usage_subtract (*usage, self->of_children)
                                                  : tks_proc_read_usage (self->pid, FALSE),
                                    self->before);
}

gboolean
tks_subject_has_log (const TksSubject *self)
{
  return self->log != NULL;
}

gboolean
tks_subject_finish (TksSubject *self, GError **error)
{
  return tks_writer_finish (g_steal_pointer (&self->writer), self->end_ns, self->usage,
                            self->memory, error);
}
