// A demo can give away the guess before it. It is veiled only while that guess is open and in view.

import { button } from "../dom.js";
import { onProgress } from "../progress/store.js";
import { say } from "../settings.js";

/**
 * @param {HTMLFormElement} guess
 * @param {import("../scope.js").Scope} scope
 */
export function veilSpoilers(guess, scope) {
  const landmarks = scope.all("h2, form[data-item=predict], [data-widget]");
  const demo = landmarks[landmarks.indexOf(guess) + 1];
  if (!demo?.matches("[data-widget]")) return;

  let isInView = false;
  let isWaived = false;
  const sign = button(say("veil"), waive);
  Object.assign(sign, { className: "veil", tabIndex: -1, hidden: true });
  demo.append(sign);

  function update() {
    sign.hidden =
      isWaived || !isInView || guess.dataset.state !== "open" || guess.hasAttribute("data-held");
    demo.toggleAttribute("data-veiled", !sign.hidden);
  }
  function waive() {
    isWaived = true;
    update();
  }

  for (const type of ["pointerdown", "focusin", "input"]) demo.addEventListener(type, waive);
  const watcher = new IntersectionObserver(
    (entries) => {
      isInView = entries.at(-1)?.isIntersecting ?? false;
      update();
    },
    { rootMargin: "-120px 0px 0px" },
  );
  watcher.observe(guess);
  scope.signal.addEventListener("abort", () => watcher.disconnect());
  onProgress(update, scope.signal);
}
