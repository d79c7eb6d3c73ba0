// Tabs. Those that follow one another make a set, and those with one `sync` change together.

import { all, make } from "../dom.js";

let count = 0;

/** @param {import("../scope.js").Scope} scope */
export function mountTabs(scope) {
  for (const first of scope.all(":not(.tab) + .tab, .tab:first-child")) {
    const panels = [first];
    for (
      let next = first.nextElementSibling;
      next?.matches(".tab");
      next = next.nextElementSibling
    ) {
      panels.push(/** @type {HTMLElement} */ (next));
    }
    /** @param {number} chosen */
    const select = (chosen) =>
      panels.forEach((panel, at) => {
        panel.dataset.shown = buttons[at].ariaSelected = String(at === chosen);
        buttons[at].tabIndex = at === chosen ? 0 : -1;
      });
    const buttons = panels.map((panel, at) => {
      const name = panel.firstElementChild?.cloneNode(true).childNodes ?? [];
      const tab = make("button", { type: "button", role: "tab", id: `tb-tab-${++count}` }, ...name);
      panel.role = "tabpanel";
      panel.setAttribute("aria-labelledby", tab.id);
      panel.addEventListener("tinkerbook:tab", () => select(at));
      tab.addEventListener("click", () => {
        const before = tab.getBoundingClientRect().top;
        const { sync } = panel.dataset;
        const alike = all(".tab").filter(
          (each) => each === panel || (sync && each.dataset.sync === sync),
        );
        for (const each of alike) each.dispatchEvent(new Event("tinkerbook:tab"));
        scrollBy({ top: tab.getBoundingClientRect().top - before, behavior: "instant" });
      });
      tab.addEventListener("keydown", ({ key }) => {
        const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
        const next = step && buttons.at((at + step) % buttons.length);
        if (next) next.focus();
        if (next) next.click();
      });
      return tab;
    });
    first.before(make("div", { role: "tablist" }, ...buttons));
    const isWanted = (/** @type {HTMLElement} */ panel) => panel.querySelector(":target");
    const wanted = panels.find(isWanted) ?? panels.find((panel) => "selected" in panel.dataset);
    select(panels.indexOf(wanted ?? first));
  }
}
