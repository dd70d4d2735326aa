// Shows what `search` found as links to variants. Nothing is cut off: many hits are folded by form.
"use strict";

const MOST_UNFOLDED = 150;

// With a target in the filter, the other targets are of no interest.
function requirementText(requirement, filter) {
  const range = legalVersions([requirement], FILTER_CHOICES.target.indexOf(filter.target));
  return range ? `${versionsText(range)} on ${filter.target}` : requirement.text;
}

function llvmText(variant) {
  const named = variant.get("intrinsics").map(({ names, releases }) => {
    return releases?.length === 0 ? `${names[0]} (proposed)` : names[0];
  });
  return [variant.get("ir") && "plain IR", ...new Set(named)].filter(Boolean).join(", ");
}

function hitRemarks({ variant, options, fit, isSwapped }, filter) {
  const withOption = ({ modifier, requirement }) =>
    `with ${modifier}: ${requirementText(PTXSPEC_ISA.requirements[requirement], filter)}`;
  return [
    isSwapped && "Its spaces or types are in another order, which has another meaning",
    fit === FIT.wrongShape && "Your operands do not fit it",
    fit === FIT.wrongValue && "One of your constants or vector lengths is not legal",
    requirementText(variant.requirement, filter),
    ...options.map(withOption),
    llvmText(variant),
  ].filter(Boolean);
}

function hitList(hits, filter) {
  const items = hits.map((hit) => {
    const { form, anchor, syntax } = hit.variant;
    const remarks = element("small", hitRemarks(hit, filter).join(" · "));
    return element("li", link(`${pageAddress(form.page)}#${anchor}`, syntax), remarks);
  });
  return element("ul.hits", items);
}

// The history records which folds the reader opened or closed, so that Back restores them.
function formFold(form, hits, filter, isOpen) {
  const share = hits.length < form.variants.length ? `${hits.length.toLocaleString("en")} of ` : "";
  const remark = `${share}${counted(form.variants.length, "variant")} · ${form.family}`;
  const summary = element("summary", element("span", form.title), " ", element("small", remark));
  const fold = element("details.form-hits", summary);
  const fill = () => {
    if (!fold.open || fold.children.length > 1) return;
    const address = pageAddress(form.page) + filterQuery({ ...filter, q: "" });
    const toPage = link(address, "Its page, with the docs and a grid of targets");
    fold.append(element("p", toPage), hitList(hits, filter));
  };
  fold.open = history.state?.[form.page] ?? isOpen;
  fill();
  fold.addEventListener("toggle", fill);
  summary.addEventListener("click", () => {
    history.replaceState({ ...history.state, [form.page]: !fold.open }, "");
  });
  return fold;
}

// For a text search, the best forms start open, up to MOST_UNFOLDED hits in all. Without a text,
// either all of them do or none.
function formFolds(hits, filter) {
  const byForm = new Map();
  for (const hit of hits) {
    if (!byForm.has(hit.variant.form)) byForm.set(hit.variant.form, []);
    byForm.get(hit.variant.form).push(hit);
  }
  let count = filter.q || hits.length <= MOST_UNFOLDED ? 0 : Infinity;
  return [...byForm].map(([form, own]) => {
    count += own.length;
    return formFold(form, own, filter, count <= MOST_UNFOLDED);
  });
}

// The sentences that stand above the hits.
function resultNotes(found, filter) {
  const hits = [...found.exact, ...found.others];
  const forms = new Set(hits.map(({ variant }) => variant.form));
  const among = forms.size > 1 ? ` in ${counted(forms.size, "form")}` : "";
  const count = `${counted(hits.length, "variant")}${among}`;
  const summary = hits.length
    ? `${[count, filterText(filter)].filter(Boolean).join(", ")}.`
    : `No variant ${[filterText(filter), "matches"].filter(Boolean).join(" ")} exactly.`;
  const status = element("p.count", filterFault(filter) ?? summary);
  status.role = "status";
  const corrected = found.corrections.map((word) => `“${word}”`).join(" and ");
  const excluded = found.excluded.map((hit) => [
    "The filter leaves out ",
    element("code", hit.variant.syntax),
    ` (${hitRemarks(hit, {}).join(" · ")}).`,
  ]);
  return [
    !found.declared && status,
    corrected && hits.length > 0 && element("p.note", `A misspelt word was read as ${corrected}.`),
    !found.exact.length && excluded.slice(0, 1).map((each) => element("p.note", each)),
  ];
}

function declaredNote({ names, because, page, form }) {
  const name = link(`${pageAddress(page)}#form-${form}`, element("code", names[0]));
  return element("p.declared", name, " has no PTX instruction. ", prose(because));
}

function showResults(parent, found, filter) {
  const { exact, nearest, others, declared } = found;
  const content = element(
    "div",
    resultNotes(found, filter),
    declared && declaredNote(declared),
    exact.length > 0 && [element("h3", "Exact match"), hitList(exact, filter)],
    nearest.length > 0 && [element("h3", "Nearest spellings"), hitList(nearest, filter)],
    others.length > 0 && exact.length + nearest.length > 0 && element("h3", "With these words"),
    formFolds(others, filter),
  );
  parent.replaceChildren(content);
}
