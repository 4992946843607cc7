// Heap charts. Hover reads a band, a click isolates it, a drag zooms and a double click undoes that.
for (const figure of document.querySelectorAll(".chart")) {
  const HEIGHT = 400, LEFT = 70, TOP = 20, BOTTOM = HEIGHT - 22;
  const data = dataOf(figure);
  const plot = add(figure, "div", { className: "plot" });
  const canvas = add(plot, "canvas", { role: "img", ariaLabel: figure.querySelector("h3").textContent });
  const legend = add(plot, "div", { className: "legend" });
  const isolated = new Set();
  const formatX = x => data.untimed ? `${x}` : formatTime(x);
  let kind = data.kind, curves = [], top = 1, dragFrom = null;

  for (const band of data.bands) band.times ??= data.times;
  const ends = data.bands.flatMap(band => band.times.length ? [band.times[0], band.times.at(-1)] : []);
  const whole = [data.untimed ? 1 : Math.min(...ends), Math.max(...ends, Math.min(...ends) + 1)];
  let range = whole;

  const isStacked = () => ["stacked", "normalised", "stream"].includes(kind);
  const toX = time => LEFT + (time - range[0]) / (range[1] - range[0]) * (canvas.clientWidth - LEFT);
  const toTime = x => range[0] + (x - LEFT) / (canvas.clientWidth - LEFT) * (range[1] - range[0]);
  const toY = level => BOTTOM - level / top * (BOTTOM - TOP);

  // The first band goes on top, where it tilts no other.
  function layOut() {
    const bands = data.bands.filter(band => isolated.size === 0 || isolated.has(band));
    const totals = isStacked() ? data.times.map((_, i) => bands.reduce((sum, band) => sum + band.bytes[i], 0)) : [];
    const isShare = kind === "normalised" || kind === "shapes";
    const highest = Math.max(1, ...totals, ...bands.map(band => Math.max(...band.bytes)));

    top = isShare ? 1 : isolated.size === 0 && data.top || 1.04 * highest;
    let base = totals.map(total => kind === "stream" ? (top - total) / 2 : 0);
    curves = bands.reverse().map(band => {
      const peak = Math.max(1, ...band.bytes), lower = base;
      const upper = band.bytes.map((bytes, i) =>
        (lower[i] ?? 0) + bytes / (kind === "normalised" ? totals[i] || 1 : isShare ? peak : 1));
      if (isStacked()) base = upper;
      return { band, lower, upper, totals };
    });
  }

  function ticks(from, to, count, unit) {
    const least = (to - from) / count / unit, power = 10 ** Math.floor(Math.log10(least));
    const step = unit * power * [1, 2, 5, 10].find(digit => digit * power >= least), found = [];
    for (let i = Math.ceil(from / step); i * step <= to && found.length < 50; i++) found.push(i * step);
    return found;
  }

  function drawAxes(context) {
    const unit = top > 1 ? 1024 ** Math.floor(Math.log2(top) / 10) : 1;
    context.textAlign = "right";
    for (const level of kind === "stream" ? [] : ticks(0, top, 8, unit)) {
      context.fillStyle = themeColour("line");
      context.fillRect(LEFT, Math.round(toY(level)), canvas.clientWidth, 1);
      context.fillStyle = themeColour("dim");
      context.fillText(top > 1 ? formatBytes(level) : `${Math.round(100 * level)}%`, LEFT - 8, toY(level));
    }
    context.textAlign = "center";
    context.fillStyle = themeColour("dim");
    for (const time of ticks(...range, canvas.clientWidth / 130, 1))
      if (!data.untimed || Number.isInteger(time))
        context.fillText(data.untimed ? time : `${Number((time / 1e9).toPrecision(9))} s`, Math.min(toX(time), canvas.clientWidth - 20), BOTTOM + 13);
  }

  function draw() {
    const context = contextOf(canvas, HEIGHT);
    layOut();
    if (ends.length === 0) return;
    drawAxes(context);
    context.beginPath();
    context.rect(LEFT, 0, canvas.clientWidth, BOTTOM + 1);
    context.clip();
    context.lineWidth = isStacked() ? 0.5 : 2;
    for (const { band, lower, upper } of curves) {
      // A lone census has no width of its own.
      const xs = band.times.length === 1 ? [[LEFT, 0], [LEFT + 48, 0]] : band.times.map((time, i) => [toX(time), i]);
      context.beginPath();
      for (const [x, i] of xs) context.lineTo(x, toY(upper[i]));
      context.fillStyle = context.strokeStyle = band.colour;
      context.stroke();
      if (!isStacked()) continue;
      for (const [x, i] of xs.reverse()) context.lineTo(x, toY(lower[i]));
      context.fill();
    }
    context.textAlign = "left";
    context.fillStyle = themeColour("dim");
    data.markers.forEach(([time, text], i) => {
      const x = Math.round(toX(time)), next = data.markers[i + 1];
      const room = (next ? toX(next[0]) : canvas.clientWidth) - x;
      context.fillRect(x, 2, 1, room > 12 ? BOTTOM - 2 : TOP - 6);
      if (context.measureText(text).width + 8 < room) context.fillText(text, x + 4, 9);
    });
  }

  function hit(event) {
    const time = toTime(event.offsetX);
    let best = null;
    for (const curve of curves) {
      const times = curve.band.times;
      const i = times.reduce((near, other, j) => Math.abs(other - time) < Math.abs(times[near] - time) ? j : near, 0);
      const above = toY(curve.upper[i]) - event.offsetY;
      const distance = isStacked() ? Math.max(above, event.offsetY - toY(curve.lower[i]), 0) : Math.abs(above);
      if (times.length && (!best || distance < best.distance)) best = { ...curve, i, distance };
    }
    return event.offsetX >= LEFT && best && (best.distance === 0 || !isStacked()) ? best : null;
  }

  function isolate(band) {
    if (!isolated.delete(band)) isolated.add(band);
    band.button.ariaPressed = isolated.has(band);
    draw();
  }

  for (const band of data.bands) {
    band.button = add(legend, "button", { title: band.name, ariaPressed: false, onclick: () => isolate(band) });
    add(band.button, "i").style.background = band.colour;
    add(band.button, "span", { textContent: band.name });
  }
  if (kind !== "memory") {
    const choice = add(figure.querySelector(".tools"), "select", { ariaLabel: "Kind of chart" });
    const titles = { stacked: "Stacked areas", normalised: "Normalised", stream: "Streamgraph", lines: "Lines", shapes: "Lines, each to its own peak" };
    for (const [value, textContent] of Object.entries(titles)) add(choice, "option", { value, textContent });
    Object.assign(choice, { value: kind, onchange: () => { kind = choice.value; draw(); } });
  }
  canvas.onmousemove = event => {
    const found = hit(event);
    const marker = data.markers.find(([time]) => Math.abs(toX(time) - event.offsetX) < 3);
    showTip(event, (found || marker) && [
      found?.band.name,
      found && `${formatBytes(found.band.bytes[found.i])} at ${formatX(found.band.times[found.i])}`,
      found && isStacked() && `${isolated.size > 0 ? "The bands on show" : "All bands"}: ${formatBytes(found.totals[found.i])}`,
      marker && `Marker: ${marker[1]}`]);
  };
  canvas.onmousedown = event => { dragFrom = event.offsetX; };
  canvas.onmouseup = event => {
    if (dragFrom !== null && Math.abs(event.offsetX - dragFrom) > 4) {
      range = [dragFrom, event.offsetX].map(toTime).sort((a, b) => a - b);
      draw();
    } else if (event.detail === 1 && hit(event)) isolate(hit(event).band);
    dragFrom = null;
  };
  canvas.ondblclick = () => {
    range = whole;
    for (const band of [...isolated]) isolate(band);
    draw();
  };
  keepDrawn(canvas, draw);
}
