#include "model/spellings.h"

#include "base/text.h"

Bindings variant_all_bindings(Arena *arena, const Variant *variant) {
  if (!variant->synonyms)
    return variant->bindings;
  Bindings all = {0};
  VEC_EACH(const Binding *, binding, variant->bindings) {
    VEC_PUSH(arena, &all, binding);
  }
  VEC_EACH(const Variant *, synonym, *variant->synonyms) {
    VEC_EACH(const Binding *, binding, synonym->bindings) {
      // The variant may be a copy with options, so it is identified by its
      // `values` pointer.
      if (synonym->values != variant->values)
        VEC_PUSH(arena, &all, binding);
    }
  }
  return all;
}

const Variant *variant_with_ir(const Variant *variant) {
  if (variant->ir || !variant->synonyms)
    return variant->ir ? variant : NULL;
  VEC_EACH(const Variant *, synonym, *variant->synonyms) {
    if (synonym->ir)
      return synonym;
  }
  return NULL;
}

static const char *mnemonic_with_options(Arena *arena, const Variant *variant,
                                         const uint32_t *chosen,
                                         uint32_t count) {
  Buffer out = {.arena = arena};
  size_t done = 0;
  VEC_EACH(ModifierOption, option, variant->options->list) {
    for (uint32_t i = 0; i < count; i++) {
      if (chosen[i] != option_index)
        continue;
      size_t offset = variant->option_offsets[option.position];
      buffer_append(&out, variant->mnemonic + done, offset - done);
      buffer_puts(&out, option.modifier);
      done = offset;
    }
  }
  buffer_puts(&out, variant->mnemonic + done);
  return buffer_text(&out);
}

const Variant *variant_with_options(Arena *arena, const Isa *isa,
                                    const Variant *variant,
                                    const uint32_t *chosen, uint32_t count) {
  if (count == 0)
    return variant;
  Variant copy = *variant;
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = i; j < count; j++) {
      const Availability *need =
          options_need(variant->options, chosen[i], chosen[j]);
      if (!need || (i != j && chosen[i] == chosen[j]))
        return NULL;
      copy.availability = availability_and(isa, copy.availability, need);
      copy.accepted = availability_and(isa, copy.accepted, need);
    }
  }
  copy.mnemonic = mnemonic_with_options(arena, variant, chosen, count);
  copy.syntax = text_concat(arena, copy.mnemonic,
                            variant->syntax + strlen(variant->mnemonic));
  copy.options = NULL;
  return memcpy(NEW(arena, Variant), &copy, sizeof copy);
}
