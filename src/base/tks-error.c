#include "base/tks-error.h"

GQuark
tks_error_quark (void)
{
  return g_quark_from_static_string ("tks-error-quark");
}

gboolean
tks_fail (GError **error, TksError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (TKS_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}
