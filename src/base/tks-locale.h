#pragma once

#include <glib.h>
#include <locale.h>

/* Adopts the user's locale and finds the translations. Each program calls this first. */
void tks_locale_init (void);

/* While one of these lives, the calling thread writes English and plain numbers, as a file that is
 * for programs or for other people must have. No other thread is affected. */
typedef locale_t TksPlainText;

TksPlainText tks_plain_text_begin (void);
void tks_plain_text_end (TksPlainText self);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (TksPlainText, tks_plain_text_end, (locale_t) 0)
