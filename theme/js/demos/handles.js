// A handle is a second thumb for a slider, in the picture. It moves the slider, which does the rest.

import { on, one } from "../dom.js";
import { isSideways } from "./touch.js";

/** Pixels of drag that a slider's whole range takes at least, however short its track is drawn. */
const SHORTEST = 100;

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -1e6,
  End: 1e6,
};

/** @param {HTMLElement} handle @returns the share of the canvas that its track spans, with its sign */
function reach(handle) {
  const [from, to] = (handle.dataset.span ?? "").split(" ").map(Number);
  return to - from;
}

/**
 * @param {HTMLElement} stage
 * @param {(slider: HTMLInputElement) => void} commit
 * @param {(slider: HTMLInputElement, stops: number) => void} step
 */
export function listenToHandles(stage, commit, step) {
  /** @type {(handle: HTMLElement) => HTMLInputElement} */
  const sliderOf = (handle) => one(`[type=range][data-name="${handle.dataset.drag}"]`, stage);
  /** @type {{start: PointerEvent, stop: number, pixels: number, isOn: boolean} | undefined} */
  let drag;

  on(stage, "pointerdown", "[data-drag]", (handle, start) => {
    handle.setPointerCapture(start.pointerId);
    const drawn = reach(handle) * (handle.parentElement?.getBoundingClientRect().width ?? 0);
    const pixels = Math.max(Math.abs(drawn), SHORTEST) * (drawn < 0 ? -1 : 1);
    drag = {
      start,
      stop: Number(sliderOf(handle).value),
      pixels,
      isOn: start.pointerType === "mouse",
    };
  });
  on(stage, "pointermove", "[data-drag]", (handle, now) => {
    if (!drag || !handle.hasPointerCapture(now.pointerId)) return;
    drag.isOn ||= isSideways(drag.start, now);
    if (!drag.isOn) return;
    const slider = sliderOf(handle);
    const before = slider.value;
    const share = (now.clientX - drag.start.clientX) / drag.pixels;
    slider.value = String(Math.round(drag.stop + share * Number(slider.max)));
    if (slider.value !== before) commit(slider);
  });
  on(stage, "keydown", "[data-drag]", (handle, event) => {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    // Left and right move the handle that way, even on a track that runs backwards.
    const sign = reach(handle) < 0 && /Left|Right/.test(event.key) ? -1 : 1;
    step(sliderOf(handle), sign * KEY_STEPS[event.key]);
  });
}
