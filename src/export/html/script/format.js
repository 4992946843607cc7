// Figures as people read them.
/* exported formatBytes, formatTime, formatShare, formatInstant, formatCount, roundSteps */

function inUnits(amount, base, units) {
  let unit = 0;
  while (unit + 1 < units.length && amount >= base ** (unit + 1)) unit++;
  const digits = amount >= 1000 * base ** unit ? 6 : 3;
  return `${Number((amount / base ** unit).toPrecision(digits))} ${units[unit]}`;
}

const formatBytes = bytes => inUnits(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"]);
const formatTime = ns => inUnits(ns, 1000, ["ns", "µs", "ms", "s"]);
const formatShare = share => `${(100 * share).toFixed(1)}%`;
const formatCount = count => count.toLocaleString("en");

// With the digits that tell it from a time `step` away.
function formatInstant(ns, step) {
  const decimals = Math.min(Math.max(Math.ceil(9 - Math.log10(step) - 1e-9), 0), 9);
  return `${Number((ns / 1e9).toFixed(decimals))} s`;
}

// About `count` multiples of 1, 2 or 5 times a power of ten, in `unit`s.
function roundSteps(from, to, count, unit = 1) {
  const least = (to - from) / count / unit;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = unit * power * [1, 2, 5, 10].find(digit => digit * power >= least);
  const values = [];
  for (let i = Math.ceil(from / step); i * step <= to && values.length < 50; i++) {
    values.push(i * step);
  }
  return { step, values };
}
