// From syntax trees to the model: each form becomes its variants, and the
// variants' bindings become intrinsics.
#ifndef PTXSPEC_EXPAND_EXPAND_H
#define PTXSPEC_EXPAND_EXPAND_H

#include "model/model.h"
#include "syntax/loader.h"

// Leaves out whatever has an error, so that the checks can still run on the
// rest. Returns NULL if there is nothing to check. `max_product` is at most
// MAX_PRODUCT. With `beginnings`, it may also leave out the forms that cannot
// give a name that starts with one of them.
Model *expand_specs(Loader *loader, Strings beginnings, uint32_t max_product);

#endif
