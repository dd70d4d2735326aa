// Unpacks the forms that packing.py wrote, and answers where a requirement is met.
// A PTX version is its position in PTXSPEC_ISA.versions, counted from 1. A target is its index in
// PTXSPEC_ISA.targets.
"use strict";

// This must agree with `identifier` in catalogue.py.
const identifier = (text) => text.replace(/\W+/g, "_");

class Variant {
  constructor(form, place) {
    this.form = form;
    this.place = place;
    this.wordNumbers = form.mnemonics[place];
  }

  // The index of this variant's value among the distinct values of a column.
  pick(name) {
    return this.form.columns[name].picks?.[this.place] ?? 0;
  }

  get(name) {
    return this.form.columns[name].values[this.pick(name)];
  }

  get words() {
    return this.wordNumbers.map((number) => this.form.words[number]);
  }

  get mnemonic() {
    return this.words.join(".");
  }

  get syntax() {
    return this.mnemonic + this.get("operandText");
  }

  // Its id on the form's page, which is the name of its C wrapper if it has one.
  get anchor() {
    return this.get("anchorTemplate").replace("*", identifier(this.mnemonic));
  }

  get requirement() {
    return PTXSPEC_ISA.requirements[this.get("requirement")];
  }
}

function unpackForms(forms) {
  for (const form of forms) {
    for (const column of Object.values(form.columns).filter(({ items }) => items)) {
      column.values = column.values.map((numbers) => numbers.map((it) => column.items[it]));
    }
    form.variants = form.mnemonics.map((_, place) => new Variant(form, place));
    form.opcodes = [...new Set(form.mnemonics.map((numbers) => form.words[numbers[0]]))];
  }
  return forms;
}

// The packed names leave out a record that follows from the intrinsic's name.
function allNames({ names }) {
  const hasRecord = names.some((name) => name.startsWith("int_"));
  return hasRecord ? names : [...names, identifier(names[0]).replace("llvm", "int")];
}

const versionName = (version) => PTXSPEC_ISA.versions[version - 1];

// The first and the last version in which all the requirements hold on a target, or null.
function legalVersions(requirements, target) {
  let [first, last] = [1, PTXSPEC_ISA.versions.length];
  for (const { firsts, lasts } of requirements) {
    if (!firsts[target]) return null;
    first = Math.max(first, firsts[target]);
    last = Math.min(last, lasts[target] || last);
  }
  return first <= last ? { first, last } : null;
}

// Such as "PTX 7.8" or "PTX 6.0 to 6.3".
function versionsText({ first, last }) {
  if (last === PTXSPEC_ISA.versions.length) return `PTX ${versionName(first)}`;
  return `PTX ${versionName(first)} ${first === last ? "only" : `to ${versionName(last)}`}`;
}
