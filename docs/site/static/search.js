// Works out what kind of text was typed, and answers it. As `ptxspec explain` does, it tries PTX
// first, and then the names that a variant has in LLVM and in C.
"use strict";

const NAME_PREFIX = /^(llvm\.nvvm\.|nvvm\.|int_nvvm_|__nvvm_|ptx_)/i;

const hitOf = (variant) => ({ variant, options: [], fit: FIT.full });

function variantsWhere(forms, columnName, test) {
  return forms.flatMap((form) => {
    const passes = form.columns[columnName].values.map(test);
    return passes.includes(true) ? form.variants.filter((it) => passes[it.pick(columnName)]) : [];
  });
}

// A synonym's intrinsic is found with the spelling that llc prints for it.
function findName(forms, name) {
  if (/^ptx_/i.test(name)) {
    const wanted = name.toLowerCase();
    const plain = wanted.replace(/_with$/, "");
    const variants = forms.filter((form) => couldSpell(form, plain)).flatMap((it) => it.variants);
    return variants.filter((variant) => {
      const anchor = variant.anchor.toLowerCase();
      return anchor === wanted || (anchor === plain && variant.get("options").length > 0);
    });
  }
  const isOwn = (intrinsic) => !intrinsic.isSynonym && allNames(intrinsic).includes(name);
  return variantsWhere(forms, "intrinsics", (intrinsics) => intrinsics.some(isOwn));
}

// The first name of a known kind in a call or a declaration.
function nameIn(text) {
  const name = text.match(/[\w.:]+/g)?.find((each) => NAME_PREFIX.test(each));
  return name?.replace(/^nvvm\./, "llvm.nvvm.");
}

// The registers' names do not matter in plain IR.
function findIr(forms, text) {
  const plain = (ir) => ir.replace(/%[\w.]+/g, "%").replace(/\s+/g, " ").trim();
  const wanted = plain(text);
  return variantsWhere(forms, "ir", (ir) => ir !== null && plain(ir) === wanted);
}

// Returns `exact` and `nearest` hits, the `declared` intrinsic of that name, and any `words` to
// search for as well. `otherWords` are tried if those find nothing.
function readQuery(forms, declared, text, isWanted) {
  const { instructions, isAsm } = readPtx(text);
  const first = instructions[0];
  const hasModifiers = first?.words.length > 1 && !NAME_PREFIX.test(first.words.join("."));
  const isPtx = isAsm || (hasModifiers && !text.includes("="));
  const name = isPtx ? undefined : nameIn(text);
  if (name) {
    const exact = findName(forms, name).map(hitOf);
    const entry = declared.find((each) => allNames(each).includes(name));
    if (exact.length || entry) return { exact, declared: entry };
    const pieces = name.replace(NAME_PREFIX, "").replaceAll("_", " ");
    return { words: wordsOf(name), otherWords: wordsOf(pieces) };
  }
  const ir = findIr(forms, text);
  if (ir.length) return { exact: ir.map(hitOf) };

  // Without a dot or a semicolon, `call uni` is two words, and no instruction with an operand.
  const isLine = isAsm || /[;,%[]/.test(text);
  if (!first || !(isPtx || isLine || !first.operands)) return { words: wordsOf(text) };
  const matches = instructions.map((each) => matchInstruction(forms, each, isWanted));
  const exact = matches.flatMap((match) => match.exact);
  if (!isLine && first.operands && !exact.some(({ fit }) => fit === FIT.full)) {
    const words = wordsOf(text);
    if (findWords(forms, words).hits.length) return { words };
  }
  // A single word is more likely to be the start of a name than a typo.
  const nearest = isPtx || isLine ? matches.flatMap((match) => match.nearest) : [];
  const isAnswered = isLine && exact.length + nearest.length > 0;
  return { exact, nearest, words: isAnswered ? null : wordsOf(text) };
}

// Gives the hits of `readQuery`, the `others` that have the words, and the exact hits that are
// `excluded` by the filter.
function search(forms, declared, filter) {
  const isWanted = filterTest(filter);
  const query = filter.q ? readQuery(forms, declared, filter.q, isWanted) : { words: [] };
  const { exact = [], nearest = [] } = query;
  const hasWords = query.words && (query.words.length > 0 || !filter.q);
  let found = hasWords ? findWords(forms, query.words) : NO_WORD_HITS;
  if (!found.hits.length && query.otherWords?.length) found = findWords(forms, query.otherWords);
  const shown = new Set(exact.map(({ variant }) => variant));
  return {
    exact: exact.filter(isWanted),
    excluded: exact.filter((hit) => !isWanted(hit)),
    nearest,
    declared: query.declared,
    others: found.hits.filter((hit) => isWanted(hit) && !shown.has(hit.variant)),
    corrections: exact.length ? [] : found.corrections,
  };
}
