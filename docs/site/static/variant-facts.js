// What a form's page shows of one variant.
"use strict";

function operandFacts(variant) {
  return variant.get("operandFacts").map((operand) => {
    const { name, type, access, values, constants, negation, sink, suffixes } = operand;
    const remarks = [
      { out: "result", inout: "read and written" }[access],
      values && `in ${values}`,
      constants && (constants === "any" ? "or a constant" : `or a constant in ${constants}`),
      negation && `or ${negation}${name}`,
      sink && "or _",
      suffixes && `perhaps with ${suffixes.join(" ")}`,
      operand.points_to && `into ${operand.points_to}`,
    ];
    const facts = [type, ...remarks].filter(Boolean);
    return element("p", element("code", name), `: ${facts.join(", ")}`);
  });
}

function printsFact(syntax) {
  return syntax && element("p", "llc prints it as ", element("code", syntax));
}

function intrinsicFacts({ call, releases, builtin, old_names: oldNames = [], prints }) {
  return [
    copyable(call),
    releases?.length > 0 && element("p", `In LLVM ${releases.join(", ")}`),
    releases?.length === 0 &&
      element("p", element("strong", "No release of LLVM has this intrinsic.")),
    builtin && element("p", "Clang builtin: ", element("code", builtin)),
    oldNames.map((name) => element("p", "Formerly ", element("code", name))),
    printsFact(prints),
  ];
}

function llvmFacts(variant) {
  const ir = variant.get("ir");
  const facts = variant.get("calls").map(intrinsicFacts);
  if (ir) facts.unshift([copyable(ir), printsFact(variant.get("irPrints"))]);
  return facts.length ? facts : ["none"];
}

function wrapperFacts(variant) {
  const signature = variant.get("signatureTemplate")?.replace("@", variant.anchor);
  if (!signature) return ["none"];
  const header = element("code", `ptx/${variant.form.family}.h`);
  return [copyable(`${signature};`), element("p", "In ", header)];
}

// Lists the legal targets, grouped by their range of PTX versions.
function targetFacts(requirement) {
  const ranges = PTXSPEC_ISA.targets
    .map(({ name }, target) => ({ name, ...legalVersions([requirement], target) }))
    .filter(({ first }) => first)
    .sort((a, b) => a.first - b.first);
  const lines = new Map();
  for (const range of ranges) {
    lines.set(versionsText(range), [...(lines.get(versionsText(range)) ?? []), range.name]);
  }
  const list = [...lines].map(([when, names]) => element("p", `${when} on ${names.join(", ")}`));
  if (!requirement.text.includes("later target")) return list;
  return [element("details", element("summary", requirement.text), list)];
}

// Options share a line if they have the same requirement and exclude the same options.
function optionFacts(variant) {
  const table = variant.get("options");
  const lines = new Map();
  table.forEach(({ modifier, requirement, excludes }, at) => {
    const key = `${requirement} ${[at, ...excludes].sort()}`;
    if (!lines.has(key)) lines.set(key, { modifiers: [], requirement, excludes });
    lines.get(key).modifiers.push(modifier);
  });
  return [...lines.values()].map(({ modifiers, requirement, excludes }) => {
    const rivals = excludes.map((at) => table[at].modifier).filter((it) => !modifiers.includes(it));
    const needs = PTXSPEC_ISA.requirements[requirement].text;
    const conflict = rivals.length > 0 && element("small", ` Not with ${rivals.join(", ")}.`);
    return element("p", element("code", modifiers.join(" | ")), `: ${needs}.`, conflict);
  });
}

function synonymFacts(variant) {
  const isSynonym = (it) => it !== variant && it.get("instruction") === variant.get("instruction");
  return variant.form.variants
    .filter(isSynonym)
    .map(({ anchor, syntax }) => element("p", link(`#${anchor}`, element("code", syntax))));
}

function acceptedFacts(accepted) {
  if (!accepted) return [];
  const { text } = PTXSPEC_ISA.requirements[accepted.requirement];
  return [element("p", `ptxas takes it with ${text}. `, prose(accepted.because))];
}

function variantFacts(variant) {
  const rows = [
    ["PTX", [copyable(variant.syntax)]],
    ["Operands", operandFacts(variant)],
    ["IR", llvmFacts(variant)],
    ["C", wrapperFacts(variant)],
    ["Requires", targetFacts(variant.requirement)],
    ["Accepted", acceptedFacts(variant.get("accepted"))],
    ["Options", optionFacts(variant)],
    ["Synonyms", synonymFacts(variant)],
    ["Effects", [variant.get("effects")]],
  ].filter(([, facts]) => facts.length > 0);
  const paragraphs = variant.get("docs").flatMap((doc) => doc.split("\n\n"));
  const see = variant.get("see");
  const rowOf = ([name, it]) => [element("dt", name), element(`dd.${name.toLowerCase()}`, it)];
  return [
    element("dl.facts", rows.map(rowOf)),
    ...paragraphs.map((text) => element("p", prose(text))),
    ...(see ? [element("p", link(see, "In the PTX manual"))] : []),
  ];
}
