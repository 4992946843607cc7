// What all charts paint with.
/* global add, showTip */
/* exported themeColour, colourOf, inkOn, contextOf, fitText, addChart, keepDrawn */

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const themeColour = name => getComputedStyle(document.body).getPropertyValue(`--${name}`);

// Colours come in pairs, for light and for dark.
const colourOf = pair => pair[Number(darkScheme.matches)];

function inkOn(fill) {
  const [red, green, blue] = [1, 3, 5].map(at => parseInt(fill.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "#141414" : "#f4f4f4";
}

// Clears a canvas, and returns a context that draws in CSS pixels.
function contextOf(canvas, height) {
  const scale = Math.min(devicePixelRatio, 16000 / height);
  canvas.style.height = `${height}px`;
  canvas.width = canvas.clientWidth * scale;
  canvas.height = height * scale;
  const context = canvas.getContext("2d");
  context.scale(scale, scale);
  context.font = "12px Cantarell, system-ui, sans-serif";
  context.textBaseline = "middle";
  return context;
}

// As much of `text` as fits, with an ellipsis for the rest.
function fitText(context, text, width) {
  const whole = context.measureText(text).width;
  if (whole <= width) return text;
  const letters = [...text];
  for (let count = Math.floor((letters.length * width) / whole); count > 0; count--) {
    const short = `${letters.slice(0, count).join("")}…`;
    if (context.measureText(short).width <= width) return short;
  }
  return "";
}

// A canvas that takes the keyboard, over a line that says how, or what the keys are at.
function addChart(figure, parent, hint) {
  const ariaLabel = figure.querySelector("h3").textContent;
  const canvas = add(parent, "canvas", { role: "application", tabIndex: 0, ariaLabel });
  const readout = add(figure, "p", { className: "readout", role: "status" });
  add(figure, "p", { className: "hint", textContent: hint });
  canvas.addEventListener("mouseleave", () => showTip());
  const say = lines => {
    readout.textContent = (lines ?? []).filter(Boolean).join(" · ");
  };
  return { canvas, say };
}

function keepDrawn(draw) {
  addEventListener("resize", draw);
  darkScheme.addEventListener("change", draw);
  draw();
}
