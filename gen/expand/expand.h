// From syntax trees to the model: each form becomes its variants, and the
// variants' bindings become intrinsics.
#ifndef PTXSPEC_EXPAND_EXPAND_H
#define PTXSPEC_EXPAND_EXPAND_H

#include "model/model.h"
#include "syntax/loader.h"

// Which forms a look-up needs. If `beginnings` is empty, it needs all of them.
typedef struct FormFilter {
  // Selects the forms that may produce a name starting with one of these. Each
  // is given without the prefix of its kind of name, such as INTRINSIC_PREFIX.
  Strings beginnings;
  // Also selects a form whose name is one of these, or whose first word is
  // within a typo of the first word of one of these.
  Strings misspelt;
  // Also selects the forms whose syntax names a special register.
  bool wants_special_registers;
} FormFilter;

// Leaves out whatever has an error, so that the checks can still run on the
// rest. Returns NULL if there is nothing to check. `max_product` is at most
// MAX_PRODUCT.
Model *expand_specs(Loader *loader, FormFilter filter, uint32_t max_product);

#endif
