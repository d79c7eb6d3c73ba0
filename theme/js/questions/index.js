// Questions, guesses and quizzes.

import { Question } from "./question.js";
import { keepScore } from "./quiz.js";
import { veilSpoilers } from "./veil.js";

/** @param {import("../scope.js").Scope} scope */
export function mountQuestions(scope) {
  /** @type {HTMLFormElement[]} */
  const forms = scope.all("form[data-item]");
  const questions = forms.map((form) => new Question(form, scope));
  const scored = questions.filter(({ form }) => form.dataset.item === "question");
  for (const quiz of scope.all(".quiz")) {
    const own = scored.filter(({ form }) => quiz.contains(form));
    keepScore(quiz, own, scope);
  }
  for (const form of forms) if (form.dataset.item === "predict") veilSpoilers(form, scope);
}
