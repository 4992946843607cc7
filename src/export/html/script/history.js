// Each step is an entry of the browser's history, so Back returns charts and controls together.
/* exported keepInHistory, remember, startHistory */

const keptParts = [];
let lastTopic = null;

function keepInHistory(save, restore) {
  keptParts.push({ save, restore });
}

const saveParts = () => keptParts.map(part => part.save());

// Steps with one `topic`, such as the letters of a search, make one entry.
function remember(topic = null) {
  const state = saveParts();
  if (JSON.stringify(state) === JSON.stringify(history.state)) return;
  if (topic !== null && topic === lastTopic) history.replaceState(state, "");
  else history.pushState(state, "");
  lastTopic = topic;
}

// A link within the page makes an entry that has no state yet.
function followHistory() {
  lastTopic = null;
  if (history.state?.length === keptParts.length) {
    keptParts.forEach((part, i) => part.restore(history.state[i]));
  } else {
    history.replaceState(saveParts(), "");
  }
}

function startHistory() {
  addEventListener("popstate", followHistory);
  followHistory();
}
