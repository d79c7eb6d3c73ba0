// Copy buttons for code.

import { button, one } from "../dom.js";
import { say } from "../settings.js";
import { toast } from "./notices.js";

/** @param {HTMLElement} block */
export function addCopyButton(block) {
  if (!navigator.clipboard) return;
  const copy = async () => {
    await navigator.clipboard.writeText(one("code", block).textContent ?? "");
    toast(say("copied"));
  };
  block.append(button(say("copy"), copy));
}
