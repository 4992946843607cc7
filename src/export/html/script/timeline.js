// What each capability did over time, as a chart and as a table of the range on show.
/* global TimeAxis, add, addChart, clamp, colourOf, contextOf, dataOf, fitText, formatShare,
   formatTime, handleKeys, inkOn, keepDrawn, showTip, themeColour */
/* exported Timeline */

const [TRACK_LEFT, TRACK_HEIGHT] = [96, 26];
const STATES = ["Running", "GC working", "GC waiting"];

// A piece is one stretch, or several that are too short to keep apart.
function readPieces(numbers, first) {
  const pieces = [];
  for (let i = 0, start = first; i < numbers.length; start += numbers[i], i += 5) {
    const times = numbers.slice(i + 1, i + 4);
    pieces.push({ start, end: start + numbers[i], times, thread: numbers[i + 4] });
  }
  return pieces;
}

const findPiece = (pieces, time) =>
  Math.max(
    pieces.findLastIndex(piece => piece.start <= time),
    0,
  );

// For each of `count` equal slices of the range, the time in each state.
function measurePieces(pieces, [from, to], count) {
  const width = (to - from) / count;
  const slices = Array.from({ length: count }, () => STATES.map(() => 0));
  for (const { start, end, times } of pieces) {
    const first = Math.max(Math.floor((start - from) / width), 0);
    for (let i = first; i < count && from + i * width < end; i++) {
      const overlap = Math.min(end, from + (i + 1) * width) - Math.max(start, from + i * width);
      times.forEach((time, state) => (slices[i][state] += (time * overlap) / (end - start)));
    }
  }
  return slices;
}

class Timeline {
  constructor(figure) {
    const hint =
      "Drag to zoom, or pick a pause or a span below. Arrow keys move, Enter, + and − zoom, " +
      "and Esc resets.";
    this.figure = figure;
    this.data = dataOf(figure);
    this.tracks = this.data.capabilities.map(numbers => readPieces(numbers, this.data.range[0]));
    Object.assign(this, addChart(figure, figure, hint));
    this.axis = new TimeAxis(figure, this, { whole: this.data.range, left: TRACK_LEFT });
    this.addTable();
    this.canvas.addEventListener("mousemove", event =>
      showTip(event, this.describe(this.hit(event))),
    );
    handleKeys(this.canvas, {
      ArrowLeft: () => this.move(0, -1),
      ArrowRight: () => this.move(0, 1),
      ArrowUp: () => this.move(-1, 0),
      ArrowDown: () => this.move(1, 0),
      Enter: () => this.piece && this.axis.zoomTo(this.around([this.piece.start, this.piece.end])),
    });
    keepDrawn(() => this.draw());
  }

  addTable() {
    const table = add(this.figure, "table", { className: "by-capability" });
    const titles = add(add(table, "thead"), "tr");
    add(titles, "th", { textContent: "In the range on show" });
    this.swatches = [...STATES, "Idle"].map(title => {
      const cell = add(titles, "th");
      const swatch = add(cell, "i");
      cell.append(title);
      return swatch;
    });
    this.body = add(table, "tbody");
  }

  // Rows that have a time lead here.
  follow(group) {
    let picked = null;
    group.followers.push(() => {
      if (picked === group.picked) return;
      picked = group.picked;
      const rows = [...group.element.querySelectorAll("[data-range]")];
      this.marked = rows
        .find(row => row.dataset.key === picked)
        ?.dataset.range.split(" ")
        .map(Number);
      this.axis.show(this.marked ? this.around(this.marked) : this.axis.range);
    });
    group.element.querySelector("tbody").addEventListener("click", () => {
      if (this.marked) this.figure.scrollIntoView({ block: "nearest" });
    });
  }

  around([start, end]) {
    return [start - (end - start) / 2, end + (end - start) / 2];
  }

  get piece() {
    return this.cursor && this.tracks[this.cursor.track][this.cursor.index];
  }

  getFocusTime() {
    return this.piece && clamp((this.piece.start + this.piece.end) / 2, ...this.axis.range);
  }

  hit({ offsetX: x, offsetY: y }) {
    const track = Math.floor(y / TRACK_HEIGHT);
    if (x < TRACK_LEFT || !this.tracks[track]) return null;
    return { track, index: findPiece(this.tracks[track], this.axis.toTime(x)) };
  }

  click(event) {
    this.cursor = this.hit(event);
    this.say(this.describe(this.cursor));
    this.draw();
  }

  move(trackStep, step) {
    const track = clamp((this.cursor?.track ?? -trackStep) + trackStep, 0, this.tracks.length - 1);
    const pieces = this.tracks[track];
    const index = findPiece(pieces, this.getFocusTime() ?? this.axis.range[0]);
    this.cursor = { track, index: clamp(index + (this.cursor ? step : 0), 0, pieces.length - 1) };
    const { start, end } = this.piece;
    if (end <= this.axis.range[0] || start >= this.axis.range[1]) {
      this.axis.reveal((start + end) / 2);
    }
    this.say(this.describe(this.cursor));
    this.draw();
  }

  nameThread(id) {
    return `Thread ${id}${Object.hasOwn(this.data.labels, id) ? ` (${this.data.labels[id]})` : ""}`;
  }

  describe(place) {
    if (!place) return null;
    const { start, end, times, thread } = this.tracks[place.track][place.index];
    const rest = end - start - times.reduce((sum, time) => sum + time);
    const titles = [thread ? this.nameThread(thread) : STATES[0], ...STATES.slice(1)];
    titles.push(this.data.has_runs ? "Idle" : "Outside GC");
    return [
      `Capability ${place.track} at ${this.axis.format(start)}`,
      ...[...times, rest].map((time, state) => time > 0 && `${titles[state]}: ${formatTime(time)}`),
    ];
  }

  drawTrack(context, pieces, y) {
    const { axis } = this;
    const count = Math.max(Math.floor(axis.width), 1);
    const colours = this.data.colours.map(colourOf);
    const height = TRACK_HEIGHT - 4;
    context.fillStyle = themeColour("page");
    context.fillRect(TRACK_LEFT, y, axis.width, height);
    measurePieces(pieces, axis.range, count).forEach((times, x) => {
      let bottom = y + height;
      times.forEach((time, state) => {
        const part = (height * time * count) / axis.length;
        context.fillStyle = colours[state];
        context.fillRect(TRACK_LEFT + x, (bottom -= part), 1, part);
      });
    });
    context.fillStyle = inkOn(colours[0]);
    for (const { start, end, thread } of pieces) {
      const [left, right] = [start, end].map(time => axis.toX(clamp(time, ...axis.range)));
      if (!thread || right - left < 40) continue;
      const label = fitText(context, this.nameThread(thread), right - left - 8);
      context.fillText(label, left + 4, y + height / 2);
    }
  }

  drawOutline(context, range, y, height, colour) {
    const [left, right] = range.map(time => this.axis.toX(clamp(time, ...this.axis.range)));
    context.strokeStyle = themeColour(colour);
    context.lineWidth = 2;
    context.strokeRect(left, y + 1, right - left, height - 6);
  }

  fillTable() {
    const { length, range } = this.axis;
    this.data.colours.forEach((pair, i) => (this.swatches[i].style.background = colourOf(pair)));
    this.body.replaceChildren();
    this.tracks.forEach((pieces, track) => {
      const row = add(this.body, "tr");
      const [times] = measurePieces(pieces, range, 1);
      const idle = Math.max(length - times.reduce((sum, time) => sum + time), 0);
      add(row, "td", { textContent: `Capability ${track}` });
      [...times, idle].forEach((time, state) => {
        const isKnown = this.data.has_runs || state % STATES.length !== 0;
        const figure = `${formatTime(Math.round(time))} (${formatShare(time / length)})`;
        add(row, "td", { textContent: isKnown ? figure : "not recorded" });
      });
    });
  }

  draw() {
    const bottom = this.tracks.length * TRACK_HEIGHT;
    const context = contextOf(this.canvas, bottom + 22);
    this.tracks.forEach((pieces, track) => {
      context.fillStyle = themeColour("dim");
      context.fillText(`Capability ${track}`, 0, (track + 0.5) * TRACK_HEIGHT - 2);
      this.drawTrack(context, pieces, track * TRACK_HEIGHT);
    });
    if (this.marked) this.drawOutline(context, this.marked, 0, bottom, "accent");
    if (this.piece) {
      const y = this.cursor.track * TRACK_HEIGHT;
      this.drawOutline(context, [this.piece.start, this.piece.end], y, TRACK_HEIGHT, "text");
    }
    this.axis.draw(context, bottom);
    this.fillTable();
  }
}
