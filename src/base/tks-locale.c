#include "base/tks-locale.h"

#include "config.h"

#include <libintl.h>
#include <locale.h>

void
tks_locale_init (void)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, TKS_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

TksPlainText
tks_plain_text_begin (void)
{
  return uselocale (newlocale (LC_ALL_MASK, "C", (locale_t) 0));
}

void
tks_plain_text_end (TksPlainText self)
{
  freelocale (uselocale (self));
}
