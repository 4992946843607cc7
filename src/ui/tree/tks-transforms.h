/* Reshaping the stacks of a page whose options are a TksTreeOptions. */
#pragma once

#include "ui/pages/tks-page.h"
#include "ui/widgets/tks-chip-bar.h"
#include "ui/widgets/tks-flame-view.h"

/* Firefox Profiler's keys for "page.transform", which takes the nick of a TksTransformKind. */
void tks_page_class_add_transform_keys (gpointer klass);

/* Transforms what is picked in @flame, which may be NULL; or tells the user why not. */
void tks_page_transform (TksPage *page, TksFlameView *flame, GVariant *kind);

/* From now on, @bar has a chip for each transform. */
void tks_page_show_transforms (TksPage *page, TksChipBar *bar);

/* Returns FALSE if there is none. */
gboolean tks_page_undo_transform (TksPage *page);
