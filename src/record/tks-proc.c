#include "record/tks-proc.h"

#include <unistd.h>

/* In stat, counted from the field after the name: utime, stime, cutime and cstime. */
#define FIRST_TIME_FIELD 11

char *
tks_proc_dup_path (pid_t pid, const char *name)
{
  return g_strdup_printf ("/proc/%d/%s", pid, name);
}

char *
tks_proc_read (pid_t pid, const char *name, gsize *length)
{
  g_autofree char *path = tks_proc_dup_path (pid, name);
  char *text;

  return g_file_get_contents (path, &text, length, NULL) ? text : g_strdup ("");
}

GStrv
tks_proc_read_list (pid_t pid, const char *name)
{
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();
  gsize length = 0;
  g_autofree char *text = tks_proc_read (pid, name, &length);

  for (const char *at = text; at < text + length; at += strlen (at) + 1)
    g_strv_builder_add (list, at);
  return g_strv_builder_end (list);
}

guint64
tks_proc_read_status (pid_t pid, const char *key)
{
  g_autofree char *text = tks_proc_read (pid, "status", NULL);
  g_autofree char *heading = g_strconcat ("\n", key, ":", NULL);
  const char *at = strstr (text, heading);

  return at != NULL ? g_ascii_strtoull (at + strlen (heading), NULL, 10) : 0;
}

TksUsage
tks_proc_read_usage (pid_t pid, gboolean of_children)
{
  g_autofree char *text = tks_proc_read (pid, "stat", NULL);
  const char *name_end = g_strrstr (text, ") ");
  g_auto (GStrv) fields = g_strsplit (name_end != NULL ? name_end + 2 : "", " ", -1);
  guint64 tick_ns = TKS_NS_PER_S / (guint64) sysconf (_SC_CLK_TCK);
  guint64 times_ns[2] = { 0 };

  guint first = FIRST_TIME_FIELD + (of_children ? 2 : 0);

  for (guint i = 0; i < 2 && first + i < g_strv_length (fields); i++)
    times_ns[i] = g_ascii_strtoull (fields[first + i], NULL, 10) * tick_ns;
  return (TksUsage){ times_ns[0], times_ns[1], tks_proc_read_status (pid, "VmHWM") * 1024 };
}

TksUsage
tks_usage_subtract (TksUsage self, TksUsage other)
{
  self.user_ns -= MIN (self.user_ns, other.user_ns);
  self.system_ns -= MIN (self.system_ns, other.system_ns);
  return self;
}
