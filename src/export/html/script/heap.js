// Heap charts: their legend, and what the pointer and the keys do.
/* global CHART_KINDS, HEAP_LEFT, TimeAxis, add, addChart, clamp, colourOf, dataOf, formatBytes,
   handleKeys, heapLevelToY, keepDrawn, keepInHistory, layOutBands, paintHeap, remember,
   showTip */
/* exported HeapChart */

const nearestIndex = (times, time) =>
  times.reduce(
    (best, each, i) => (Math.abs(each - time) < Math.abs(times[best] - time) ? i : best),
    0,
  );

class HeapChart {
  constructor(figure, group) {
    const data = dataOf(figure);
    const plot = add(figure, "div", { className: "plot" });
    const hint =
      "Drag to zoom, and click a band to isolate it. Arrow keys move, Enter isolates, " +
      "+ and − zoom, and Esc resets.";
    for (const band of data.bands) band.times ??= data.times;
    Object.assign(
      this,
      { data, group, kind: data.kind, isolated: [] },
      addChart(figure, plot, hint),
    );
    this.axis = new TimeAxis(figure, this, {
      whole: data.range,
      left: HEAP_LEFT,
      isUntimed: data.untimed,
    });
    this.addControls(figure, add(plot, "div", { className: "legend" }));
    this.listen();
    group.followers.push(() => this.draw());
    keepInHistory(
      () => [this.kind, this.isolated],
      ([kind, isolated]) => Object.assign(this, { kind, isolated }).draw(),
    );
    keepDrawn(() => this.draw());
  }

  addControls(figure, legend) {
    for (const band of this.data.bands) {
      band.button = add(legend, "button", { title: band.key });
      band.button.addEventListener("click", () => this.isolate(band));
      add(band.button, "i");
      add(band.button, "span", { textContent: band.name });
    }
    if (this.kind === "memory") return;
    this.choice = add(figure.querySelector(".tools"), "select", { ariaLabel: "Kind of chart" });
    this.choice.autocomplete = "off";
    for (const [value, textContent] of Object.entries(CHART_KINDS)) {
      add(this.choice, "option", { value, textContent });
    }
    this.choice.addEventListener("change", () => {
      this.kind = this.choice.value;
      this.draw();
      remember();
    });
  }

  listen() {
    this.canvas.addEventListener("mousemove", event => {
      const lines = this.describe(this.hit(event));
      const marker = this.data.markers.find(
        ([time]) => Math.abs(this.axis.toX(time) - event.offsetX) < 3,
      );
      showTip(event, lines || marker ? [...(lines ?? []), marker && `Marker: ${marker[1]}`] : null);
    });
    handleKeys(this.canvas, {
      ArrowLeft: () => this.move(0, -1),
      ArrowRight: () => this.move(0, 1),
      ArrowUp: () => this.move(-1, 0),
      ArrowDown: () => this.move(1, 0),
      Enter: () => this.isolate(this.cursor?.band),
    });
  }

  get shownBands() {
    const { isolated } = this;
    return this.data.bands.filter((_, i) => isolated.length === 0 || isolated.includes(i));
  }

  standsOut(band) {
    const { picked } = this.group;
    const isOutshone = band.key !== picked && this.shownBands.some(other => other.key === picked);
    return this.group.matches(band.key) && !isOutshone;
  }

  getFocusTime() {
    return this.cursor?.band.times[this.cursor.index];
  }

  move(bandStep, timeStep) {
    const bands = this.shownBands.filter(band => band.times.length > 0);
    const band = bands[clamp(bands.indexOf(this.cursor?.band) + bandStep, 0, bands.length - 1)];
    if (!band) return;
    const index = nearestIndex(band.times, this.getFocusTime() ?? this.axis.range[0]);
    this.cursor = {
      band,
      index: clamp(index + (this.cursor ? timeStep : 0), 0, band.times.length - 1),
    };
    this.axis.reveal(this.getFocusTime());
    this.group.pick(band.key);
    this.say(this.describe(this.cursor));
  }

  hit({ offsetX: x, offsetY: y }) {
    const { layout } = this;
    const places = layout.curves
      .filter(({ band }) => band.times.length > 0)
      .map(({ band, lower, upper }) => {
        const index = nearestIndex(band.times, this.axis.toTime(x));
        const above = heapLevelToY(layout, upper[index]) - y;
        const below = layout.isStacked ? y - heapLevelToY(layout, lower[index]) : -above;
        return { band, index, distance: Math.max(above, below, 0) };
      });
    const [best] = places.sort((a, b) => a.distance - b.distance);
    return x >= HEAP_LEFT && (best?.distance === 0 || !layout.isStacked) ? best : null;
  }

  click(event) {
    this.isolate(this.hit(event)?.band);
  }

  describe(place) {
    if (!place) return null;
    const { band, index } = place;
    const total = this.layout.isStacked && formatBytes(this.layout.totals[index]);
    return [
      band.name,
      `${formatBytes(band.bytes[index])} at ${this.axis.format(band.times[index])}`,
      total && `${this.isolated.length > 0 ? "The bands on show" : "All bands"}: ${total}`,
    ];
  }

  isolate(band) {
    if (!band) return;
    const index = this.data.bands.indexOf(band);
    const others = this.isolated.filter(other => other !== index);
    this.isolated = others.length < this.isolated.length ? others : [...others, index];
    this.draw();
    remember();
  }

  draw() {
    const fixedTop = this.isolated.length === 0 ? this.data.top : 0;
    this.layout = layOutBands(this.shownBands, this.kind, fixedTop);
    this.data.bands.forEach((band, i) => {
      band.button.ariaPressed = this.isolated.includes(i);
      band.button.firstChild.style.background = colourOf(band.colours);
    });
    if (this.choice) this.choice.value = this.kind;
    paintHeap(this);
  }
}
