// The other ways to spell a variant: its synonyms, and itself with options.
#ifndef PTXSPEC_MODEL_SPELLINGS_H
#define PTXSPEC_MODEL_SPELLINGS_H

#include "model/model.h"

// The bindings that give this instruction: the variant's own, and then those of
// its synonyms. Each binding's `variant` is the spelling that llc prints.
Bindings variant_all_bindings(Arena *arena, const Variant *variant);
// The variant if it has plain IR, else the first synonym that has; or NULL.
const Variant *variant_with_ir(const Variant *variant);

// A copy of the variant whose mnemonic, syntax and availabilities have the
// options at these indexes of its table. NULL if two exclude each other.
const Variant *variant_with_options(Arena *arena, const Isa *isa,
                                    const Variant *variant,
                                    const uint32_t *chosen, uint32_t count);
// Whether the variant is such a copy, which has the offsets but no table.
static inline bool variant_has_chosen_options(const Variant *variant) {
  return variant->option_offsets && !variant->options;
}

#endif
