// What one run shows. The last run's output stays until there is new, so the page does not jump.

import { make } from "../dom.js";
import { announce } from "../page/notices.js";

/** Characters from the end that a screen reader is told without asking. */
const SPOKEN = 300;

export class Output {
  #screen;
  #isFresh = true;
  #frame = 0;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /**
   * Python has cleaned the HTML, and capped how much can come.
   * @param {import("../python/client.js").OutputKind} kind
   * @param {string} text
   */
  add(kind, text) {
    if (kind === "glue") return;
    if (this.#isFresh || kind === "clear") this.#screen.replaceChildren();
    this.#isFresh = false;
    if (kind === "html") this.#screen.insertAdjacentHTML("beforeend", text);
    if (kind === "text") this.#print(text);
  }

  /** Shows the whole of it, and says whether there is any. */
  end(traceback = "") {
    if (this.#isFresh) this.#screen.replaceChildren();
    if (traceback) this.#print(make("span", { className: "error" }, traceback));
    this.#screen.normalize();
    const words = [...this.#screen.children].map(
      (part) => part.querySelector("img")?.alt ?? part.textContent,
    );
    announce(() => words.join(" ").slice(-SPOKEN));
    return words.length > 0;
  }

  /** @param {Node | string} text */
  #print(text) {
    if (!this.#screen.lastElementChild?.matches("pre")) {
      this.#screen.append(make("pre", { tabIndex: 0 }, make("samp")));
    }
    const scroller = /** @type {HTMLElement} */ (this.#screen.lastElementChild);
    scroller.firstElementChild?.append(text);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => scroller.scrollTo(0, scroller.scrollHeight));
  }
}
