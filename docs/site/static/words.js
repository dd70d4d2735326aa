// Finds the variants that have every word of a query, in any of their names.
"use strict";

// Where a word was found. A lower rank comes first.
const RANK = { opcode: 0, modifier: 1, operand: 2, part: 3, name: 4, option: 5, form: 6 };

const NO_WORD_HITS = { hits: [], corrections: [] };

const wordsOf = (text) => text.toLowerCase().split(/[\s.,;@()[\]{}"'`]+/).filter(Boolean);

// A word counts only at the start of a part of a name, or `red` would find `shared`.
function partFinder(word, isAnywhere) {
  const start = isAnywhere ? "" : /^\d/.test(word) ? "(?<!\\d)" : "(?<![a-z])";
  const pattern = new RegExp(start + word.replace(/[^\w:%]/g, "\\$&"), "i");
  return (text) => pattern.test(text);
}

// A cheap test that rules out most forms before their wrappers' names are computed.
function couldSpell(form, word) {
  const text = [...form.words, ...form.columns.anchorTemplate.values].join(" ").toLowerCase();
  return word.split("_").every((piece) => text.includes(piece));
}

const namesText = (intrinsic) => (intrinsic.text ??= allNames(intrinsic).join(" "));

// Gives a function from a variant of the form to the word's rank in it, which may be Infinity, or
// null if no variant has the word. Each distinct value of a column is searched once.
function wordRanker(form, word, isPartOf) {
  const rankIf = (isFound, rank) => (isFound ? rank : Infinity);
  const ofWords = form.words.map((each) =>
    each.toLowerCase() === word ? RANK.modifier : rankIf(isPartOf(each), RANK.part),
  );
  const isOperand = (text) =>
    isPartOf(text) && (wordsOf(text).includes(word) || text.match(/%[\w.]+/g)?.some(isPartOf));
  const valuesOf = (name) => form.columns[name].values;
  const columns = [
    ["operandText", RANK.operand, isOperand],
    ["intrinsics", RANK.name, (all) => all.some((each) => isPartOf(namesText(each)))],
    ["ir", RANK.name, (ir) => ir && isPartOf(ir)],
    ["options", RANK.option, (all) => all.some(({ modifier }) => isPartOf(modifier))],
  ]
    .map(([name, rank, has]) => [name, valuesOf(name).map((it) => rankIf(has(it), rank))])
    .filter(([, ranks]) => ranks.some(Number.isFinite));
  const ofForm = rankIf([form.name, form.family, form.section].some(isPartOf), RANK.form);
  // A wrapper's name is only worth searching for a word with an underscore, which spans modifiers.
  const mayBeWrapper = /^\w*[a-z\d]_\w*$/.test(word) && couldSpell(form, word);
  if (!columns.length && !mayBeWrapper && ![ofForm, ...ofWords].some(Number.isFinite)) return null;

  return (variant) => {
    const numbers = variant.wordNumbers;
    if (ofWords[numbers[0]] === RANK.modifier) return RANK.opcode;
    let rank = ofForm;
    for (const number of numbers) rank = Math.min(rank, ofWords[number]);
    for (const [name, ranks] of columns) rank = Math.min(rank, ranks[variant.pick(name)]);
    return rank > RANK.name && mayBeWrapper && isPartOf(variant.anchor) ? RANK.name : rank;
  };
}

// Each form's ranker, or null if no form has the word.
function wordRankers(forms, word, isAnywhere) {
  const isPartOf = partFinder(word, isAnywhere);
  const rankers = forms.map((form) => wordRanker(form, word, isPartOf));
  return rankers.some(Boolean) ? rankers : null;
}

// The word of a mnemonic that is nearest to a misspelt one, or undefined.
function correctedWord(forms, typed) {
  const whole = [...new Set(forms.flatMap(({ words }) => words))].map((it) => it.toLowerCase());
  const near = [...whole, ...whole.flatMap((word) => word.split(/::|_/))].filter(
    (word) => typed.length > 2 && isTypo(typed, word),
  );
  return near.sort((a, b) => editDistance(typed, a) - editDistance(typed, b))[0];
}

// Gives the hits, best first, and the words that stood in for misspelt ones.
function findWords(forms, typed) {
  const words = [...new Set(typed)];
  if (words.length > MOST_TYPED_WORDS) return NO_WORD_HITS;
  const all = words.map((it) => wordRankers(forms, it, false) ?? wordRankers(forms, it, true));
  // A misspelt word is looked for in the forms that have the other words.
  const hasAll = (_, at) => all.every((rankers) => !rankers || rankers[at]);
  const corrections = [];
  for (const [at, word] of words.entries()) {
    if (all[at]) continue;
    const corrected = correctedWord(forms.filter(hasAll), word);
    if (!corrected) return NO_WORD_HITS;
    all[at] = wordRankers(forms, corrected, false);
    corrections.push(corrected);
  }
  const hits = [];
  forms.forEach((form, at) => {
    for (const variant of hasAll(form, at) ? form.variants : []) {
      const rank = all.reduce((sum, rankers) => sum + rankers[at](variant), 0);
      if (rank < Infinity) hits.push({ variant, options: [], rank });
    }
  });
  const size = ({ variant }) => variant.wordNumbers.length;
  if (all.length) hits.sort((a, b) => a.rank - b.rank || size(a) - size(b));
  return { hits, corrections };
}
