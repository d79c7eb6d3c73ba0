// Guesses which of the book's words a misspelt one was meant to be.

/**
 * @param {string} term
 * @param {string[]} vocabulary the commonest first
 * @returns the term itself if the book has it, or has nothing like it
 */
export function respell(term, vocabulary) {
  if (!/^\p{Ll}{4,}$/u.test(term) || vocabulary.some((word) => word.startsWith(term))) return term;
  let [best, least] = [term, term.length < 8 ? 2 : 3];
  for (const word of vocabulary) {
    if (Math.abs(word.length - term.length) >= least) continue;
    const slips = slipsBetween(term, word);
    if (slips < least) [best, least] = [word, slips];
  }
  return best;
}

/**
 * How many letters must be added, dropped, changed or swapped with a neighbour.
 * @param {string} a
 * @param {string} b
 */
function slipsBetween(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [above, row] = [rows[i - 1], [i]];
    for (let j = 1; j <= b.length; j++) {
      const changed = above[j - 1] + Number(a[i - 1] !== b[j - 1]);
      const isSwap = i > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(changed, above[j] + 1, row[j - 1] + 1);
      if (isSwap) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
