// A finger that lands on a slider may be about to scroll. Nothing moves until that is known.

import { on } from "../dom.js";

/** Pixels that a finger travels before its direction counts. */
const SLOP = 8;

/**
 * @param {PointerEvent} start
 * @param {PointerEvent} now
 */
export function isSideways(start, now) {
  const across = Math.abs(now.clientX - start.clientX);
  return across > SLOP && across > Math.abs(now.clientY - start.clientY);
}

/** @param {HTMLElement} stage */
export function guardFromScrolling(stage) {
  /** @type {{slider: HTMLInputElement, start: PointerEvent, was: string, wanted?: string} | undefined} */
  let touch;
  let isScroll = false;

  /** The touch was meant for the slider after all. */
  function allow() {
    const { slider, wanted } = touch ?? {};
    touch = undefined;
    if (!slider || wanted === undefined) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  on(stage, "pointerdown", "[type=range]", (input, start) => {
    const slider = /** @type {HTMLInputElement} */ (input);
    touch = start.pointerType === "touch" ? { slider, start, was: slider.value } : undefined;
    isScroll = false;
  });
  stage.addEventListener(
    "input",
    (event) => {
      if (event.target !== touch?.slider) return;
      event.stopPropagation();
      touch.wanted = touch.slider.value;
      touch.slider.value = touch.was;
    },
    { capture: true },
  );
  stage.addEventListener("pointermove", (now) => {
    if (!touch || isScroll) return;
    if (isSideways(touch.start, now)) allow();
    else isScroll = Math.abs(now.clientY - touch.start.clientY) > SLOP;
  });
  stage.addEventListener("pointerup", () => isScroll || allow());
  stage.addEventListener("pointercancel", () => {
    isScroll = true;
  });
  // A browser may go on moving the thumb after it has cancelled the pointer, and once more at the end.
  for (const type of ["touchend", "touchcancel"]) {
    stage.addEventListener(type, () => {
      const ended = touch;
      setTimeout(() => {
        if (touch === ended) touch = undefined;
      });
    });
  }
}
