// What the check of C names shares with the check of spellings.
#ifndef PTXSPEC_CHECK_CLASHES_H
#define PTXSPEC_CHECK_CLASHES_H

#include "base/diagnostics.h"
#include "model/model.h"

// Whether ptxas, which sees no operand's name, cannot tell them apart.
bool variants_are_spelled_alike(const Variant *a, const Variant *b);
void report_duplicate_spelling(Diagnostics *diagnostics, const Variant *variant,
                               const Variant *twin);
// Adds a note that tells the user which variant `other` is.
void note_other_variant(Diagnostic *error, const Variant *variant,
                        const Variant *other);

#endif
