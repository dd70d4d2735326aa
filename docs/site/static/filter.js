// The filter: which variants it keeps, how it is stored in the URL, and the form that edits it.
// Its fields are strings, which are empty if unset. `row` is set by the links of a form's grid.
"use strict";

const FILTER_FIELDS = ["q", "target", "ptx", "llvm", "new", "row"];
const LLVM_STATES = { proposed: "only a proposed intrinsic", none: "no intrinsic or IR" };

const FILTER_CHOICES = {
  target: PTXSPEC_ISA.targets.map(({ name }) => name),
  ptx: PTXSPEC_ISA.versions,
  llvm: [...PTXSPEC_ISA.releases.map(({ name }) => name), ...Object.keys(LLVM_STATES)],
};
const FILTER_NOUNS = { target: "target", ptx: "PTX version", llvm: "LLVM release" };

// A target, "PTX 8.8" or "LLVM 22" in the text is a filter too.
const FILTER_TERMS = {
  target: /(?<!\S)(?:\.target\s+|-+arch=)?(sm_?\d+[af]?),?(?!\S)/i,
  ptx: /(?<!\S)(?:ptx(?:\s*isa)?|\.version)\s*(\d+\.\d+),?(?!\S)/i,
  llvm: /(?<!\S)llvm[\s-]*(\d+|main),?(?!\S)/i,
};

// Moves those terms from the text into their own fields.
function withTermsRead(filter) {
  const read = { ...filter };
  for (const [field, term] of Object.entries(FILTER_TERMS)) {
    const value = read.q.match(term)?.[1].toLowerCase().replace(/^sm_?/, "sm_");
    if (value) Object.assign(read, { [field]: value, q: read.q.replace(term, "") });
  }
  if (read.q !== filter.q) {
    if (read.ptx && /(?<!\S)new(?!\S)/i.test(read.q)) read.new = "1";
    read.q = read.q.replace(/(?<!\S)(and|on|in|for|with|new)(?!\S)/gi, "");
  }
  return { ...read, q: read.q.trim(), new: read.ptx && read.new };
}

function filterInAddress() {
  const parameters = new URLSearchParams(location.search);
  return Object.fromEntries(FILTER_FIELDS.map((field) => [field, parameters.get(field) ?? ""]));
}

function filterQuery(filter) {
  const set = FILTER_FIELDS.filter((field) => filter[field]).map((field) => [field, filter[field]]);
  return set.length ? `?${new URLSearchParams(set)}` : "";
}

// Returns a message if the filter has an unknown value, or else null.
function filterFault(filter) {
  const isUnknown = (field) => filter[field] && !FILTER_CHOICES[field].includes(filter[field]);
  const field = Object.keys(FILTER_CHOICES).find(isUnknown);
  return field ? `The specs have no ${FILTER_NOUNS[field]} ${filter[field]}.` : null;
}

// Such as "legal on sm_90 in PTX 8.0, with an intrinsic or IR in LLVM 22".
function filterText({ target, ptx, llvm, new: isNew }) {
  const where = [target && `on ${target}`, ptx && `in PTX ${ptx}`].filter(Boolean).join(" ");
  const state = LLVM_STATES[llvm] ?? `an intrinsic or IR in LLVM ${llvm}`;
  const parts = [where && `${isNew ? "new" : "legal"} ${where}`, llvm && `with ${state}`];
  return parts.filter(Boolean).join(", ");
}

// `releases` is empty for a proposed intrinsic. It is null if the spec names no releases, and the
// intrinsic then counts for all of them.
function hasLlvmState(variant, llvm) {
  const intrinsics = variant.get("intrinsics");
  const isIn = (test) => variant.get("ir") !== null || intrinsics.some((it) => test(it.releases));
  const isInAny = () => isIn((releases) => releases?.length !== 0);
  if (llvm === "none") return !isInAny() && intrinsics.length === 0;
  if (llvm === "proposed") return !isInAny() && intrinsics.length > 0;
  return isIn((releases) => releases?.includes(llvm) ?? true);
}

// Returns a function that says whether the filter keeps a hit. The options of a pasted line must be
// legal too, and the LLVM release must support a target and version on which the variant is legal.
function filterTest(filter) {
  if (filterFault(filter)) return () => false;
  const targets = [...FILTER_CHOICES.target.keys()].filter(
    (target) => !filter.target || FILTER_CHOICES.target[target] === filter.target,
  );
  const version = FILTER_CHOICES.ptx.indexOf(filter.ptx) + 1;
  const release = PTXSPEC_ISA.releases.filter(({ name }) => name === filter.llvm);
  const isLegalIn = (requirements, wanted) =>
    targets.some((target) => {
      const range = legalVersions(requirements, target);
      return range && (wanted === null || (range.first <= wanted && wanted <= range.last));
    });
  const isMet = (requirements) =>
    isLegalIn([...requirements, ...release], version || null) &&
    !(filter.new && isLegalIn(requirements, version - 1));
  const passes = PTXSPEC_ISA.requirements.map((requirement) => isMet([requirement]));

  return (hit) =>
    (hit.options.length ? isMet(requirementsOf(hit)) : passes[hit.variant.get("requirement")]) &&
    (!filter.llvm || hasLlvmState(hit.variant, filter.llvm));
}

function requirementsOf({ variant, options }) {
  return [variant.requirement, ...options.map((it) => PTXSPEC_ISA.requirements[it.requirement])];
}

function fillChoices({ target, ptx, llvm }) {
  for (const [label, isCurrent] of [["Current", true], ["Older", false]]) {
    const targets = PTXSPEC_ISA.targets.filter((each) => each.isCurrent === isCurrent);
    const options = targets.map(({ name }) => new Option(name, name));
    target.append(Object.assign(element("optgroup", options), { label }));
  }
  ptx.append(...FILTER_CHOICES.ptx.map((name) => new Option(name, name)).reverse());
  const labelOf = (name) => LLVM_STATES[name] ?? `LLVM ${name}`;
  llvm.append(...FILTER_CHOICES.llvm.map((name) => new Option(labelOf(name), name)));
}

// Calls `show` with the filter, at once and whenever it changes. The address is the only record of
// it, so that a link, a reload and Back all give the same list.
function connectFilterForm(form, show) {
  const fields = form.elements;
  fillChoices(fields);
  let shown = null;

  function apply(filter) {
    fields.new.disabled = !filter.ptx;
    if (filterQuery(filter) === shown) return;
    shown = filterQuery(filter);
    show(filter);
  }

  function readAddress() {
    const filter = withTermsRead(filterInAddress());
    for (const name of ["q", "target", "ptx", "llvm"]) fields[name].value = filter[name];
    fields.new.checked = Boolean(filter.new);
    apply(filter);
  }

  function readForm() {
    const typed = { ...filterInAddress(), new: "", ...Object.fromEntries(new FormData(form)) };
    const filter = withTermsRead(typed);
    const query = filterQuery(filter);
    if (query !== shown) history.replaceState(null, "", location.pathname + query);
    apply(filter);
  }

  // When the typing ends, a target or a version moves from the text to its own field.
  function finishTyping(event) {
    event.preventDefault();
    readForm();
    if (!filterFault(filterInAddress())) readAddress();
  }

  form.addEventListener("input", readForm);
  form.addEventListener("change", finishTyping);
  form.addEventListener("submit", finishTyping);
  addEventListener("pageshow", readAddress);
  addEventListener("popstate", readAddress);
  readAddress();
  return readAddress;
}
