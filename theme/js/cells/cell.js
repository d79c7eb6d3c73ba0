// One cell or exercise: its draft, its runs and their output.

import { button, make, one } from "../dom.js";
import { takeSpare, withSpare } from "../progress/record.js";
import { onProgress, recordOf, save } from "../progress/store.js";
import { say } from "../settings.js";
import { mountEditor, styled } from "./editor.js";
import { Output } from "./output.js";
import * as runner from "./runner.js";

/** @typedef {import("../scope.js").Scope} Scope */

export class Cell {
  /** @type {Output | undefined} That of the run under way. */
  #running;
  /** The code whose output is on show. */
  #ran;

  /**
   * @param {HTMLElement} box
   * @param {Scope} scope
   */
  static async open(box, scope) {
    await styled;
    return new Cell(box, scope);
  }

  /**
   * @param {HTMLElement} box
   * @param {Scope} scope
   */
  constructor(box, { origin, signal }) {
    this.box = box;
    this.lesson = origin.lesson;
    this.id = box.dataset.cell ?? "";
    this.kind = box.dataset.checks ? "exercise" : "cell";
    this.screen = one(".output samp", box);
    this.verdict = one(".verdict", box);
    this.original = (one(".editor code", box).textContent ?? "").slice(0, -1);
    this.#ran = this.original;
    this.originalOutput = [...this.screen.childNodes];
    this.editor = mountEditor(one(".editor", box), this.original, {
      onEdit: (code) => this.#edited(code),
      onRun: () => this.run(),
    });
    onProgress(() => this.#showProgress(), signal);
    signal.addEventListener("abort", () => this.stop());
  }

  prepare() {
    runner.prepare();
  }

  async run() {
    const output = new Output(this.screen);
    const code = this.editor.value;
    this.#setRunning(output, "cell_starting");
    try {
      const outcome = await runner.run(code, this.box.dataset.checks ?? "", {
        onStart: () => this.#setRunning(output, "cell_running"),
        onOutput: (text) => output.add(text),
      });
      if (this.#running === output) this.#finished(outcome, output);
    } catch (error) {
      if (this.#running === output) this.#interrupted(/** @type {{}} */ (error), output);
    }
    if (this.#running !== output) return;
    this.#setRunning();
    this.#ran = code;
    this.#showCode();
  }

  stop() {
    if (this.#running) runner.stop();
  }

  /** Goes back to the author's code, or from there back to the reader's. */
  reset() {
    const code = this.editor.value;
    if (code === this.original) return this.takeEarlier();
    this.#keep(this.original, withSpare(this.#spare(), code));
  }

  /** Changes to code that was set aside, by a reset or an import. The present code is kept. */
  takeEarlier() {
    const code = this.editor.value;
    const [earlier, spare] = takeSpare(this.#spare(), code === this.original ? undefined : code);
    if (earlier !== undefined) this.#keep(earlier, spare);
  }

  /**
   * @param {runner.Outcome} outcome
   * @param {Output} output
   */
  #finished({ result, message, traceback }, output) {
    const printed = output.end(traceback);
    if (this.kind === "cell") {
      this.#say(message || (printed ? "" : say("cell_silent")));
    } else if (result === "ok") {
      this.#say(make("b", {}, say("checks_passed")));
      save(this.lesson, this.id, { kind: this.kind, xp: Number(this.box.dataset.xp), credit: 1 });
    } else {
      this.#say(make("b", {}, say("wrong")), " ", message || say("checks_unreached"));
    }
    this.box.dataset.result = result === "ok" ? "correct" : "wrong";
  }

  /**
   * @param {{reason?: string}} error One with no reason comes from code that broke the runner.
   * @param {Output} output
   */
  #interrupted({ reason = "crashed" }, output) {
    if (reason === "stopped" || reason === "crashed") output.end();
    if (reason === "stopped") return this.#say(say("cell_stopped"));
    if (reason === "stale") {
      const reload = button(say("reload"), () => location.reload());
      return this.#say(`${say("python_stale")} `, reload);
    }
    const retry = button(say("retry"), () => {
      one("[data-do=run]", this.box).focus();
      this.run();
    });
    this.#say(`${say(`cell_${reason}`)} `, retry);
  }

  /** @param {string} code */
  #edited(code) {
    if (code !== this.#stored()) this.#keep(code, this.#spare());
    this.#showCode();
  }

  /**
   * @param {string} code
   * @param {string[]} spare
   */
  #keep(code, spare) {
    const draft = code === this.original ? undefined : code;
    save(this.lesson, this.id, { kind: this.kind, draft, spare: spare.length ? spare : undefined });
  }

  #spare() {
    return recordOf(this.lesson, this.id)?.spare ?? [];
  }

  #stored() {
    return recordOf(this.lesson, this.id)?.draft ?? this.original;
  }

  /** Follows what is stored, which another tab may change. */
  #showProgress() {
    this.box.toggleAttribute("data-done", recordOf(this.lesson, this.id)?.credit === 1);
    if (this.#stored() !== this.editor.value) this.#load(this.#stored());
    this.#showCode();
  }

  /** @param {string} code It takes the place of other code, whose output goes too. */
  #load(code) {
    this.stop();
    this.#setRunning();
    this.#ran = code;
    this.editor.setOptions({ value: code });
    this.screen.replaceChildren(...(code === this.original ? this.originalOutput : []));
    this.#say();
  }

  /** A verdict stands only beside the code that it is for, and other code's output is marked. */
  #showCode() {
    const code = this.editor.value;
    this.box.toggleAttribute("data-behind", code !== this.#ran);
    if (code !== this.#ran && !this.#running) {
      this.#say(this.screen.textContent ? say("cell_behind") : "");
    } else if (this.verdict.textContent === say("cell_behind")) this.#say();
    const [isOriginal, hasSpare] = [code === this.original, this.#spare().length > 0];
    const [reset, earlier] = ["original", "earlier"].map((name) =>
      one(`[data-do=${name}]`, this.box),
    );
    reset.textContent = say(isOriginal ? "cell_undo" : "cell_reset");
    reset.hidden = isOriginal && !hasSpare;
    Object.assign(earlier, { textContent: say("earlier"), hidden: isOriginal || !hasSpare });
  }

  /**
   * @param {Output} [output] nothing, once the run is over
   * @param {string} [activity]
   */
  #setRunning(output, activity) {
    this.#running = output;
    this.box.toggleAttribute("data-running", Boolean(output));
    const stop = one("[data-do=stop]", this.box);
    if (output) stop.removeAttribute("aria-disabled");
    else stop.setAttribute("aria-disabled", "true");
    one(".activity", this.box).textContent = activity ? say(activity) : "";
  }

  /** @param {...(Node | string)} parts */
  #say(...parts) {
    delete this.box.dataset.result;
    if (parts.length === 1 && parts[0] === this.verdict.textContent) return;
    this.verdict.replaceChildren(parts.some(Boolean) ? make("p", {}, ...parts) : "");
  }
}
