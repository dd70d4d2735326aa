// A form's page: lists the variants that pass the filter, and opens the one that the address names.
"use strict";

(() => {
  const MOST_OPEN = 4; // More variants start folded.
  const [form] = unpackForms(PTXSPEC_FORMS);
  const folds = new Map();

  // A variant's facts are made only when it is opened.
  function open(fold, variant) {
    fold.open = true;
    if (fold.children.length === 1) fold.append(...variantFacts(variant));
  }

  function foldOf(variant) {
    if (!folds.has(variant)) {
      const fold = element("details.variant", element("summary", variant.syntax));
      fold.id = variant.anchor;
      fold.addEventListener("toggle", () => fold.open && open(fold, variant));
      folds.set(variant, fold);
    }
    return folds.get(variant);
  }

  function rowNote(filter) {
    const address = `${location.pathname}${filterQuery({ ...filter, row: "" })}#variants`;
    return element("p.note", "These are from one row of the grid. ", link(address, "Show all"));
  }

  function show(filter) {
    const found = search([form], [], filter);
    const numbers = filter.row.split("-").map(Number);
    const isInRow = ({ variant }) => !filter.row || numbers.includes(variant.pick("requirement"));
    for (const kind of ["exact", "nearest", "others"]) found[kind] = found[kind].filter(isInRow);
    const hits = [...found.exact, ...found.nearest, ...found.others];
    const variants = [...new Set(hits.map(({ variant }) => variant))];
    if (variants.length <= MOST_OPEN) variants.forEach((variant) => open(foldOf(variant), variant));
    const notes = [resultNotes(found, filter), filter.row && rowNote(filter)];
    document.getElementById("results").replaceChildren(element("div", notes, variants.map(foldOf)));
  }

  const readAddress = connectFilterForm(document.getElementById("filter"), show);

  function openNamedVariant() {
    const variant = location.hash && form.variants.find((it) => `#${it.anchor}` === location.hash);
    if (!variant) return;
    const fold = foldOf(variant);
    if (!fold.isConnected) {
      history.replaceState(null, "", location.pathname + location.hash);
      readAddress();
    }
    open(fold, variant);
    fold.scrollIntoView({ behavior: "instant" });
  }

  addEventListener("hashchange", openNamedVariant);
  openNamedVariant();
})();
