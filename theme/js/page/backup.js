// Guards progress against a browser that deletes it: asks for lasting storage, or offers a backup.

import { button, make, on, one } from "../dom.js";
import { allRecords } from "../progress/store.js";
import { exportFile } from "../progress/transfer.js";
import { say, settings } from "../settings.js";

const KEY = `tinkerbook-backup/${encodeURIComponent(settings.book)}`;
const DAY = 86_400_000;
/** Days without an offer. The first is well inside the seven that Safari allows. */
const QUIET = { saved: 3, declined: 30 };
/** Firefox alone asks the reader, and its question should not come out of the blue. */
const wouldPrompt = navigator.userAgent.includes("Firefox/");

/** Call it once the reader has earned something. */
export async function protectProgress() {
  on(document, "click", "[data-do=export]", () => keepQuiet(QUIET.saved));
  const isKept = await isPersistent(wouldPrompt ? "persisted" : "persist");
  const hasOwnExport = document.querySelector("[data-do=export]");
  if (!isKept && !hasOwnExport && isOfferDue()) offer();
}

/** @param {"persist" | "persisted"} method the first asks for it, and the second only looks */
async function isPersistent(method) {
  try {
    return await navigator.storage[method]();
  } catch {
    return false; // Storage is blocked, or the page is not on HTTPS.
  }
}

/** A number that grows as the reader earns or reviews. */
function workDone() {
  const amounts = allRecords().map(({ record }) => record.credit + (record.reviews?.length ?? 0));
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

function isOfferDue() {
  try {
    const { until, work } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return !(Date.now() < until) && work !== workDone();
  } catch {
    return true;
  }
}

/** @param {number} days */
function keepQuiet(days) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ until: Date.now() + days * DAY, work: workDone() }));
  } catch {
    // With storage blocked or full, a backup is worth offering again.
  }
}

function offer() {
  const words = make("p", { tabIndex: -1 }, say("backup_why"));
  const buttons = make("p", { className: "buttons" }, button(say("backup_save"), save));
  if (wouldPrompt && navigator.storage) buttons.append(button(say("backup_persist"), persist));
  buttons.append(button(say("backup_later"), decline));
  const title = make("p", { className: "kicker" }, say("backup_title"));
  const box = make("aside", { className: "backup", ariaLabel: say("backup_title") });
  box.append(title, words, buttons);

  // It goes where it neither covers nor moves anything in view.
  const foot = one("body > footer");
  if (foot.getBoundingClientRect().top > innerHeight) foot.before(box);
  else foot.after(box);

  /** @param {string} outcome */
  function finish(outcome) {
    words.textContent = outcome;
    words.focus({ preventScroll: true });
    buttons.remove();
  }
  function save() {
    const file = exportFile();
    make("a", { href: URL.createObjectURL(file), download: file.name }).click();
    keepQuiet(QUIET.saved);
    finish(say("backup_saved", { name: file.name }));
  }
  async function persist() {
    if (await isPersistent("persist")) finish(say("backup_persisted"));
  }
  function decline() {
    keepQuiet(QUIET.declined);
    box.remove();
  }
}
