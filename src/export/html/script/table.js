// Tables that can be searched, sorted and picked from.
/* global add, clamp, formatCount, handleKeys, keepInHistory, remember */
/* exported setUpTable */

function makeSortable(listing) {
  const body = listing.querySelector("tbody");
  const titles = [...listing.querySelectorAll("th")];
  const original = [...body.rows];
  const getOrder = () => titles.map(title => title.ariaSort);

  function setOrder(order) {
    if (String(order) === String(getOrder())) return;
    const column = order.findIndex(Boolean);
    const sign = order[column] === "descending" ? -1 : 1;
    const size = cell => Math.abs(cell.dataset.v);
    const compare =
      column >= 0 && "v" in titles[column].dataset
        ? (a, b) => size(a) - size(b)
        : (a, b) => a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    const rows = [...original];
    if (column >= 0) rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    titles.forEach((title, i) => (title.ariaSort = order[i]));
    body.append(...rows);
  }

  for (const title of titles) {
    const button = add(title, "button", { textContent: title.textContent });
    title.firstChild.remove();
    button.addEventListener("click", () => {
      const descends = title.ariaSort ? title.ariaSort === "ascending" : "v" in title.dataset;
      const direction = descends ? "descending" : "ascending";
      setOrder(titles.map(other => (other === title ? direction : null)));
      remember();
    });
  }
  keepInHistory(getOrder, setOrder);
}

function scrollToRow(scroller, row) {
  const [box, place] = [scroller, row].map(element => element.getBoundingClientRect());
  const top = box.top + scroller.querySelector("thead").offsetHeight;
  scroller.scrollTop += Math.min(place.top - top, 0) + Math.max(place.bottom - box.bottom, 0);
}

function setUpTable(listing, group) {
  const tools = listing.querySelector(".tools");
  const scroller = listing.querySelector(".rows");
  const body = listing.querySelector("tbody");
  const count = add(tools, "span", { className: "dim count", role: "status" });
  const source = add(listing, "div");
  const hasChart = group.element.querySelector(".flame, .chart") !== null;
  const getShown = () => [...body.rows].filter(row => !row.hidden);

  function follow() {
    // A chart has only names to go by.
    for (const row of body.rows) {
      row.hidden = !group.matches(hasChart ? row.dataset.key : row.textContent);
      row.ariaSelected = row.dataset.key === group.picked ? "true" : null;
    }
    const all = formatCount(body.rows.length);
    count.textContent = group.search ? `${formatCount(getShown().length)} of ${all} match` : "";
    const picked = getShown().find(row => row.ariaSelected);
    const lines = picked && document.getElementById(picked.dataset.source);
    source.replaceChildren(...(lines ? lines.cloneNode(true).children : []));
    if (picked) scrollToRow(scroller, picked);
  }

  function move(step) {
    const shown = getShown();
    const place = shown.findIndex(row => row.ariaSelected) + step;
    group.pick(shown[clamp(place, 0, shown.length - 1)]?.dataset.key ?? null);
  }

  group.addSearch(tools, "Find in the table");
  group.followers.push(follow);
  makeSortable(listing);
  Object.assign(scroller, { tabIndex: 0, role: "group" });
  scroller.ariaLabel = tools.querySelector("h3").textContent;
  handleKeys(scroller, {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    Escape: () => group.pick(null),
  });
  body.addEventListener("click", event => {
    const row = event.target.closest("tr");
    if (row) group.pick(row.dataset.key);
  });
  body.addEventListener("mouseover", ({ target }) => {
    if (target.scrollWidth > target.clientWidth) target.title = target.textContent;
  });
}
