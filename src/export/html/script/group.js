// A table and its charts share one search and one pick.
/* global add, keepInHistory, remember */
/* exported Group */

class Group {
  constructor(element) {
    this.element = element;
    this.search = element.dataset.search ?? "";
    this.picked = element.dataset.picked ?? null;
    this.followers = [];
    keepInHistory(
      () => [this.search, this.picked],
      ([search, picked]) => this.show({ search, picked }),
    );
  }

  show(change) {
    Object.assign(this, change);
    for (const follow of this.followers) follow();
  }

  pick(picked) {
    this.show({ picked });
    remember(this.element);
  }

  matches(text) {
    return text.toLowerCase().includes(this.search.toLowerCase());
  }

  addSearch(tools, ariaLabel) {
    const input = add(tools, "input", { type: "search", placeholder: "Find", ariaLabel });
    input.autocomplete = "off";
    input.addEventListener("input", () => {
      this.show({ search: input.value });
      remember(input);
    });
    this.followers.push(() => {
      if (input.value !== this.search) input.value = this.search;
    });
  }
}
