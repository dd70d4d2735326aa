// From syntax trees to the model: each form becomes its variants, and the
// variants' bindings become intrinsics.
#ifndef PTXSPEC_EXPAND_EXPAND_H
#define PTXSPEC_EXPAND_EXPAND_H

#include "model/model.h"
#include "syntax/loader.h"

// Which forms a look-up needs. With no beginnings, it needs them all.
typedef struct FormFilter {
  // Those that may give a name that starts with one of these. A beginning lacks
  // the prefix of its kind of name, such as INTRINSIC_PREFIX.
  Strings beginnings;
  // Also those whose name is one of these, or whose first word may be what the
  // first word of one of these is a slip for.
  Strings misspelt;
  bool wants_special_registers; // Also those whose syntax names one.
} FormFilter;

// Leaves out whatever has an error, so that the checks can still run on the
// rest. Returns NULL if there is nothing to check. `max_product` is at most
// MAX_PRODUCT.
Model *expand_specs(Loader *loader, FormFilter filter, uint32_t max_product);

#endif
