// What a reader has typed or chosen in a question.

import { all } from "../dom.js";
import { say } from "../settings.js";

/** @type {(form: HTMLFormElement) => HTMLInputElement[]} */
export const boxesIn = (form) => all("[name=answer]", form);
/** @type {(form: HTMLFormElement) => HTMLInputElement[]} */
export const choicesIn = (form) => all("input[name=choice]", form);

/** @param {HTMLFormElement} form */
export function entriesIn(form) {
  const chosen = choicesIn(form).filter((choice) => choice.checked);
  return [...boxesIn(form), ...chosen].map((input) => input.value);
}

/**
 * @param {HTMLFormElement} form
 * @param {string[]} entries
 */
export function putEntries(form, entries) {
  for (const [index, box] of boxesIn(form).entries()) box.value = entries[index] ?? "";
  for (const choice of choicesIn(form)) choice.checked = entries.includes(choice.value);
}

/**
 * The build wrote down which options are correct, so a choice needs no Python.
 * @param {HTMLFormElement} form
 * @returns {import("../progress/record.js").Mark[]}
 */
export function markChoices(form) {
  const choices = choicesIn(form);
  if (!choices.some((choice) => choice.checked)) {
    return [{ result: "unread", read_as: "", message: say("choose_first") }];
  }
  const isRight = choices.every((choice) => choice.checked === "correct" in choice.dataset);
  return [{ result: isRight ? "correct" : "wrong", read_as: "", message: "" }];
}
