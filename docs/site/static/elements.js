// Makes elements. Text from a spec or a query is only ever a text node, so it cannot be markup.
"use strict";

// `tag` may have classes, as in "p.note". A child that is false or null is left out.
function element(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  if (classes.length) made.className = classes.join(" ");
  for (const child of children.flat(Infinity)) if (child) made.append(child);
  return made;
}

const link = (href, ...children) => Object.assign(element("a", children), { href });

// This script is in _static/, whichever folder the page is in.
const SITE_ROOT = new URL("..", document.currentScript.src).href;
const pageAddress = (page) => `${SITE_ROOT}${page}.html`;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// A spec's prose has code in backquotes.
const prose = (text) => text.split("`").map((it, at) => (at % 2 ? element("code", it) : it));

// sphinx-copybutton adds its buttons only while the page loads, and only to a `div`. It handles
// clicks on any button with this markup, though.
let copyableCount = 0;
function copyable(code) {
  const block = Object.assign(element("pre", code), { id: `copyable-${++copyableCount}` });
  const icon = Object.assign(element("img"), { alt: "Copy to clipboard" });
  icon.src = `${SITE_ROOT}_static/copy-button.svg`;
  const button = element("button.copybtn.o-tooltip--left", icon);
  Object.assign(button.dataset, { tooltip: "Copy", clipboardTarget: `#${block.id}` });
  return element("span.highlight.copyable", block, button);
}
