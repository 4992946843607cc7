// Where the bands of a heap chart lie.
/* exported CHART_KINDS, layOutBands */

const CHART_KINDS = {
  stacked: "Stacked areas",
  normalised: "Normalised",
  stream: "Streamgraph",
  lines: "Lines",
  shapes: "Lines, each to its own peak",
};

// The first band goes on top, where it tilts no other. Levels are bytes, or shares of 1.
function layOutBands(bands, kind, fixedTop) {
  const isStacked = ["stacked", "normalised", "stream"].includes(kind);
  const isShare = kind === "normalised" || kind === "shapes";
  const sum = i => bands.reduce((total, band) => total + band.bytes[i], 0);
  const totals = isStacked ? (bands[0]?.times ?? []).map((_, i) => sum(i)) : [];
  const highest = Math.max(1, ...totals, ...bands.map(band => Math.max(...band.bytes)));
  const top = isShare ? 1 : fixedTop || 1.04 * highest;
  let base = totals.map(total => (kind === "stream" ? (top - total) / 2 : 0));

  const curves = [...bands].reverse().map(band => {
    const peak = kind === "shapes" ? Math.max(1, ...band.bytes) : 1;
    const whole = i => (kind === "normalised" ? totals[i] || 1 : peak);
    const lower = base;
    const upper = band.bytes.map((bytes, i) => (lower[i] ?? 0) + bytes / whole(i));
    if (isStacked) base = upper;
    return { band, lower, upper };
  });
  return { curves, totals, top, isStacked, isShare };
}
