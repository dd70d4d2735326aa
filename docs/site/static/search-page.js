// The search page: the instructions that match, and the pages that Sphinx's own search finds.
"use strict";

// Fills the list, and returns whether any page matches. Sphinx adds the first result at once, and
// the others later.
function findPages(text, list) {
  // Sphinx looks words up in plain objects, where `constructor` is inherited.
  for (const table of [Search._index.terms, Search._index.titleterms]) {
    Object.setPrototypeOf(table, null);
  }
  // Its heading and its "did not match any documents" stay off the page.
  Object.assign(Search, { title: element("h2"), status: element("p"), output: list });
  Search.query(text);
  // Sphinx highlights the words on whichever page is opened next. Only its own results should.
  const key = "sphinx_highlight_terms";
  const terms = localStorage.getItem(key) ?? "";
  localStorage.removeItem(key);
  list.addEventListener("click", () => localStorage.setItem(key, terms));
  return list.children.length > 0;
}

function showSearch(text) {
  const summary = document.getElementById("search-summary");
  const instructions = document.getElementById("found-instructions");
  const pages = document.getElementById("found-pages");
  const filter = withTermsRead({ ...filterInAddress(), q: text });
  const found = search(unpackForms(PTXSPEC_FORMS), PTXSPEC_DECLARED, filter);
  const isSure = found.exact.length > 0 || found.excluded.length > 0 || Boolean(found.declared);
  const hasHits = isSure || found.nearest.length > 0 || found.others.length > 0;
  showResults(document.getElementById("results"), found, filter);
  instructions.hidden = !hasHits && !filterText(filter);

  // Sphinx drops numbers, so it would answer "PTX 8.8" with every page that says "PTX".
  pages.hidden = !filter.q || !findPages(filter.q, pages.querySelector("ul"));
  if (!isSure && found.corrections.length && !pages.hidden) instructions.before(pages);

  const list = pageAddress("instructions");
  if (!instructions.hidden) {
    const filtered = list + filterQuery(filter);
    summary.append(link(filtered, "Filter by target, PTX version or LLVM release"));
    if (!pages.hidden) summary.append(" · ", link("#found-pages", "Go to the pages that match"));
  } else if (pages.hidden) {
    summary.append("Nothing matches. You can ", link(list, "browse all instructions"), ".");
  }
}

// Sphinx calls this with the query, once the page and its index have loaded.
Search.performSearch = (text) => text.trim() && showSearch(text.trim());
