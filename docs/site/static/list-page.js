// The page that lists all instructions.
"use strict";

(() => {
  const forms = unpackForms(PTXSPEC_FORMS);
  connectFilterForm(document.getElementById("filter"), (filter) => {
    const found = search(forms, PTXSPEC_DECLARED, filter);
    showResults(document.getElementById("results"), found, filter);
  });
})();
