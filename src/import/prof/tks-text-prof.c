#include "base/tks-error.h"
#include "import/prof/tks-prof-rows.h"
#include "import/tks-importers.h"
#include "import/tks-text-input.h"

#include <glib/gi18n.h>
#include <math.h>

/* Before GHC 8.0, "no." has this many columns and no blank before it. */
#define NUMBER_COLUMNS 6

/* In GHC 8.0, so has "entries". */
#define ENTRIES_COLUMNS 11

#define MAX_RETAINER_SETS 4000000

typedef enum
{
  BEFORE_TITLE,
  IN_PREAMBLE,
  IN_FLAT_TABLE,
  IN_TREE,
  AFTER_TREE,
} Part;

typedef struct
{
  guint32 frame;
  double percent[TKS_N_PERCENTAGES];
} FlatRow;

typedef struct
{
  guint32 row;
  double room[TKS_N_PERCENTAGES]; /* Its inherited cost, less its own and its callees' so far. */
  guint n_terms;                  /* In that, each of which is rounded. */
} Level;

typedef struct
{
  TksRun *run;
  TksTextInput input;
  Part part;
  guint64 totals[TKS_N_PERCENTAGES]; /* G_MAXUINT64 until they are read. */

  /* From the heading of the present table. Columns count characters. */
  gboolean has_counts;
  glong heading_indent;
  glong module_column;
  glong source_column; /* -1 before GHC 8.0.2. */

  TKS_COLUMN (FlatRow) flat_rows;
  TksProfRows rows;
  TKS_COLUMN (Level) path;            /* The latest row at each depth. */
  guint64 counted[TKS_N_PERCENTAGES]; /* By the rows so far, if they have counts. */
} Reader;

/* Numbers are taken off the right of a line, since they do not line up with the heading. */

static char *
pop_word (char *line, char **end)
{
  while (*end > line && g_ascii_isspace ((*end)[-1]))
    (*end)--;

  char *word_end = *end;
  while (*end > line && !g_ascii_isspace ((*end)[-1]))
    (*end)--;
  *word_end = '\0';
  return *end;
}

static gboolean
pop_count (char *line, char **end, guint64 *count)
{
  return g_ascii_string_to_unsigned (pop_word (line, end), 10, 0, G_MAXINT64, count, NULL);
}

/* A program that calls setlocale makes the runtime write a decimal comma. */
static gboolean
pop_percentages (char *line, char **end, double percent[TKS_N_PERCENTAGES])
{
  for (gsize i = TKS_N_PERCENTAGES; i-- > 0;)
    {
      const char *word = pop_word (line, end);
      gsize n_whole = strspn (word, "0123456789");

      if (n_whole == 0 || n_whole > 3 || (word[n_whole] != '.' && word[n_whole] != ',')
          || !g_ascii_isdigit (word[n_whole + 1]) || word[n_whole + 2] != '\0')
        return FALSE;
      percent[i] = (double) g_ascii_strtoull (word, NULL, 10) + (word[n_whole + 1] - '0') / 10.0;
    }
  return TRUE;
}

static gboolean
pop_counts (const Reader *self, char *line, char **end, guint64 *costs)
{
  return !self->has_counts
         || (pop_count (line, end, &costs[TKS_WEIGHT_ALLOC])
             && pop_count (line, end, &costs[TKS_WEIGHT_TIME]));
}

static gboolean
is_all_digits (const char *text)
{
  return *text != '\0' && text[strspn (text, "0123456789")] == '\0';
}

/* Takes "no." and "entries". Either can have grown so wide that it touches what is before it. */
static gboolean
pop_number_and_entries (const Reader *self, char *line, char **end, guint64 *entries)
{
  const char *entries_word = pop_word (line, end);
  char *number_word = pop_word (line, end);
  gsize entries_length = strlen (entries_word);
  gsize number_length = strlen (number_word);

  if (!is_all_digits (entries_word))
    return FALSE;
  if (!is_all_digits (number_word))
    {
      *end = number_word + number_length;
      if (self->source_column < 0 && number_length > NUMBER_COLUMNS
          && is_all_digits (*end - NUMBER_COLUMNS))
        *end -= NUMBER_COLUMNS;
      else if (entries_length > ENTRIES_COLUMNS)
        entries_word += entries_length - ENTRIES_COLUMNS;
      else
        return FALSE;
    }
  return g_ascii_string_to_unsigned (entries_word, 10, 0, G_MAXINT64, entries, NULL);
}

/* Where a field starts, if one starts at @column of a line whose columns line up. */
static char *
field_at (char *line, glong column)
{
  for (char *at = line; *at != '\0'; at++)
    if ((*at & 0xc0) != 0x80 && column-- == 0)
      return at > line && at[-1] == ' ' && *at != ' ' ? at : NULL;
  return NULL;
}

static char *
next_word (char *text)
{
  text += strspn (text, " \t");
  text += strcspn (text, " \t");
  return text + strspn (text, " \t");
}

static const char *
keep_field (Reader *self, const char *start, const char *end)
{
  while (end > start && g_ascii_isspace (end[-1]))
    end--;
  return tks_strings_add (self->run->strings, start, end - start);
}

/* Labels and locations can hold spaces, so the heading's columns decide where they can. */
static guint32
read_names (Reader *self, char *line, char *end)
{
  *end = '\0';
  end = line + strlen (g_strchomp (line));

  char *label = line + strspn (line, " ");
  char *module = field_at (line, self->module_column);
  char *source = self->source_column >= 0 ? field_at (line, self->source_column) : end;
  if (module == NULL || module < label || source != next_word (module))
    {
      for (module = next_word (label); self->source_column < 0 && *next_word (module) != '\0';)
        module = next_word (module);
      source = next_word (module);
    }
  if (*module == '\0' || (self->source_column >= 0 && *source == '\0'))
    return TKS_NONE;
  return tks_profile_intern_frame (self->run->cost_centres,
                                   tks_frame_for_cost_centre (keep_field (self, module, source),
                                                              keep_field (self, label, module),
                                                              keep_field (self, source, end)));
}

static void
read_flat_row (Reader *self, char *line)
{
  char *end = line + strlen (line);
  guint64 costs[TKS_N_WEIGHTS];
  FlatRow row;

  if (pop_counts (self, line, &end, costs) && pop_percentages (line, &end, row.percent)
      && (row.frame = read_names (self, line, end)) != TKS_NONE)
    tks_column_append (&self->flat_rows, row);
  else if (!g_str_has_prefix (line + strspn (line, " \t"), "individual"))
    tks_text_input_report_line (&self->input, self->run);
}

/* Keeps the rows below a lost one from being taken for callees of the row before it. */
static TksProfRow
stand_in (Reader *self)
{
  guint32 frame = tks_profile_intern_frame (
      self->run->cost_centres, (TksFrame){ "", "<lost rows>", "", TKS_FRAME_STRUCTURE });
  return (TksProfRow){ .frame = frame, .inherited_percent = { (double) NAN, (double) NAN } };
}

static gboolean
is_stand_in (const TksProfRow *row)
{
  return isnan (row->inherited_percent[0]);
}

/* The level that the cost of a row at @depth is part of, or NULL. */
static Level *
find_caller (const Reader *self, gsize depth)
{
  for (gsize i = MIN (depth, self->path.len); i-- > 0;)
    if (!is_stand_in (&self->rows.at[self->path.at[i].row]))
      return &self->path.at[i];
  return NULL;
}

static gboolean
has_room (const Level *level, const double percent[TKS_N_PERCENTAGES])
{
  double slack = (level->n_terms + 1) * TKS_PERCENT_SLACK + 1e-9;
  return percent[0] <= level->room[0] + slack && percent[1] <= level->room[1] + slack;
}

static void
add_row (Reader *self, gsize depth, TksProfRow row)
{
  self->path.len = MIN (self->path.len, MAX (depth, self->rows.len > 0));
  while (self->path.len <= depth)
    {
      TksProfRow next = self->path.len == depth ? row : stand_in (self);
      Level *caller = is_stand_in (&next) ? NULL : find_caller (self, depth);
      Level level = { (guint32) self->rows.len, .n_terms = 2 };

      for (gsize weight = 0; weight < TKS_N_PERCENTAGES; weight++)
        {
          level.room[weight] = next.inherited_percent[weight] - next.own_percent[weight];
          self->counted[weight] += next.costs[weight];
          if (caller != NULL)
            caller->room[weight] -= next.inherited_percent[weight];
        }
      if (caller != NULL)
        caller->n_terms++;
      next.parent = self->path.len > 0 ? tks_column_last (&self->path)->row : TKS_NONE;
      tks_column_append (&self->path, level);
      tks_column_append (&self->rows, next);
    }
}

/* Two runs that write one file leave the end of the longer report behind the shorter. Its rows
 * have costs, though those before them have accounted for everything. */
static gboolean
is_left_over (const Reader *self, gsize depth, const TksProfRow *row)
{
  const Level *caller = find_caller (self, depth);

  if (self->has_counts && memcmp (self->counted, self->totals, sizeof self->totals) == 0)
    return row->costs[TKS_WEIGHT_TIME] + row->costs[TKS_WEIGHT_ALLOC] > 0
           || row->inherited_percent[0] + row->inherited_percent[1] > 0;
  if (caller == NULL || has_room (caller, row->inherited_percent))
    return FALSE;
  tks_column_foreach (level, &self->path)
    if (MAX (level->room[0], level->room[1]) > level->n_terms * TKS_PERCENT_SLACK + 1e-9)
      return FALSE;
  return TRUE;
}

/* With an empty label the blanks do not show the depth. The caller is the nearest with room. */
static gsize
infer_depth (const Reader *self, const TksProfRow *row)
{
  gsize depth = self->path.len;

  while (depth > 1 && !has_room (&self->path.at[depth - 1], row->inherited_percent))
    depth--;
  return depth;
}

static void
read_tree_row (Reader *self, char *line)
{
  gsize depth = (gsize) MAX ((glong) strspn (line, " ") - self->heading_indent, 0);
  char *end = line + strlen (line);
  TksProfRow row = { 0 };
  gboolean is_sound = pop_counts (self, line, &end, row.costs)
                      && pop_percentages (line, &end, row.inherited_percent)
                      && pop_percentages (line, &end, row.own_percent)
                      && pop_number_and_entries (self, line, &end, &row.costs[TKS_WEIGHT_ENTRIES])
                      && (row.frame = read_names (self, line, end)) != TKS_NONE;

  if (is_sound && *self->run->cost_centres->frames.at[row.frame].name == '\0')
    depth = infer_depth (self, &row);
  if (is_sound && self->rows.len > 0 && is_left_over (self, depth, &row))
    tks_text_input_report_left_over (&self->input, self->run);
  /* Only the first row can be the root. */
  else if (is_sound && (depth > 0 || self->rows.len == 0))
    add_row (self, depth, row);
  else
    {
      tks_text_input_report_line (&self->input, self->run);
      if (depth <= self->path.len)
        add_row (self, depth, stand_in (self));
    }
}

static glong
column_of (const char *line, const char *title)
{
  const char *found = strstr (line, title);
  return found != NULL ? found - line : -1;
}

static void
read_heading (Reader *self, const char *line)
{
  self->part = strstr (line, " no.") != NULL ? IN_TREE : IN_FLAT_TABLE;
  self->has_counts = strstr (line, " ticks") != NULL;
  self->heading_indent = column_of (line, "COST CENTRE");
  self->module_column = column_of (line, "MODULE");
  self->source_column = column_of (line, "SRC");
}

/* Returns the groups that @pattern captures in @line, after the whole match; or NULL. */
static GStrv
capture (const char *pattern, const char *line)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, line, G_REGEX_MATCH_DEFAULT, &match) ? g_match_info_fetch_all (match)
                                                                    : NULL;
}

static void
read_preamble (Reader *self, const char *line)
{
  TksRun *run = self->run;
  g_auto (GStrv) time = capture (
      "^\\s*total time.*\\(\\s*(\\d{1,15}) ticks @ (\\d{1,9}) ([mu])s(?:, (\\d{1,6}) processor)?",
      line);
  g_auto (GStrv) alloc = capture ("^\\s*total alloc\\s*=\\s*(\\d{1,3}(?:,?\\d{3}){0,5}) bytes",
                                  line);

  if (time != NULL)
    {
      self->totals[TKS_WEIGHT_TIME] = run->cost_centres->n_ticks = g_ascii_strtoull (time[1], NULL,
                                                                                     10);
      run->cost_centres->interval_ns = g_ascii_strtoull (time[2], NULL, 10)
                                       * (*time[3] == 'm' ? 1000000 : 1000);
      run->program.n_processors = time[4] != NULL ? (guint) g_ascii_strtoull (time[4], NULL, 10)
                                                  : 1;
    }
  else if (alloc != NULL)
    {
      g_autoptr (GString) digits = g_string_new (alloc[1]);
      g_string_replace (digits, ",", "", 0);
      self->totals[TKS_WEIGHT_ALLOC] = run->cost_centres->allocated_bytes = g_ascii_strtoull (
          digits->str, NULL, 10);
    }
  else if (self->totals[TKS_WEIGHT_TIME] == G_MAXUINT64)
    tks_run_add_command_line (run, line);
}

/* SET 48 = {<A.f,A.main>, <B.CAF>} */
static void
read_retainer_set (TksRun *run, const char *line)
{
  char *rest;
  guint64 number = g_ascii_strtoull (line + strlen ("SET "), &rest, 10);

  if (number > MAX_RETAINER_SETS || !g_str_has_prefix (rest, " = {<")
      || !g_str_has_suffix (rest, ">}"))
    return;
  if (run->retainer_sets == NULL)
    run->retainer_sets = g_ptr_array_new ();
  g_ptr_array_set_size (run->retainer_sets, (int) MAX (run->retainer_sets->len, number + 1));
  rest += strlen (" = {<");
  run->retainer_sets->pdata[number] = (gpointer) tks_strings_add (
      run->strings, rest, (gssize) (strlen (rest) - strlen (">}")));
}

static void
read_line (Reader *self, char *line)
{
  const char *text = line + strspn (line, " \t");
  const char *title = self->part != IN_FLAT_TABLE ? strstr (line, TKS_PROF_TITLE) : NULL;

  if (g_str_has_prefix (line, "SET ") && self->part != IN_PREAMBLE && self->part != IN_FLAT_TABLE)
    read_retainer_set (self->run, line);
  if (*text == '\0' || self->part == AFTER_TREE)
    return;
  if (title != NULL && self->part == BEFORE_TITLE)
    {
      self->run->program.date = keep_field (self, text, title);
      self->part = IN_PREAMBLE;
    }
  else if (self->part == IN_TREE && (title != NULL || g_str_has_prefix (text, "Retainer ")))
    {
      if (title != NULL)
        tks_text_input_report (&self->input, self->run, 0,
                               N_ ("A second report starts at line %s. Only the first is shown"));
      self->part = AFTER_TREE;
    }
  else if (self->part == IN_TREE)
    read_tree_row (self, line);
  else if (self->part != BEFORE_TITLE && g_str_has_prefix (text, "COST CENTRE"))
    read_heading (self, line);
  else if (self->part == IN_FLAT_TABLE)
    read_flat_row (self, line);
  else if (self->part == IN_PREAMBLE)
    read_preamble (self, line);
}

/* A row whose inherited cost exceeds all that it and its callees can have has lost callees. They
 * get a stand-in, so that the cost is not spread over innocent rows. Returns whether any has. */
static gboolean
restore_lost_costs (Reader *self)
{
  gsize n_rows = self->rows.len;
  g_autofree TksProfRow *sums = g_new0 (TksProfRow, n_rows);
  g_autofree guint *n_terms = g_new0 (guint, n_rows);
  gboolean has_losses = FALSE;

  for (gsize i = n_rows; i-- > 0;)
    {
      TksProfRow row = self->rows.at[i];
      TksProfRow lost = stand_in (self);

      for (gsize weight = 0; weight < TKS_N_PERCENTAGES; weight++)
        {
          double found = sums[i].inherited_percent[weight] + row.own_percent[weight];
          double missing = row.inherited_percent[weight] - found;

          if (missing > (n_terms[i] + 2) * TKS_PERCENT_SLACK + 1e-9)
            {
              lost.own_percent[weight] = missing;
              lost.costs[weight] =
                  self->has_counts ? (guint64) (missing / 100 * (double) self->totals[weight] + 0.5)
                                   : 0;
            }
          if (i > 0)
            sums[row.parent].inherited_percent[weight] += is_stand_in (&row)
                                                              ? found
                                                              : row.inherited_percent[weight];
        }
      if (i > 0)
        n_terms[row.parent] += is_stand_in (&row) ? n_terms[i] : 1;
      if (lost.own_percent[TKS_WEIGHT_TIME] + lost.own_percent[TKS_WEIGHT_ALLOC] > 0)
        {
          lost.parent = (guint32) i;
          tks_column_append (&self->rows, lost);
          has_losses = TRUE;
        }
    }
  return has_losses;
}

static void
estimate_costs (Reader *self)
{
  TksProfile *profile = self->run->cost_centres;
  g_autofree double *flat_percent = g_new (double, profile->frames.len);

  profile->is_estimated = TRUE;
  for (TksWeight weight = 0; weight < TKS_N_PERCENTAGES; weight++)
    {
      for (gsize i = 0; i < profile->frames.len; i++)
        flat_percent[i] = (double) NAN;
      /* Two cost centres with the same names have a row each, and one frame. After a loss, the
       * rows that are left cannot make up a function's cost. */
      for (gsize i = 0; i < self->flat_rows.len && self->run->problems.len == 0; i++)
        {
          const FlatRow *row = &self->flat_rows.at[i];
          flat_percent[row->frame] = fmax (flat_percent[row->frame], 0) + row->percent[weight];
        }
      tks_prof_rows_estimate (&self->rows, weight, self->totals[weight], flat_percent,
                              profile->frames.len);
    }
}

static gboolean
finish (Reader *self, GError **error)
{
  if (self->part == BEFORE_TITLE)
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("This is the list of retainer sets that +RTS -hr writes, without a time profile. Open the run’s .eventlog or .hp file, or add -p"));
  if (self->rows.len == 0)
    return tks_fail (
        error, TKS_ERROR_DAMAGED, "%s",
        _ ("This .prof file ends before its tree of cost centres. Copy or record it again"));
  if (self->totals[TKS_WEIGHT_TIME] == G_MAXUINT64 || self->totals[TKS_WEIGHT_ALLOC] == G_MAXUINT64)
    return tks_fail (
        error, TKS_ERROR_DAMAGED, "%s",
        _ ("The “total time” or “total alloc” line of this .prof file is missing or garbled, and its percentages mean nothing without it. Copy or record it again"));

  if (self->counted[TKS_WEIGHT_TIME] > self->totals[TKS_WEIGHT_TIME]
      && self->run->problems.len == 0)
    tks_text_input_report_end (
        &self->input, self->run,
        N_ ("The rows add up to more ticks than the report’s total: the file was probably edited, or written by two runs"));

  gboolean is_unexplained = restore_lost_costs (self) && self->run->problems.len == 0;
  tks_text_input_report_end (
      &self->input, self->run,
      is_unexplained ? N_ (
          "Rows are missing from the tree: the file was probably cut off or edited. Their cost is shown as <lost rows>")
                     : NULL);
  if (!self->has_counts)
    estimate_costs (self);
  tks_prof_rows_publish (&self->rows, self->run);
  return TRUE;
}

TksRun *
tks_import_text_prof (TksByteReader *byte_reader, const TksLoadOptions *options, GError **error)
{
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_PROF);
  Reader self = { .run = run, .totals = { G_MAXUINT64, G_MAXUINT64 } };
  char *line;

  tks_text_input_init (&self.input, byte_reader);
  while ((line = tks_text_input_next_line (&self.input)) != NULL)
    read_line (&self, line);

  gboolean is_read = (options->is_companion && self.part == BEFORE_TITLE) || finish (&self, error);
  tks_text_input_clear (&self.input);
  tks_column_clear (&self.flat_rows);
  tks_column_clear (&self.rows);
  tks_column_clear (&self.path);
  return is_read ? g_steal_pointer (&run) : NULL;
}
