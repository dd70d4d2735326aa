// Short ways to write many dotted names.
#ifndef PTXSPEC_EMIT_DOCS_NAMES_H
#define PTXSPEC_EMIT_DOCS_NAMES_H

#include "base/vec.h"

// A glob for each first word that the names have, in order of first use:
// "a.b.*.d". A name that is alone with its first word stays as it is.
Strings names_as_globs(Arena *arena, Strings names);

// Writes exactly these names, which must be distinct, as shell brace
// expansions: "a.{b,c}.{d,e}". Too long a list in braces is cut short with
// "...".
Strings names_as_products(Arena *arena, Strings names);
// Those products, each as a piece of code in prose.
Strings names_as_code(Arena *arena, Strings names);

#endif
