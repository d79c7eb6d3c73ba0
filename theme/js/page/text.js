// What moves in a lesson's text: steps, copy buttons, and things too wide for the screen.

import { all, on } from "../dom.js";
import { addCopyButton } from "./code.js";

/** @param {import("../scope.js").Scope} scope */
export function mountText(scope) {
  for (const box of scope.all(".steps")) {
    on(box, "click", "[data-do=next_step]", (button) => reveal(box, button, 1));
    on(box, "click", "[data-do=all_steps]", (button) => reveal(box, button, Infinity));
  }
  scope.all(".code").forEach(addCopyButton);
  makeScrollersFocusable(scope);
}

/**
 * Shows the next steps of a derivation.
 * @param {HTMLElement} box
 * @param {HTMLElement} button
 * @param {number} count
 */
function reveal(box, button, count) {
  if (button.closest(".steps") !== box) return;
  const hidden = all(":scope > :is(ol, ul) > li + li:not([data-shown])", box);
  for (const step of hidden.slice(0, count)) step.dataset.shown = "";
  if (hidden.length > count) return;
  if (hidden.length) Object.assign(hidden[0], { tabIndex: -1 }).focus();
  button.parentElement?.remove();
}

/** @param {import("../scope.js").Scope} scope A wide formula has to scroll by keyboard too. */
function makeScrollersFocusable(scope) {
  const scrollers = scope.all(".formula, .long-formula, .tree");
  if (!scrollers.length) return;
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    }
  });
  document.fonts.ready.then(() => {
    if (!scope.signal.aborted) for (const scroller of scrollers) observer.observe(scroller);
  });
  scope.signal.addEventListener("abort", () => observer.disconnect());
}
