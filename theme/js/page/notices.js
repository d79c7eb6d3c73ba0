// Messages that belong to no one place in the page.

import { button, make, one } from "../dom.js";
import { say } from "../settings.js";

const SETTLE = 700;
const TOAST = 4000;
const OFFER = 10_000;

/**
 * A message that stays until it is dismissed.
 * @param {...(Node | string)} message
 */
export function notice(...message) {
  const box = make("p", { className: "notice" }, make("span", {}, ...message), " ");
  box.append(button(say("dismiss"), () => box.remove()));
  one(".notices").append(box);
}

/** @type {HTMLElement | undefined} */
let reload;

/** @param {string} reason For a script that did not load, which only a reload can fetch again. */
export function offerReload(reason) {
  if (reload?.isConnected) return;
  reload = button(say("reload"), () => location.reload());
  notice(`${reason} `, reload);
}

/** @param {string} message One that passes. */
export function toast(message) {
  const box = make("p", { className: "toast" }, message);
  one(".notices").querySelector(".toast")?.remove();
  one(".notices").append(box);
  setTimeout(() => box.remove(), TOAST);
}

/**
 * Brings a copy of an Undo button to the reader for a while, if the button is out of sight.
 * @param {HTMLElement} undo
 */
export function bringNear(undo) {
  one(".notices").querySelector(".offer")?.remove();
  const { top, bottom } = undo.getBoundingClientRect();
  if (undo.hidden || (top > 0 && bottom < innerHeight)) return;
  const copy = button(undo.textContent ?? "", () => {
    box.remove();
    if (undo.isConnected && !undo.hidden) undo.click();
  });
  const box = make("p", { className: "notice offer" }, copy);
  one(".notices").append(box);
  setTimeout(() => box.remove(), OFFER);
  addEventListener("input", () => box.remove(), { once: true }); // The reader has moved on.
}

let settling = 0;

/** @param {() => string} words What a screen reader is told, once changes have stopped. */
export function announce(words) {
  clearTimeout(settling);
  settling = setTimeout(() => {
    one("#tb-announcer").textContent = words();
  }, SETTLE);
}
