// Paints a heap chart.
/* global colourOf, contextOf, fitText, formatBytes, roundSteps, themeColour */
/* exported HEAP_LEFT, heapLevelToY, paintHeap */

const [HEAP_HEIGHT, HEAP_LEFT, HEAP_TOP, HEAP_BOTTOM] = [400, 74, 20, 378];
const LONE_CENSUS_WIDTH = 48;

const heapLevelToY = (layout, level) =>
  HEAP_BOTTOM - (level / layout.top) * (HEAP_BOTTOM - HEAP_TOP);

// A streamgraph has no zero, so its lines measure from its middle.
function paintLevels(context, { layout, kind, axis }) {
  const zero = kind === "stream" ? layout.top / 2 : 0;
  const unit = layout.isShare ? 1 : 1024 ** Math.floor(Math.log2(layout.top) / 10);
  context.textAlign = "right";
  for (const level of roundSteps(-zero, layout.top - zero, 8, unit).values) {
    const y = heapLevelToY(layout, zero + level);
    const label = layout.isShare ? `${Math.round(100 * level)}%` : formatBytes(Math.abs(level));
    context.fillStyle = themeColour("line");
    context.fillRect(HEAP_LEFT, Math.round(y), axis.width, 1);
    context.fillStyle = themeColour("dim");
    context.fillText(label, HEAP_LEFT - 8, y);
  }
  context.textAlign = "left";
}

function paintDot(context, x, y) {
  context.beginPath();
  context.arc(x, y, 4, 0, 2 * Math.PI);
  context.fill();
}

function paintCurve(context, { layout, axis }, { band, lower, upper }) {
  const toY = level => heapLevelToY(layout, level);
  let points = band.times.map((time, i) => [axis.toX(time), i]);
  context.fillStyle = context.strokeStyle = colourOf(band.colours);
  if (points.length === 1 && !layout.isStacked) {
    paintDot(context, points[0][0], toY(upper[0]));
    return;
  }
  if (points.length === 1) {
    points = [-1, 1].map(side => [points[0][0] + (side * LONE_CENSUS_WIDTH) / 2, 0]);
  }
  context.beginPath();
  for (const [x, i] of points) context.lineTo(x, toY(upper[i]));
  context.stroke();
  if (!layout.isStacked) return;
  for (const [x, i] of points.reverse()) context.lineTo(x, toY(lower[i]));
  context.fill();
}

function paintMarkers(context, { data, axis }) {
  context.fillStyle = themeColour("dim");
  data.markers.forEach(([time, text], i) => {
    const x = Math.round(axis.toX(time));
    const room = axis.toX(Math.min(data.markers[i + 1]?.[0] ?? Infinity, axis.range[1])) - x;
    context.fillRect(x, 2, 1, room > 12 ? HEAP_BOTTOM - 2 : HEAP_TOP - 6);
    if (room > 30) context.fillText(fitText(context, text, room - 8), x + 4, 9);
  });
}

function paintHeap(chart) {
  const { layout, axis, cursor } = chart;
  const context = contextOf(chart.canvas, HEAP_HEIGHT);
  paintLevels(context, chart);
  context.save();
  context.beginPath();
  context.rect(HEAP_LEFT, 0, axis.width, HEAP_BOTTOM + 1);
  context.clip();
  context.lineWidth = layout.isStacked ? 0.5 : 2;
  for (const curve of layout.curves) {
    context.globalAlpha = chart.standsOut(curve.band) ? 1 : 0.3;
    paintCurve(context, chart, curve);
  }
  context.globalAlpha = 1;
  paintMarkers(context, chart);
  const curve = layout.curves.find(each => each.band === cursor?.band);
  if (curve) {
    const x = axis.toX(curve.band.times[cursor.index]);
    context.fillStyle = themeColour("text");
    context.fillRect(x, HEAP_TOP, 1, HEAP_BOTTOM - HEAP_TOP);
    paintDot(context, x, heapLevelToY(layout, curve.upper[cursor.index]));
  }
  context.restore();
  axis.draw(context, HEAP_BOTTOM);
}
