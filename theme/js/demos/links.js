// Links to a demo's exact state. A state is data: Python checks each field as it restores it.

import { notice } from "../page/notices.js";
import { say } from "../settings.js";

const VERSION = "1";
const LONGEST = 20_000;

/** @typedef {import("./demo.js").Demo} Demo */

/**
 * @param {Demo} demo
 * @param {unknown} fields
 */
export function linkTo(demo, fields) {
  const url = new URL(demo.page);
  const state = JSON.stringify(fields);
  url.hash = String(new URLSearchParams({ demo: demo.figure.id, v: VERSION, state }));
  return url.href;
}

/**
 * @param {Demo} demo
 * @param {AbortSignal} signal
 */
export function followLinks(demo, signal) {
  const { figure, log } = demo;
  if (!figure.isConnected) return;

  function linkHere() {
    const link = new URLSearchParams(location.hash.slice(1));
    return link.get("demo") === figure.id ? link : undefined;
  }

  /** @param {string} state Copying a link leaves it in the address bar. */
  function isOwn(state) {
    const { saved, moves } = log.draft;
    return !moves.length && state === JSON.stringify(/** @type {any} */ (saved)?.fields);
  }

  function follow() {
    const link = linkHere();
    if (!link) return;
    figure.scrollIntoView({ behavior: "instant" });
    const state = link.get("state") ?? "";
    if (link.get("v") !== VERSION || location.hash.length > LONGEST) notice(say("link_unusable"));
    else if (!isOwn(state)) log.visit(state);
    demo.refresh();
  }

  // Once the reader has moved on from a link, a reload must not bring it back over their work.
  figure.addEventListener("tinkerbook:move", () => {
    if (linkHere()) history.replaceState(history.state, "", location.pathname + location.search);
  });
  addEventListener("hashchange", follow, { signal });
  follow();
}
