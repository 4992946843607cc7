#include "chart/flame/tks-flame-scene.h"

#include "base/tks-units.h"
#include "chart/tks-axis.h"

#include <glib/gi18n.h>

#define MARGIN 6
#define MINIMAP_HEIGHT 26
#define MIN_REVEALED_PX 4

void
tks_flame_scene_init (TksFlameScene *self)
{
  *self =
      (TksFlameScene){ .picked = TKS_NONE, .zoomed = TKS_NONE, .width = 1, .body = { .width = 1 } };
}

void
tks_flame_scene_clear (TksFlameScene *self)
{
  g_clear_pointer (&self->tree, tks_tree_unref);
  g_clear_pointer (&self->matches, tks_matches_unref);
  tks_column_clear (&self->boxes);
  tks_column_clear (&self->minimap);
}

/* What the whole width stands for: a span of time, or the weights from 0 to the total. */
static TksSpan
extent_of (const TksFlameScene *self)
{
  if (self->tree != NULL && self->tree->sequence != NULL)
    return self->tree->sequence->span;
  return (TksSpan){ 0, self->tree != NULL
                           ? MAX (tks_tree_get_total (self->tree), self->tree->extent)
                           : 0 };
}

static double
length_of (const TksFlameScene *self)
{
  return MAX ((double) (extent_of (self).end_ns - extent_of (self).start_ns), 1);
}

/* No zoom is of use beyond one unit of weight, or one sample in time order. */
static double
min_width (const TksFlameScene *self)
{
  gboolean is_in_order = self->tree != NULL && self->tree->sequence != NULL;
  return CLAMP ((is_in_order ? (double) self->tree->sequence->max_sample_ns : 1) / length_of (self),
                1e-12, 1);
}

static void
fit_to_node (TksFlameScene *self, guint32 node)
{
  self->zoomed = node;
  self->start = (double) tks_flame_get_start (self->tree, node) / length_of (self);
  self->width = node == TKS_ROOT ? 1 : (double) self->tree->nodes[node].total / length_of (self);
}

/* The same stack in a tree of another run, whose frames have other numbers. */
static guint32
find_namesake (const TksTree *tree, const TksTree *other, guint32 node)
{
  g_autoptr (GPtrArray) frames = tks_tree_list_frames (other, node);
  guint32 found = TKS_ROOT;

  for (guint depth = frames->len - 1; depth-- > 0 && found != TKS_NONE;)
    {
      const TksFrame *frame = g_ptr_array_index (frames, depth);
      guint32 end = tree->nodes[found++].end;

      while (found < end
             && !(g_str_equal (tks_tree_get_frame (tree, found)->name, frame->name)
                  && g_str_equal (tks_tree_get_frame (tree, found)->module, frame->module)))
        found = tree->nodes[found].end;
      found = found < end ? found : TKS_NONE;
    }
  return found;
}

static guint32
carry_node (const TksTree *tree, const TksTree *old, guint32 node)
{
  if (node == TKS_NONE)
    return TKS_NONE;
  return old->legend.frames == tree->legend.frames ? tks_tree_find_same (tree, old, node)
                                                   : find_namesake (tree, old, node);
}

void
tks_flame_scene_set_tree (TksFlameScene *self, TksTree *tree, TksMatches *matches)
{
  double old_length = length_of (self);
  g_autoptr (TksTree) old = g_steal_pointer (&self->tree);

  g_clear_pointer (&self->matches, tks_matches_unref);
  self->matches = matches != NULL ? tks_matches_ref (matches) : NULL;
  self->tree = tks_tree_ref (tree);
  if (old == NULL || old == tree)
    return;

  gboolean is_same_profile = old->legend.frames == tree->legend.frames;
  gboolean is_same_order = (old->sequence == NULL) == (tree->sequence == NULL);
  guint32 zoomed = carry_node (tree, old, self->zoomed);
  guint32 picked = carry_node (tree, old, self->picked);

  /* A transform can move a function without removing it. */
  if (is_same_profile && self->picked != TKS_NONE && picked == TKS_NONE)
    picked = tks_tree_find_heaviest (tree, old->nodes[self->picked].frame, NULL);
  self->picked = picked;
  self->minimap.len = 0;
  if (!is_same_order)
    self->depth_px = 0;
  if (zoomed != TKS_NONE && tree->sequence == NULL)
    fit_to_node (self, zoomed);
  else if (is_same_profile || !is_same_order || self->width == 1 || length_of (self) < old_length)
    fit_to_node (self, TKS_ROOT);
  else
    {
      /* The run has grown under a zoom, which stays on the same time or the same share. */
      double growth = tree->sequence != NULL ? length_of (self) / old_length : 1;

      self->zoomed = TKS_NONE;
      self->start /= growth;
      self->width /= growth;
    }
}

void
tks_flame_scene_follow (TksFlameScene *self, const TksFlameScene *leader)
{
  if (self->tree == NULL || leader->tree == NULL
      || self->tree->legend.frames != leader->tree->legend.frames)
    return;

  self->picked = leader->picked != TKS_NONE
                     ? tks_tree_find_same (self->tree, leader->tree, leader->picked)
                     : TKS_NONE;
  self->zoomed = leader->zoomed != TKS_NONE
                     ? tks_tree_find_same (self->tree, leader->tree, leader->zoomed)
                     : TKS_NONE;
  self->start = self->zoomed != TKS_NONE
                    ? (double) tks_flame_get_start (self->tree, self->zoomed) / length_of (self)
                    : leader->start;
  self->width = leader->width;
  self->depth_px = leader->depth_px;
}

void
tks_flame_scene_zoom (TksFlameScene *self, double factor, double x)
{
  double width = CLAMP (self->width / factor, min_width (self), 1);

  self->zoomed = TKS_NONE;
  self->start += (x - self->body.x) / self->body.width * (self->width - width);
  self->width = width;
}

static const TksSequenceLane *
lane_of (const TksTree *tree, guint32 node)
{
  for (gsize i = 0; i < tree->sequence->lanes.len; i++)
    {
      const TksSequenceLane *lane = &tree->sequence->lanes.at[i];
      if (node >= lane->node && node < tree->nodes[lane->node].end)
        return lane;
    }
  return NULL;
}

static void
scroll_to_node (TksFlameScene *self, guint32 node, double room_after_px)
{
  const TksTreeNode *nodes = self->tree->nodes;
  const TksSequenceLane *lane = self->tree->sequence != NULL ? lane_of (self->tree, node) : NULL;
  guint32 row = lane != NULL ? lane->first_row + nodes[node].depth - nodes[lane->node].depth
                             : nodes[node].depth;
  double near = row * self->viewport.row_height;

  self->depth_px = MIN (
      MAX (self->depth_px, near + self->viewport.row_height + room_after_px - self->body.height),
      near);
}

void
tks_flame_scene_zoom_to_box (TksFlameScene *self, const TksFlameBox *box)
{
  scroll_to_node (self, box->node, 0.6 * self->body.height);
  if (self->tree->sequence == NULL)
    {
      fit_to_node (self, box->node);
      return;
    }
  self->zoomed = TKS_NONE;
  self->start += (box->rect.x - self->body.x) / self->body.width * self->width;
  self->width *= box->rect.width / self->body.width;
}

/* The first sample of @node from the start of the view on, or else its first of all. */
static void
find_sample (const TksFlameScene *self, guint32 node, double *start, double *width)
{
  const TksSequence *sequence = self->tree->sequence;
  const TksSequenceLane *lane = lane_of (self->tree, node);
  gboolean is_found = FALSE;

  for (gsize i = lane != NULL ? lane->first_moment : 0; lane != NULL && i < lane->end_moment; i++)
    {
      TksMoment moment = sequence->moments.at[i];
      double share = (double) (tks_sequence_get_time (sequence, moment) - sequence->span.start_ns)
                     / length_of (self);

      if (moment.node < node || moment.node >= self->tree->nodes[node].end
          || (is_found && share < self->start))
        continue;
      *start = share;
      *width = min_width (self) / 3;
      is_found = TRUE;
      if (share >= self->start)
        return;
    }
}

void
tks_flame_scene_reveal (TksFlameScene *self, guint32 node)
{
  double start = self->start;
  double width = self->width;

  scroll_to_node (self, node, self->viewport.row_height);
  if (self->tree->sequence == NULL)
    {
      start = (double) tks_flame_get_start (self->tree, node) / length_of (self);
      width = (double) self->tree->nodes[node].total / length_of (self);
    }
  else if (tks_flame_scene_find_box (self, node) == NULL)
    find_sample (self, node, &start, &width);

  gboolean is_too_narrow = self->body.width > MIN_REVEALED_PX
                           && width / self->width * self->body.width < MIN_REVEALED_PX;
  if (is_too_narrow)
    self->width = width * 30;
  if (is_too_narrow || start >= self->start + self->width * 0.999
      || start + width <= self->start + self->width * 0.001)
    {
      self->zoomed = TKS_NONE;
      self->start = start + (width - self->width) / 2;
    }
}

static void
lay_out_minimap (TksFlameScene *self)
{
  const TksRect *area = &self->header;
  double row_height = CLAMP (floor (area->height / (self->tree->max_depth + 1.0)), 1, 4);
  TksFlameViewport viewport = {
    .scale = { 0, length_of (self), area->x, area->x + area->width },
    .row_height = row_height,
    .root_y = self->grows_up ? area->y + area->height - row_height : area->y,
    .grows_up = self->grows_up,
    .top = area->y,
    .bottom = area->y + area->height,
  };

  tks_flame_layout (&self->minimap, self->tree, &viewport);
}

void
tks_flame_scene_layout (TksFlameScene *self, const TksCanvas *canvas, double width, double height)
{
  if (self->tree == NULL)
    return;

  const TksSequence *sequence = self->tree->sequence;
  double row_height = tks_flame_get_row_height (canvas);
  double header_height = sequence != NULL ? canvas->line_height
                                          : self->has_minimap * MINIMAP_HEIGHT;
  double top = header_height > 0 ? header_height + 2 * MARGIN - 1 : 0;
  double origin = (double) extent_of (self).start_ns;

  self->header = (TksRect){ MARGIN, MARGIN, MAX (width - 2 * MARGIN, 1), header_height };
  self->body = (TksRect){ MARGIN, top, self->header.width, MAX (height - top, 1) };
  self->full_height = MAX ((sequence != NULL ? sequence->n_rows : self->tree->max_depth + 1.0)
                               * row_height,
                           self->body.height);
  self->width = CLAMP (self->width, min_width (self), 1);
  self->start = CLAMP (self->start, 0, 1 - self->width);
  self->depth_px = CLAMP (self->depth_px, 0, self->full_height - self->body.height);
  self->viewport = (TksFlameViewport){
    .scale = { origin + self->start * length_of (self),
               origin + (self->start + self->width) * length_of (self), self->body.x,
               self->body.x + self->body.width },
    .row_height = row_height,
    .root_y = self->grows_up ? height - row_height + round (self->depth_px)
                             : top - round (self->depth_px),
    .grows_up = self->grows_up,
    .top = top,
    .bottom = height,
  };

  (sequence != NULL ? tks_sequence_layout : tks_flame_layout) (&self->boxes, self->tree,
                                                               &self->viewport);
  if (sequence == NULL && self->has_minimap)
    lay_out_minimap (self);
}

static void
paint_minimap (const TksFlameScene *self, TksCanvas *canvas)
{
  const TksRect *area = &self->header;
  double left = floor (area->x + self->start * area->width);
  double right = MAX (ceil (area->x + (self->start + self->width) * area->width), left + 3);

  tks_canvas_fill (canvas, *area, canvas->theme.text, 0.04);
  tks_flame_paint (canvas, self->tree, &self->minimap, self->matches);
  if (self->width == 1)
    return;
  tks_canvas_fill (canvas, (TksRect){ area->x, area->y, left - area->x, area->height },
                   canvas->theme.background, 0.55);
  tks_canvas_fill (
      canvas, (TksRect){ right, area->y, MAX (area->x + area->width - right, 0), area->height },
      canvas->theme.background, 0.55);
  tks_flame_outline (canvas,
                     &(TksFlameBox){ { left, area->y - 1, right - left + 1, area->height + 3 } },
                     canvas->theme.accent, 2);
}

void
tks_flame_scene_paint (const TksFlameScene *self, TksCanvas *canvas)
{
  if (self->tree == NULL)
    return;
  if (tks_tree_get_total (self->tree) == 0)
    {
      tks_canvas_text (canvas, _ ("Nothing to show for this selection"), self->body,
                       canvas->theme.dim_text, TKS_TEXT_CENTRE);
      return;
    }

  if (self->tree->sequence != NULL)
    {
      TksTicks ticks = tks_ticks_choose_horizontal (TKS_AXIS_TIME, &self->viewport.scale, canvas);
      TksRect grid = { .y = self->body.y - 4, .height = self->body.height + 4 };
      tks_axis_paint_horizontal (canvas, &ticks, &self->viewport.scale, self->header, &grid);
    }
  else if (self->has_minimap)
    paint_minimap (self, canvas);
  tks_canvas_clip (canvas, self->body);
  tks_flame_paint (canvas, self->tree, &self->boxes, self->matches);
  cairo_restore (canvas->cr);
}

void
tks_flame_scene_paint_marks (const TksFlameScene *self, TksCanvas *canvas,
                             const TksFlameBox *hovered)
{
  tks_canvas_clip (canvas, self->body);
  for (gsize i = 0; i < self->boxes.len && self->picked != TKS_NONE; i++)
    {
      const TksFlameBox *box = &self->boxes.at[i];
      if (box->node != TKS_NONE
          && self->tree->nodes[box->node].frame == self->tree->nodes[self->picked].frame)
        tks_flame_outline (canvas, box, canvas->theme.accent,
                           box->node == self->picked && box->rect.width > 4 ? 2 : 1);
    }
  if (hovered != NULL && hovered->node != self->picked)
    tks_flame_outline (canvas, hovered, canvas->theme.text, 1);
  cairo_restore (canvas->cr);
}

const TksFlameBox *
tks_flame_scene_hit (const TksFlameScene *self, double x, double y)
{
  return tks_rect_contains (&self->body, x, y) ? tks_flame_hit (&self->boxes, x, y) : NULL;
}

const TksFlameBox *
tks_flame_scene_find_box (const TksFlameScene *self, guint32 node)
{
  for (gsize i = 0; i < self->boxes.len && node != TKS_NONE; i++)
    if (self->boxes.at[i].node == node)
      return &self->boxes.at[i];
  return NULL;
}

void
tks_flame_scene_describe (const TksFlameScene *self, const TksFlameBox *box, TksCard *card)
{
  const TksScale *scale = &self->viewport.scale;
  double resolution = tks_scale_get_resolution (scale);

  tks_flame_describe (self->tree, box->node, card);
  if (self->tree->sequence == NULL)
    return;
  tks_card_add (card, _ ("This stretch starts at"),
                tks_format_instant (tks_scale_from_px (scale, box->rect.x), 4 * resolution), NULL);
  tks_card_add (card, _ ("and lasts about"), tks_format_duration (box->rect.width * resolution),
                NULL);
}
