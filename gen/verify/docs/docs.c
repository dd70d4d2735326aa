// The `docs` check: Sphinx builds the generated docs with no warning, and LLVM
// takes their declare lines.
#include "verify/docs/docs.h"

#include "base/files.h"
#include "emit/docs/docs.h"

#include <errno.h>
#include <string.h>

// Returns false if it reported a file that cannot be read.
static bool read_pages(Verification *verification, DocsPages *pages) {
  Arena *arena = verification->arena;
  VEC_EACH(const Spec *, spec, verification->specs) {
    const char *name = docs_path(arena, verification->llvm, spec);
    const char *path = path_join(arena, verification->outputs, name);
    size_t size;
    const char *text = read_file(arena, path, &size);
    if (!text) {
      report_unusable(verification->diagnostics, "missing-file",
                      "cannot read %s: %s", path, strerror(errno));
      return false;
    }
    const char *from = verification->options->from;
    const char *shown = from ? path_join(arena, from, name) : name;
    VEC_PUSH(arena, pages, source_new(arena, shown, text, size));
  }
  return true;
}

void verify_docs(Verification *verification) {
  DocsPages pages = {0};
  if (!read_pages(verification, &pages))
    return;
  verify_docs_markup(verification, pages);
  verify_docs_declares(verification, pages);
}
