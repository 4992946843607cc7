#include "base/tks-error.h"
#include "import/prof/tks-json-scanner.h"
#include "import/prof/tks-prof-rows.h"
#include "import/tks-importers.h"
#include "import/tks-text-input.h"

#include <glib/gi18n.h>

/* What a container holds. */
typedef enum
{
  IGNORED,
  REPORT,
  ARGUMENTS,
  RTS_ARGUMENTS,
  COST_CENTRES,
  COST_CENTRE,
  CHILDREN,
  NODE,
} Role;

typedef struct
{
  TksRun *run;
  TksJsonScanner scanner;
  TksByteColumn roles; /* Of the containers that are open. */
  GPtrArray *rts_arguments;
  gboolean has_bad_count;

  guint64 cost_centre_id;
  TksFrame cost_centre;
  TksIdMap frames; /* By cost-centre id. */

  /* Keys can come in any order, so a row holds its cost-centre id until the end. */
  TksProfRows rows;
  guint32 row;
} Reader;

static gboolean
key_is (const Reader *self, const char *key)
{
  return g_str_equal (self->scanner.key->str, key);
}

static Role
role_within (const Reader *self, Role outer)
{
  static const struct
  {
    const char *key;
    Role outer;
    Role role;
  } roles[] = {
    { "", CHILDREN, NODE },
    { "children", NODE, CHILDREN },
    { "", COST_CENTRES, COST_CENTRE },
    { "arguments", REPORT, ARGUMENTS },
    { "rts_arguments", REPORT, RTS_ARGUMENTS },
    { "cost_centres", REPORT, COST_CENTRES },
    { "profile", REPORT, NODE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (roles); i++)
    if (roles[i].outer == outer && key_is (self, roles[i].key))
      return outer == REPORT && roles[i].role == NODE && self->rows.len > 0 ? IGNORED
                                                                            : roles[i].role;
  return IGNORED;
}

static void
open_container (Reader *self)
{
  Role role = self->roles.len == 0 ? REPORT : role_within (self, *tks_column_last (&self->roles));

  tks_column_append (&self->roles, (guint8) role);
  if (role == COST_CENTRE)
    self->cost_centre = (TksFrame){ "", "", "" };
  if (role == NODE)
    {
      tks_column_append (&self->rows, (TksProfRow){ .parent = self->row, .frame = TKS_NONE });
      self->row = (guint32) self->rows.len - 1;
    }
}

static void
close_container (Reader *self)
{
  Role role = self->roles.at[--self->roles.len];
  const TksFrame *frame = &self->cost_centre;

  if (role == NODE)
    self->row = self->rows.at[self->row].parent;
  if (role == COST_CENTRE)
    tks_id_map_set (&self->frames, self->cost_centre_id,
                    tks_profile_add_frame (
                        self->run->cost_centres,
                        tks_frame_for_cost_centre (frame->module, frame->name, frame->location)));
}

static void
read_string (Reader *self, Role role)
{
  const char *text = tks_strings_add (self->run->strings, self->scanner.string->str, -1);

  if (role == ARGUMENTS)
    tks_run_add_argument (self->run, text, -1);
  else if (role == RTS_ARGUMENTS)
    g_ptr_array_add (self->rts_arguments, (gpointer) text);
  else if (role == REPORT && key_is (self, "end_time"))
    self->run->program.date = text;
  else if (role == COST_CENTRE && key_is (self, "label"))
    self->cost_centre.name = text;
  else if (role == COST_CENTRE && key_is (self, "module"))
    self->cost_centre.module = text;
  else if (role == COST_CENTRE && key_is (self, "src_loc"))
    self->cost_centre.location = text;
}

/* Returns whether the key is one that takes a count. */
static gboolean
read_count (Reader *self, Role role, guint64 count)
{
  TksProfile *profile = self->run->cost_centres;

  if (role == NODE && key_is (self, "id"))
    self->rows.at[self->row].frame = (guint32) count;
  else if (role == NODE && key_is (self, "entries"))
    self->rows.at[self->row].costs[TKS_WEIGHT_ENTRIES] = count;
  else if (role == NODE && key_is (self, "alloc"))
    self->rows.at[self->row].costs[TKS_WEIGHT_ALLOC] = count;
  else if (role == NODE && key_is (self, "ticks"))
    self->rows.at[self->row].costs[TKS_WEIGHT_TIME] = count;
  else if (role == COST_CENTRE && key_is (self, "id"))
    self->cost_centre_id = count;
  else if (role == REPORT && key_is (self, "total_ticks"))
    profile->n_ticks = count;
  else if (role == REPORT && key_is (self, "total_alloc"))
    profile->allocated_bytes = count;
  else if (role == REPORT && key_is (self, "tick_interval"))
    profile->interval_ns = count * 1000;
  else if (role == REPORT && key_is (self, "initial_capabilities"))
    self->run->program.n_processors = (guint) MIN (count, TKS_MAX_CAPS);
  else
    return FALSE;
  return TRUE;
}

static void
report_here (Reader *self, const GString *text, gboolean skips_rest, const char *problem)
{
  gsize offset = (gsize) (self->scanner.at - text->str);
  gulong line_number = 1;

  for (gsize i = 0; i < offset; i++)
    line_number += text->str[i] == '\n';
  tks_run_add_numbered_problem (self->run, offset, skips_rest ? text->len - offset : 0, problem,
                                line_number);
}

static void
read_tokens (Reader *self, const GString *text)
{
  TksJsonToken token;

  while ((token = tks_json_scanner_next (&self->scanner)) != TKS_JSON_END
         && token != TKS_JSON_BROKEN)
    {
      Role role = self->roles.len > 0 ? *tks_column_last (&self->roles) : IGNORED;

      if (token == TKS_JSON_OPEN)
        open_container (self);
      else if (token == TKS_JSON_CLOSE)
        close_container (self);
      else if (token == TKS_JSON_COUNT)
        read_count (self, role, self->scanner.count);
      else if (read_count (self, role, 0) && !self->has_bad_count)
        {
          self->has_bad_count = TRUE;
          report_here (
              self, text, FALSE,
              N_ ("Line %s: a count is not a whole number. It and any others like it are taken as 0"));
        }
      else if (token == TKS_JSON_STRING)
        read_string (self, role);
    }
  if (token == TKS_JSON_BROKEN)
    report_here (
        self, text, TRUE,
        N_ ("Line %s: the report is cut off or garbled, and the rest of its tree is missing"));
  else if (*(self->scanner.at += strspn (self->scanner.at, " \t\n")) == '{')
    report_here (self, text, TRUE,
                 N_ ("A second report starts at line %s. Only the first is shown"));
  else if (strchr (self->scanner.at, '}') != NULL)
    report_here (
        self, text, TRUE,
        N_ ("From line %s on, the file holds what is left over of a longer one, as when two runs write it at once. That was skipped"));
}

static void
resolve_frames (Reader *self)
{
  for (gsize i = 0; i < self->rows.len; i++)
    {
      guint32 id = self->rows.at[i].frame;

      if (tks_id_map_lookup (&self->frames, id) == TKS_NONE)
        tks_id_map_set (&self->frames, id,
                        tks_profile_add_frame (self->run->cost_centres,
                                               tks_frame_for_undefined (self->run->strings, id)));
      self->rows.at[i].frame = tks_id_map_lookup (&self->frames, id);
    }
}

static void
add_rts_arguments (Reader *self)
{
  if (self->rts_arguments->len == 0 || self->run->program.arguments.len == 0)
    return;
  tks_run_add_argument (self->run, "+RTS", -1);
  for (guint i = 0; i < self->rts_arguments->len; i++)
    tks_run_add_argument (self->run, g_ptr_array_index (self->rts_arguments, i), -1);
}

TksRun *
tks_import_json_prof (TksByteReader *byte_reader, const TksLoadOptions *options, GError **error)
{
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_PROF);
  g_autoptr (GPtrArray) rts_arguments = g_ptr_array_new ();
  g_auto (TksTextInput) input;
  Reader self = { .run = run, .rts_arguments = rts_arguments, .row = TKS_NONE };

  tks_text_input_init (&input, byte_reader);

  const GString *text = tks_text_input_read_all (&input);
  tks_json_scanner_init (&self.scanner, text->str, text->len);
  read_tokens (&self, text);
  tks_text_input_report_end (&input, run, NULL);
  add_rts_arguments (&self);
  resolve_frames (&self);

  gboolean has_tree = self.rows.len > 0;
  if (has_tree)
    tks_prof_rows_publish (&self.rows, run);
  else
    tks_fail (
        error, TKS_ERROR_DAMAGED, "%s",
        _ ("This JSON profile is cut off or garbled before its tree of cost centres. Copy or record it again"));
  tks_json_scanner_clear (&self.scanner);
  tks_column_clear (&self.roles);
  tks_column_clear (&self.rows);
  tks_id_map_clear (&self.frames);
  return has_tree ? g_steal_pointer (&run) : NULL;
}
