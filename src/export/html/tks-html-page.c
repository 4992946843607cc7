/* One page that needs no network. Like every export it is in English, whatever the locale. */
#include "base/tks-error.h"
#include "config.h"
#include "export/html/tks-html.h"
#include "export/tks-report-resources.h"
#include <glib/gi18n.h>

/* In the order in which they build on each other. */
static const char *const scripts[] = { "format",      "dom",        "history", "canvas",
                                       "group",       "table",      "flame",   "time-axis",
                                       "heap-layout", "heap-paint", "heap",    "timeline",
                                       "start" };

static void
append_resource (GString *text, const char *path)
{
  g_autoptr (GBytes) bytes = g_resource_lookup_data (tks_report_get_resource (), path, 0, NULL);

  g_string_append_len (text, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}

/* The range and the transforms, without which a reader would take it for the whole run. */
static void
append_scope (GString *text, const TksView *view)
{
  TksSpan shown = tks_span_clamp (view->range, tks_run_get_span (view->run));
  g_autofree char *start = tks_cell_format (TKS_AMOUNT (shown.start_ns), TKS_CELL_INSTANT);
  g_autofree char *end = tks_cell_format (TKS_AMOUNT (shown.end_ns), TKS_CELL_INSTANT);

  if (!tks_span_is_whole (view->range))
    g_string_append_printf (text, "<span class=\"chip\">%s – %s</span>", start, end);
  for (guint i = 0; i < tks_query_count_transforms (&view->tree->query); i++)
    {
      g_autofree char *title = tks_transform_dup_title (
          g_ptr_array_index (view->tree->query.transforms, i));

      tks_string_append_markup (g_string_append (text, "<span class=\"chip\">"), title, -1);
      g_string_append (text, "</span>");
    }
}

static void
add_closing_sections (TksHtml *self)
{
  if (self->sources->len > 0)
    {
      tks_html_begin_section (self, "source", "Source");
      g_string_append_printf (self->text, "<div class=\"card\">\n%s</div>", self->sources->str);
      tks_html_end_section (self);
    }
  else if (self->view->output->source_folder != NULL)
    g_string_append (self->omissions,
                     "<li>Source: no file was found that fits the profile.</li>\n");
  if (self->omissions->len == 0)
    return;
  tks_html_begin_section (self, "left-out", "Left Out");
  g_string_append_printf (
      self->text,
      "<p>To keep this page small, it has only part of the data. Thunkscope itself shows all of it.</p><ul>\n%s</ul>",
      self->omissions->str);
  tks_html_end_section (self);
}

static void
add_sections (TksHtml *self, const TksComparison *comparison)
{
  const TksOutputOptions *options = self->view->output;

  tks_html_begin_section (self, "summary", "Overview");
  if (options->page == TKS_REPORT_OVERVIEW && options->pick == NULL)
    tks_html_open_here (self);

  gsize overview_start = self->section_start;

  if (comparison != NULL)
    tks_html_add_comparison (self, comparison);
  else
    tks_html_add_run (self);
  add_closing_sections (self);

  /* The note is not lost with a section that the file has no data for. */
  self->section = "summary";
  self->section_start = overview_start;
  tks_html_open_here (self);
}

/* What the window has picked may have no row here, but what is typed must. */
static gboolean
check_flags (const TksHtml *self, GError **error)
{
  const TksView *view = self->view;

  if (tks_view_find_flag (view, "pick") != NULL && !self->has_pick)
    return tks_fail (error, TKS_ERROR_NO_DATA, _ ("No function, band or span is called “%s”"),
                     view->output->pick);
  if (tks_view_find_flag (view, "with-source") != NULL && self->sources->len == 0)
    return tks_fail (
        error, TKS_ERROR_NO_DATA,
        _ ("No source in “%s” fits the profile. Give the folder of the package, as it was built"),
        view->output->source_folder);
  return TRUE;
}

static void
append_page (GString *page, const TksHtml *self)
{
  const TksView *view = self->view;

  g_string_append (
      page,
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>");
  tks_string_append_markup (page, view->title, -1);
  append_resource (g_string_append (page, "</title>\n<style>\n"), "/report/report.css");
  tks_string_append_markup (g_string_append (page, "</style></head>\n<body><header><h1>"),
                            view->title, -1);
  append_scope (g_string_append (page, "</h1>"), view);
  g_string_append_printf (
      page,
      "<nav>%s</nav></header>\n<main>\n%s</main>\n<footer>Made by Thunkscope " TKS_VERSION
      "</footer>\n<script>\n\"use strict\";\n",
      self->contents->str, self->text->str);
  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autofree char *path = g_strdup_printf ("/report/script/%s.js", scripts[i]);

      append_resource (page, path);
    }
  g_string_append (page, "</script></body></html>\n");
}

gboolean
tks_write_html (const TksView *view, TksOutput *output, GError **error)
{
  g_autoptr (TksComparison) comparison = NULL;
  g_autoptr (GString) body = g_string_new (NULL);
  g_autoptr (GString) contents = g_string_new (NULL);
  g_autoptr (GString) omissions = g_string_new (NULL);
  g_autoptr (GString) sources = g_string_new (NULL);
  g_autoptr (GHashTable) source_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) evidence = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TksHtml self = { view, body, contents, omissions, sources, source_ids, evidence };

  if (!tks_view_compare (view, &comparison, error))
    return FALSE;
  add_sections (&self, comparison);
  if (!check_flags (&self, error))
    return FALSE;
  tks_export_hide_homes (view, body);
  tks_export_hide_homes (view, contents);
  append_page (tks_output_get_buffer (output), &self);
  return TRUE;
}
