// The axis of a chart over time, and zooming along it.
/* global add, clamp, formatInstant, handleKeys, keepInHistory, remember, roundSteps,
   themeColour */
/* exported TimeAxis */

const LEAST_DRAG = 4;

class TimeAxis {
  // `chart` has a canvas, draw(), click() and getFocusTime(). Untimed, the axis counts censuses.
  constructor(figure, chart, { whole, left, isUntimed = false }) {
    Object.assign(this, { chart, whole, left, isUntimed, range: whole, drag: null });
    const tools = figure.querySelector(".tools");
    this.status = add(tools, "span", { className: "dim status", role: "status" });
    this.reset = add(tools, "button", { textContent: "Reset zoom" });
    this.reset.addEventListener("click", () => this.zoomTo(whole));
    this.listen(chart.canvas);
    keepInHistory(
      () => this.range,
      range => this.show(range),
    );
  }

  listen(canvas) {
    canvas.addEventListener("pointerdown", event => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.drag = [event.offsetX, event.offsetX];
    });
    canvas.addEventListener("pointermove", event => {
      if (!this.drag) return;
      this.drag[1] = event.offsetX;
      this.chart.draw();
    });
    canvas.addEventListener("pointercancel", () => (this.drag = null));
    canvas.addEventListener("pointerup", event => {
      const [wasPressed, dragged] = [this.drag !== null, this.getDragged()];
      this.drag = null;
      if (dragged) this.zoomTo(dragged);
      else if (wasPressed) this.chart.click(event);
    });
    canvas.addEventListener("dblclick", () => this.zoomTo(this.whole));
    handleKeys(canvas, {
      "+": () => this.scale(0.5),
      "=": () => this.scale(0.5),
      "-": () => this.scale(2),
      Escape: () => this.zoomTo(this.whole),
    });
  }

  get length() {
    return this.range[1] - this.range[0];
  }

  get width() {
    return this.chart.canvas.clientWidth - this.left;
  }

  toX(time) {
    return this.left + ((time - this.range[0]) / this.length) * this.width;
  }

  toTime(x) {
    return clamp(this.range[0] + ((x - this.left) / this.width) * this.length, ...this.range);
  }

  format(time, step = this.length / 1000) {
    return this.isUntimed ? `census ${Math.round(time)}` : formatInstant(time, step);
  }

  getDragged() {
    if (!this.drag || Math.abs(this.drag[1] - this.drag[0]) <= LEAST_DRAG) return null;
    const range = this.drag.map(x => this.toTime(x)).sort((a, b) => a - b);
    return range[0] < range[1] ? range : null;
  }

  // A range that would stick out slides back in.
  show([from, to]) {
    const length = Math.min(Math.max(to - from, 1), this.whole[1] - this.whole[0]);
    const start = clamp(from, this.whole[0], this.whole[1] - length);
    this.range = [start, start + length];
    this.chart.draw();
  }

  zoomTo(range) {
    this.show(range);
    remember();
  }

  scale(factor) {
    const middle = this.chart.getFocusTime() ?? this.range[0] + this.length / 2;
    this.show([middle - (factor * this.length) / 2, middle + (factor * this.length) / 2]);
    remember(this);
  }

  reveal(time) {
    if (time >= this.range[0] && time <= this.range[1]) return;
    this.show([time - this.length / 2, time + this.length / 2]);
    remember(this);
  }

  draw(context, bottom) {
    const { step, values } = roundSteps(...this.range, this.width / 130);
    context.textAlign = "center";
    context.fillStyle = themeColour("dim");
    for (const time of values.filter(each => !this.isUntimed || Number.isInteger(each))) {
      const label = this.isUntimed ? time : formatInstant(time, step);
      const margin = context.measureText(label).width / 2;
      context.fillText(
        label,
        Math.min(this.toX(time), this.left + this.width - margin),
        bottom + 13,
      );
    }
    context.textAlign = "left";

    const dragged = this.getDragged();
    if (dragged) {
      const [from, to] = dragged.map(time => this.toX(time));
      context.fillStyle = `${themeColour("accent")}44`;
      context.fillRect(from, 0, to - from, bottom);
    }
    const [from, to] = (dragged ?? this.range).map(time => this.format(time));
    this.status.textContent = `${dragged ? "Zoom to" : "Showing"} ${from} – ${to}`;
    this.reset.disabled = this.length === this.whole[1] - this.whole[0];
  }
}
