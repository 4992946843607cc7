// What the charts share, and the tables. Text from a profile only ever goes into textContent.
"use strict";

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function inUnits(amount, base, units) {
  let unit = 0;
  while (unit + 1 < units.length && amount >= base ** (unit + 1)) unit++;
  return `${Number((amount / base ** unit).toPrecision(amount >= 1000 * base ** unit ? 6 : 3))} ${units[unit]}`;
}
const formatBytes = bytes => inUnits(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"]);
const formatTime = ns => inUnits(ns, 1000, ["ns", "µs", "ms", "s"]);
const formatShare = share => `${(100 * share).toFixed(1)}%`;
const themeColour = name => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const dataOf = figure => JSON.parse(figure.querySelector("script").textContent);

const tip = add(document.body, "div", { id: "tip", hidden: true });

function showTip(event, lines) {
  tip.hidden = !lines;
  if (!lines) return;
  tip.textContent = lines.filter(line => line).join("\n");
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4)}px`;
}

// Clears a canvas, and returns a context that draws in CSS pixels.
function contextOf(canvas, height) {
  const scale = Math.min(devicePixelRatio, 16000 / height);
  canvas.width = canvas.clientWidth * scale;
  canvas.height = height * scale;
  const context = canvas.getContext("2d");
  context.scale(scale, scale);
  context.font = "12px Cantarell, system-ui, sans-serif";
  context.textBaseline = "middle";
  return context;
}

function keepDrawn(canvas, draw) {
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  canvas.addEventListener("mouseleave", () => showTip());
  draw();
}

for (const listing of document.querySelectorAll(".listing")) {
  const body = listing.querySelector("tbody");
  const titles = [...listing.querySelectorAll("th")];

  listing.querySelector("input").addEventListener("input", event => {
    const wanted = event.target.value.toLowerCase();
    for (const row of body.rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  });
  titles.forEach((title, column) => {
    const isFigures = "v" in title.dataset;
    const sort = () => {
      const descends = title.ariaSort ? title.ariaSort === "ascending" : isFigures;
      const compare = (a, b) => isFigures ? a.dataset.v - b.dataset.v : a.textContent.localeCompare(b.textContent);
      for (const other of titles) other.ariaSort = null;
      title.ariaSort = descends ? "descending" : "ascending";
      body.append(...[...body.rows].sort((a, b) => (descends ? -1 : 1) * compare(a.cells[column], b.cells[column])));
    };
    Object.assign(title, { tabIndex: 0, onclick: sort, onkeydown: event => event.key === "Enter" && sort() });
  });
}
