// Brings the page to life, and opens it on the view that it was exported from.
/* global Flame, Group, HeapChart, Timeline, setUpTable, startHistory */

const timelineFigure = document.querySelector(".timeline");
const timeline = timelineFigure && new Timeline(timelineFigure);

const groups = [...document.querySelectorAll(".group")].map(element => {
  const group = new Group(element);
  for (const figure of element.querySelectorAll(".flame")) new Flame(figure, group);
  for (const figure of element.querySelectorAll(".chart")) new HeapChart(figure, group);
  for (const listing of element.querySelectorAll(".listing")) setUpTable(listing, group);
  if (timeline && element.querySelector("[data-range]")) timeline.follow(group);
  group.show({});
  return group;
});

// Evidence is picked as its section comes into view.
for (const link of document.querySelectorAll("a[data-key]")) {
  link.addEventListener("click", () => {
    const section = document.querySelector(link.hash);
    const has = ({ element }) =>
      section.contains(element) &&
      [...element.querySelectorAll("tr")].some(row => row.dataset.key === link.dataset.key);
    groups.find(has)?.show({ picked: link.dataset.key, search: "" });
  });
}

// The verdict stays in sight.
new IntersectionObserver(
  ([verdict]) => document.body.classList.toggle("is-past-verdict", !verdict.isIntersecting),
  { rootMargin: "-50px 0px 0px" },
).observe(document.querySelector(".verdict"));

if (!location.hash && !history.state) document.querySelector(".is-first")?.scrollIntoView();
startHistory();
