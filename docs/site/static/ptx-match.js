// Finds the variants that match a pasted instruction, or else those that are nearest to it.
// A hit has a `variant`, the `options` that were typed with it, and how its operands fit.
"use strict";

// The cost of each kind of difference between the typed modifiers and a variant's. `space` is added
// for each typed state space that the variant lacks.
const COST = { slip: 1, missing: 2, extra: 4, replaced: 5, space: 3, swapped: 10 };
const ROLES = ["space", "type", "repeated"];
const MOST_NEAREST = 6;
const MOST_TYPED_WORDS = 40;

// The number of letters to add, drop, change or swap.
function editDistance(a, b) {
  let [older, old] = [[], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] !== b[j - 1]));
      if (a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] && i > 1 && j > 1) {
        row[j] = Math.min(row[j], older[j - 2] + 1);
      }
    }
    [older, old] = [old, row];
  }
  return old[b.length];
}

function isTypo(typed, word) {
  const size = Math.max(typed.length, word.length);
  const most = size < 3 ? 0 : size < 9 ? 1 : 2;
  if (Math.abs(typed.length - word.length) > most) return false;
  return editDistance(typed.toLowerCase(), word.toLowerCase()) <= most;
}

// A typo, or a word with or without its qualifier, as `shared` is to `shared::cta`.
function isSlip(typed, word) {
  return isTypo(typed, word) || word.startsWith(`${typed}::`) || typed.startsWith(`${word}::`);
}

// Returns a function from a word to one of the ROLES, or null. Order matters among words with one
// role: the first state space or type is the destination's. It also matters for words that some
// variant has twice, such as `row`.
function roleFinder(forms) {
  const repeated = new Set();
  for (const { words, mnemonics } of forms) {
    for (const numbers of mnemonics) {
      numbers.forEach((number, at) => numbers.indexOf(number) < at && repeated.add(words[number]));
    }
  }
  return (word) => {
    if (PTXSPEC_ISA.spaces.includes(`.${word}`)) return "space";
    if (/^(b|s|u|f|bf|tf|e|ue)\d(\w*\d)?$/.test(word)) return "type";
    return repeated.has(word) ? "repeated" : null;
  };
}

// `left` has the indices of the typed words that a variant lacks. Removes those that spell one of
// its options, and returns these options.
function takeOptions(table, typed, left) {
  const taken = [];
  for (let at = 0; at < left.length; at++) {
    const rest = `.${left.slice(at).map((place) => typed[place]).join(".")}.`;
    const fitting = table.filter(({ modifier }) => rest.startsWith(`${modifier}.`));
    const option = fitting.sort((a, b) => b.modifier.length - a.modifier.length)[0];
    const isFree = (it) => it !== option && !option.excludes.includes(table.indexOf(it));
    if (!option || !taken.every(isFree)) continue;
    taken.push(option);
    left.splice(at--, option.modifier.split(".").length - 1);
  }
  return taken;
}

// Compares the typed words with those of a form's variants.
class MnemonicComparer {
  constructor(form, typed, roleOf) {
    this.typed = typed;
    this.roles = form.words.map(roleOf);
    this.typedRoles = typed.map(roleOf);
    // For each of the form's words, the indices of the typed words that equal or resemble it.
    const placesOf = (test) =>
      form.words.map((word) => [...typed.keys()].filter((place) => test(typed[place], word)));
    this.equal = placesOf((a, b) => a === b);
    this.slips = placesOf(isSlip);
    this.optionsOf = new Map();
  }

  // Pairs each unpaired word of a variant with a typed word from `left`, and records that word's
  // index in `places`. Returns the number of new pairs.
  pair(numbers, candidates, places, left) {
    let count = 0;
    numbers.forEach((number, at) => {
      const place = places[at] ?? candidates[number].find((each) => left.includes(each));
      if (place === undefined || places[at] === place) return;
      places[at] = place;
      left.splice(left.indexOf(place), 1);
      count++;
    });
    return count;
  }

  // Thousands of variants leave the same words over, so the result is cached.
  options(variant, left) {
    const table = variant.get("options");
    if (!table.length || !left.length) return { options: [], left, slips: 0 };
    const key = `${variant.pick("options")} ${left}`;
    if (!this.optionsOf.has(key)) {
      const options = takeOptions(table, this.typed, left);
      const isOption = (place) => table.some((it) => isTypo(`.${this.typed[place]}`, it.modifier));
      this.optionsOf.set(key, { options, left, slips: left.filter(isOption).length });
    }
    return this.optionsOf.get(key);
  }

  // Whether two words of a role are in the other order, or a source is where a destination was.
  isSwapped(numbers, places) {
    return ROLES.some((role) => {
      const own = places.filter((_, at) => this.roles[numbers[at]] === role);
      if (own.length < 2) return false;
      const paired = own.filter((place) => place !== undefined);
      if (paired.some((place, at) => place < paired[at - 1])) return true;
      const typed = [...this.typed.keys()].filter((place) => this.typedRoles[place] === role);
      const isMoved = (place, at) => typed.includes(place) && typed[at] !== place;
      return typed.length === own.length && own.some(isMoved);
    });
  }

  compare(variant) {
    const numbers = variant.wordNumbers;
    const [places, unpaired] = [numbers.map(() => undefined), [...this.typed.keys()]];
    const equal = this.pair(numbers, this.equal, places, unpaired);
    const { options, left: others, slips: optionSlips } = this.options(variant, unpaired);
    const left = [...others];
    const slips = equal < numbers.length ? this.pair(numbers, this.slips, places, left) : 0;
    if (places[0] !== 0) return null;
    const missing = numbers.length - equal - slips;
    const extra = Math.max(left.length - optionSlips, 0);
    const replaced = Math.min(missing, extra);
    const isSwapped = this.isSwapped(numbers, places);
    const cost =
      (slips + left.length - extra) * COST.slip +
      replaced * COST.replaced +
      (missing - replaced) * COST.missing +
      (extra - replaced) * COST.extra +
      left.filter((place) => this.typedRoles[place] === "space").length * COST.space +
      isSwapped * COST.swapped;
    const isReordered = places.some((place, at) => place < places[at - 1]);
    return { variant, options, cost, isReordered, isSwapped };
  }
}

function compareMnemonics(forms, typed, isOpcode) {
  const opcodes = new Set(forms.flatMap((form) => form.opcodes).filter(isOpcode));
  const candidates = forms.filter((form) => form.opcodes.some((opcode) => opcodes.has(opcode)));
  const roleOf = roleFinder(candidates);
  return candidates.flatMap((form) => {
    const comparer = new MnemonicComparer(form, typed, roleOf);
    const variants = form.variants.filter((it) => opcodes.has(form.words[it.wordNumbers[0]]));
    return variants.map((variant) => comparer.compare(variant)).filter(Boolean);
  });
}

function withFit(hit, operands) {
  const fit = operands ? operandFit(hit.variant, operands) : { fit: FIT.full, nearness: 0 };
  return { ...hit, ...fit };
}

// A variant that differs only by swapped spaces or types comes last, since it does something else.
function nearestHits(hits, operands) {
  const least = hits.reduce((cost, hit) => Math.min(cost, hit.cost), Infinity);
  const near = hits.filter(({ cost }) => cost <= least + COST.missing);
  // Operands that fit make up for a modifier that was left out.
  const rank = ({ cost, fit }) => cost - (fit === FIT.wrongShape ? 0 : COST.missing + 0.5);
  const best = (some, most) =>
    some
      .map((hit) => withFit(hit, operands))
      .sort((a, b) => rank(a) - rank(b) || b.fit - a.fit)
      .slice(0, most);
  const isMirror = (hit) => hit.isSwapped && hit.cost === COST.swapped;
  const others = near.filter((hit) => !isMirror(hit));
  return [...best(others, MOST_NEAREST), ...best(hits.filter(isMirror), 1)];
}

// The typed order of the modifiers wins, unless only another order fits the operands.
function exactHits(hits) {
  const inOrder = hits.filter(({ isReordered }) => !isReordered);
  const fitting = (some) => some.filter(({ fit }) => fit === FIT.full);
  const best = [fitting(inOrder), fitting(hits), inOrder, hits].find(({ length }) => length > 0);
  const [first] = best.sort(betterFit);
  return best.filter((hit) => first.fit === FIT.wrongShape || betterFit(hit, first) === 0);
}

// `mov.b32 d, %clock` is `mov.u32 d, %clock` under another type of the same width.
function withSpecialRegister(hit, others, operands) {
  const [result, source, ...more] = hit.variant.get("operands");
  if (operands?.length !== 3 || !source || more.length) return hit;
  const isReader = ({ variant }) =>
    variant.get("operandText").endsWith(`, ${operands[2].text};`) &&
    variant.get("operands").length === 1 &&
    variant.get("operands")[0].bits === result.bits;
  const reader = others.find(isReader);
  return reader ? { ...hit, variant: reader.variant } : hit;
}

// Gives the `exact` hits, which are the variants that `ptxspec explain` gives, or else the
// `nearest` ones that pass `isWanted`.
function matchInstruction(forms, { words, operands }, isWanted) {
  if (words.length > MOST_TYPED_WORDS) return { exact: [], nearest: [] };
  const hits = compareMnemonics(forms, words, (opcode) => opcode === words[0]);
  const same = hits.filter(({ cost }) => cost === 0);
  if (same.length) {
    const exact = exactHits(same.map((hit) => withFit(hit, operands)));
    return { exact: exact.map((hit) => withSpecialRegister(hit, hits, operands)), nearest: [] };
  }
  const isMisspelt = (opcode) => opcode !== words[0] && isTypo(words[0], opcode);
  const misspelt = compareMnemonics(forms, words, isMisspelt);
  return { exact: [], nearest: nearestHits([...hits, ...misspelt].filter(isWanted), operands) };
}
