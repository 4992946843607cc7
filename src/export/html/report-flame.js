// Flame graphs. A click zooms to a box, and a click on one of its callers zooms out again.
for (const figure of document.querySelectorAll(".flame")) {
  const ROW = 20;
  const data = dataOf(figure);
  const tools = figure.querySelector(".tools");
  const status = add(tools, "span", { className: "dim status" });
  const reset = add(tools, "button", { textContent: "Reset zoom" });
  const search = add(tools, "input", { type: "search", placeholder: "Find", ariaLabel: "Find in the flame graph" });
  const canvas = add(add(figure, "div", { className: "scroller" }), "canvas", { role: "img", ariaLabel: "Flame graph" });

  // Nodes come in preorder, so each starts where its previous sibling ended.
  const next = [0];
  const nodes = data.nodes.map(([depth, frame, total, self, colour, before, after]) => {
    const [name, label, location, ownColour] = data.frames[frame], start = next[depth];
    next[depth] += total;
    next[depth + 1] = start;
    return { depth, start, total, self, name, label, location, colour: colour ?? ownColour, before, after };
  });
  let zoomed = nodes[0], boxes = [];

  function format(weight) {
    const amount = data.sample_ns ? formatTime(weight * data.sample_ns)
      : data.unit === "bytes" ? formatBytes(weight) : `${weight.toLocaleString("en")} ${data.unit}`;
    return `${amount} (${formatShare(weight / (nodes[0].total || 1))})`;
  }

  function draw() {
    const width = canvas.clientWidth, scale = width / (zoomed.total || 1), wanted = search.value.toLowerCase();
    const matches = node => node.name.toLowerCase().includes(wanted);

    boxes = nodes.map(node => ({
      node, left: Math.max((node.start - zoomed.start) * scale, 0),
      right: Math.min((node.start + node.total - zoomed.start) * scale, width),
    })).filter(box => box.right - box.left >= 0.7);
    const height = ROW * boxes.reduce((rows, box) => Math.max(rows, box.node.depth + 1), 2);
    canvas.style.height = `${height}px`;

    const context = contextOf(canvas, height), faded = themeColour("line"), dim = themeColour("dim");
    for (const { node, left, right } of boxes) {
      const y = node.depth * ROW;
      context.fillStyle = matches(node) ? node.colour : faded;
      context.fillRect(left, y, right - left - (right - left > 2), ROW - 1);
      if (right - left < 24) continue;
      context.save();
      context.beginPath();
      context.rect(left, y, right - left - 4, ROW);
      context.clip();
      context.fillStyle = matches(node) ? "#141414" : dim;
      context.fillText(node.label, left + 4, y + ROW / 2);
      context.restore();
    }

    let matched = 0, countedUntil = 0;
    for (const node of nodes)
      if (node.start >= countedUntil && matches(node)) {
        matched += node.total;
        countedUntil = node.start + node.total;
      }
    // The widths of a difference are of both runs at once, and so no time that either had.
    if (zoomed.before !== undefined) {
      status.textContent = wanted ? `Matches ${formatShare(matched / (nodes[0].total || 1))} of the width`
        : `Showing ${zoomed.before} before, ${zoomed.after} after`;
    } else {
      status.textContent = wanted ? `Matches ${format(matched)}` : `Showing ${format(zoomed.total)}`;
    }
    reset.disabled = zoomed === nodes[0];
  }

  const hit = event => boxes.find(box => box.node.depth === Math.floor(event.offsetY / ROW)
    && box.left <= event.offsetX && event.offsetX < box.right)?.node;
  const zoomTo = node => { zoomed = node ?? zoomed; draw(); };

  canvas.onclick = event => zoomTo(hit(event));
  canvas.onmousemove = event => {
    const node = hit(event);
    showTip(event, node && [node.name, node.location, ...node.before === undefined
      ? [`Total: ${format(node.total)}`, `Self: ${format(node.self)}`]
      : [`Before: ${node.before}`, `After: ${node.after}`]]);
  };
  reset.onclick = () => zoomTo(nodes[0]);
  search.oninput = draw;
  keepDrawn(canvas, draw);
}
