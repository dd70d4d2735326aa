// Writes the `intrinsic` statements of one form.
#ifndef PTXSPEC_DRAFT_BINDINGS_H
#define PTXSPEC_DRAFT_BINDINGS_H

#include "draft/variables.h"

// `usages` has a list for each row of the variables. `mnemonic` has the form's
// holes, without their `?`.
void write_bindings(Buffer *out, FormVariables *variables, const Usages *usages,
                    const char *mnemonic);

#endif
