// The two halves of the `docs` check. Each adds its rows to the report.
#ifndef PTXSPEC_VERIFY_DOCS_DOCS_H
#define PTXSPEC_VERIFY_DOCS_DOCS_H

#include "verify/verify.h"

// The generated files, one for each of Verification.specs.
typedef VEC(const Source *) DocsPages;

void verify_docs_markup(Verification *verification, DocsPages pages);
void verify_docs_declares(Verification *verification, DocsPages pages);

#endif
