#include "view/options/tks-output-options.h"

#include "view/tks-enums.h"

#include <glib/gi18n.h>

#define AT(kind, field) TKS_OPTION_##kind, offsetof (TksOutputOptions, field)

static const TksOption table[] = {
  { "output", AT (TEXT, path), N_ ("Write to FILE; - is standard output"), N_ ("FILE"),
    .letter = 'o' },
  { "json", AT (SWITCH, is_json), N_ ("Print JSON instead of text") },
  { "markdown", AT (SWITCH, is_markdown), N_ ("Print Markdown instead of text") },
  { "limit", AT (COUNT, limit), N_ ("Show N rows; 0 shows all"), "N", .initial = 20 },
  { "fail-above", AT (TEXTS, limits),
    N_ ("Exit with status 3 if a figure rises by more than a percentage, or is above an amount"),
    N_ ("METRIC=LIMIT") },
  { "show-arguments", AT (SWITCH, shows_arguments),
    N_ ("Keep the program’s own arguments and its paths, which can hold secrets") },
  { "table", AT (TEXT, table), N_ ("Which table to write as CSV"), N_ ("NAME") },
  { "picture", AT (CHOICE, picture), .get_choices = tks_picture_type_get_type },
  { "width", AT (COUNT, width), N_ ("The width of a picture, in pixels"), "N" },
  { "height", AT (COUNT, height), N_ ("Its height"), "N" },
  { "dark", AT (SWITCH, is_dark), N_ ("Paint it in the dark style") },
  { "limit-detailed", AT (COUNT, max_buckets), N_ ("List so many buckets on a page; 0 lists none"),
    "N", .initial = G_MAXUINT64 },
  { "colour-scheme", AT (TEXT, colour_scheme),
    N_ ("Colour a page’s bands by a scheme such as tableau10"), N_ ("NAME") },
  { "page", AT (CHOICE, page), N_ ("Where a web page opens"),
    .get_choices = tks_report_page_get_type },
  { "pick", AT (TEXT, pick), N_ ("Open it with this function, band or span picked"), N_ ("NAME") },
  { "note", AT (TEXT, note), N_ ("Put this note at its head"), N_ ("TEXT") },
  { "with-source", AT (TEXT, source_folder), N_ ("Put lines of source from this folder into it"),
    N_ ("FOLDER") },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksOutputOptions, tks_output_options, TKS_TYPE_OPTIONS, table)
