// Cells and exercises. The rest of their code loads only as the reader nears one.

import { button, make, on, one } from "../dom.js";
import { say } from "../settings.js";

/** @param {import("../scope.js").Scope} scope */
export function mountCells(scope) {
  for (const box of scope.all("[data-cell]:not([data-run])")) {
    /** @type {Promise<import("./cell.js").Cell | void> | undefined} */
    let opened;
    const open = () => {
      opened ??= import("./cell.js").then(({ Cell }) => Cell.open(box, scope)).catch(offerReload);
      return opened;
    };
    /** A browser does not fetch a failed module twice, so only a reload can mend this. */
    const offerReload = () => {
      const reload = button(say("reload"), () => location.reload());
      one(".verdict", box).replaceChildren(make("p", {}, `${say("editor_missing")} `, reload));
    };
    const isNear = (/** @type {IntersectionObserverEntry} */ entry) => entry.isIntersecting;
    const watcher = new IntersectionObserver((seen) => seen.some(isNear) && open(), {
      rootMargin: "100%",
    });
    watcher.observe(box);
    scope.signal.addEventListener("abort", () => watcher.disconnect());
    box.addEventListener("focusin", async () => (await open())?.prepare());
    on(box, "click", "[data-do=run]", async () => (await open())?.run());
    on(box, "click", "[data-do=restart]", async () => (await open())?.restart());
    on(box, "click", "[data-do=stop]", async () => (await open())?.stop());
    on(box, "click", "[data-do=original]", async () => (await open())?.reset());
    on(box, "click", "[data-do=earlier]", async () => (await open())?.takeEarlier());
  }
}
