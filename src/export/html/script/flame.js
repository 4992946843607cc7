// Flame graphs.
/* global add, addChart, colourOf, contextOf, dataOf, fitText, formatBytes, formatCount,
   formatShare, formatTime, handleKeys, inkOn, keepDrawn, keepInHistory, remember, showTip,
   themeColour */
/* exported Flame */

const FLAME_ROW = 20;

// Nodes come in preorder, so each starts where its previous sibling ended.
function readNodes(data) {
  const starts = [0];
  const path = [];
  return data.nodes.map(([depth, frame, total, self, colours, before, after], index) => {
    const [key, label, location, ownColours] = data.frames[frame];
    const start = starts[depth];
    starts[depth] += total;
    starts[depth + 1] = start;
    path[depth] = { index, depth, start, total, self, key, label, location, before, after };
    return Object.assign(path[depth], { parent: path[depth - 1], colours: colours ?? ownColours });
  });
}

class Flame {
  constructor(figure, group) {
    const tools = figure.querySelector(".tools");
    this.group = group;
    this.data = dataOf(figure);
    this.nodes = readNodes(this.data);
    this.zoomed = this.nodes[0];
    this.status = add(tools, "span", { className: "dim status", role: "status" });
    this.reset = add(tools, "button", { textContent: "Reset zoom" });
    this.reset.addEventListener("click", () => this.zoomTo(this.nodes[0]));
    group.addSearch(tools, "Find in the flame graph");
    const hint = "Click a box to zoom to it. Arrow keys move, Enter zooms and Esc resets.";
    Object.assign(this, addChart(figure, add(figure, "div", { className: "scroller" }), hint));
    this.listen();
    group.followers.push(() => this.followPick());
    keepInHistory(
      () => this.zoomed.index,
      index => {
        this.zoomed = this.nodes[index] ?? this.nodes[0];
        this.draw();
      },
    );
    keepDrawn(() => this.draw());
  }

  listen() {
    const hit = ({ offsetX: x, offsetY: y }) =>
      this.boxes.find(
        ({ node, left, right }) =>
          node.depth === Math.floor(y / FLAME_ROW) && left <= x && x < right,
      )?.node;
    const moveTo = find => () => this.pick(this.cursor ? find(this.cursor) : this.zoomed);
    const inRow = depth => this.boxes.map(box => box.node).filter(node => node.depth === depth);

    this.canvas.addEventListener("mousemove", event => showTip(event, this.describe(hit(event))));
    this.canvas.addEventListener("click", event => this.zoomTo(hit(event), true));
    handleKeys(this.canvas, {
      ArrowUp: moveTo(at => at.parent),
      ArrowDown: moveTo(at => inRow(at.depth + 1).find(node => node.parent === at)),
      ArrowLeft: moveTo(at => inRow(at.depth).findLast(node => node.index < at.index)),
      ArrowRight: moveTo(at => inRow(at.depth).find(node => node.index > at.index)),
      Enter: () => this.zoomTo(this.cursor),
      Escape: () => this.zoomTo(this.nodes[0]),
    });
  }

  pick(node) {
    if (!node) return;
    this.cursor = node;
    this.group.pick(node.key);
  }

  followPick() {
    if (this.cursor?.key !== this.group.picked) {
      const named = this.nodes.filter(node => node.key === this.group.picked);
      this.cursor = named.sort((a, b) => b.total - a.total)[0];
    }
    this.say(this.describe(this.cursor));
    this.draw();
    const scroller = this.canvas.parentElement;
    const y = (this.cursor?.depth ?? 0) * FLAME_ROW;
    const least = y + FLAME_ROW - scroller.clientHeight;
    if (this.cursor) scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), y);
  }

  zoomTo(node, picks) {
    if (!node) return;
    this.zoomed = node;
    if (picks) {
      this.cursor = node;
      this.group.show({ picked: node.key });
    }
    this.draw();
    remember();
  }

  format(weight) {
    const { sample_ns: sample, unit } = this.data;
    let amount = unit === "bytes" ? formatBytes(weight) : `${formatCount(weight)} ${unit}`;
    if (sample) amount = formatTime(weight * sample);
    return `${amount} (${formatShare(weight / (this.nodes[0].total || 1))})`;
  }

  describe(node) {
    if (!node) return null;
    const figures = node.before
      ? [`Before: ${node.before}`, `After: ${node.after}`]
      : [`Total: ${this.format(node.total)}`, `Self: ${this.format(node.self)}`];
    return [node.key, node.location, ...figures];
  }

  // The widths of a difference are of both runs at once, and so no time that either had.
  getStatus() {
    const { zoomed, nodes, group } = this;
    if (!group.search && zoomed.before) {
      return `Showing ${zoomed.before} before, ${zoomed.after} after`;
    }
    if (!group.search) return `Showing ${this.format(zoomed.total)}`;
    const found = nodes.filter(node => group.matches(node.key));
    const count = new Set(found.map(node => node.key)).size;
    let weight = 0;
    let countedUntil = 0;
    for (const node of found) {
      if (node.start < countedUntil) continue;
      weight += node.total;
      countedUntil = node.start + node.total;
    }
    const share = `${formatShare(weight / (nodes[0].total || 1))} of the width`;
    const amount = zoomed.before ? share : this.format(weight);
    return `${formatCount(count)} ${count === 1 ? "matches" : "match"}, with ${amount}`;
  }

  draw() {
    const width = this.canvas.clientWidth;
    const toX = weight => ((weight - this.zoomed.start) * width) / (this.zoomed.total || 1);
    this.boxes = this.nodes
      .map(node => {
        const [left, right] = [toX(node.start), toX(node.start + node.total)];
        return { node, left: Math.max(left, 0), right: Math.min(right, width) };
      })
      .filter(box => box.right - box.left >= 0.7);
    const rows = this.boxes.reduce((most, box) => Math.max(most, box.node.depth + 1), 2);
    const context = contextOf(this.canvas, rows * FLAME_ROW);
    const [faded, dim, text] = ["line", "dim", "text"].map(themeColour);

    for (const { node, left, right } of this.boxes) {
      const y = node.depth * FLAME_ROW;
      const fill = this.group.matches(node.key) ? colourOf(node.colours) : null;
      context.fillStyle = fill ?? faded;
      context.fillRect(left, y, right - left - (right - left > 2), FLAME_ROW - 1);
      if (node.key === this.group.picked) {
        context.strokeStyle = text;
        context.lineWidth = node === this.cursor ? 2 : 1;
        context.strokeRect(left + 1, y + 1, right - left - 3, FLAME_ROW - 3);
      }
      if (right - left < 24) continue;
      context.fillStyle = fill ? inkOn(fill) : dim;
      context.fillText(fitText(context, node.label, right - left - 8), left + 4, y + FLAME_ROW / 2);
    }
    this.status.textContent = this.getStatus();
    this.reset.disabled = this.zoomed === this.nodes[0];
  }
}
