#pragma once

/* Adopts the user's locale and finds the translations. Each program calls this first. */
void tks_locale_init (void);
