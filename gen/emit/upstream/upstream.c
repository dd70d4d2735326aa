#include "emit/upstream/upstream.h"

#include <stdlib.h>

// The value type of a packed register is written like "v2f16".
Lanes lanes_of(const Type *type) {
  Lanes lanes = {type->scalar->value_type, type->length > 1 ? type->length : 1};
  if (*lanes.element == 'v') {
    char *element;
    lanes.count *= strtoul(lanes.element + 1, &element, 10);
    lanes.element = element;
  }
  return lanes;
}

const Availability *intrinsic_availability(const Isa *isa,
                                           const Intrinsic *intrinsic) {
  const Availability *all = intrinsic->bindings.items[0]->variant->availability;
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    if (binding->variant->availability != all)
      all = availability_or(isa, all, binding->variant->availability);
  }
  return all;
}
