// Elements. Text from a profile only ever goes into textContent.
/* exported add, dataOf, showTip, handleKeys, clamp */

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const dataOf = figure => JSON.parse(figure.querySelector("script").textContent);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

const tip = add(document.body, "div", { id: "tip", hidden: true });

function showTip(event, lines) {
  tip.hidden = !lines;
  if (!lines) return;
  tip.textContent = lines.filter(Boolean).join("\n");
  tip.style.left = `${clamp(event.clientX + 14, 0, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4)}px`;
}

// All other keys stay the browser's.
function handleKeys(element, actions) {
  element.addEventListener("keydown", event => {
    if (event.target !== element || event.ctrlKey || event.altKey || event.metaKey) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}
