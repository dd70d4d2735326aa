#include "verify/sampling.h"

#include "base/text.h"

CoveringSample covering_sample_new(Arena *arena) {
  return (CoveringSample){{.arena = arena}, {.arena = arena}};
}

// A trait is the address of an object in the model, together with a string that
// may be NULL. Returns whether the trait is new.
static bool add_trait(CoveringSample *sample, size_t prefix, const void *thing,
                      const char *text) {
  Buffer *key = &sample->key;
  buffer_truncate(key, prefix);
  buffer_append(key, (const char *)&thing, sizeof thing);
  if (text)
    buffer_append(key, text, strlen(text) + 1);
  if (map_get_bytes(&sample->seen, key->data, key->size))
    return false;
  const char *kept = text_copy(key->arena, key->data, key->size);
  map_add_bytes(&sample->seen, kept, key->size, kept);
  return true;
}

bool covering_sample_takes(CoveringSample *sample, const char *purpose,
                           const Variant *variant) {
  Buffer *key = &sample->key;
  buffer_truncate(key, 0);
  buffer_printf(key, "%p %s\n", (const void *)variant->form, purpose);
  size_t prefix = key->size;
  bool is_new = add_trait(sample, prefix, variant->accepted, NULL);
  VEC_EACH_REF(const Variable *, variable, variant->form->variables) {
    is_new |=
        add_trait(sample, prefix, variable, variant->values[variable_index]);
  }
  VEC_EACH(Operand, operand, variant->operands) {
    const char *declaration = operand.span.source->text + operand.span.begin;
    is_new |= add_trait(sample, prefix, declaration, NULL);
  }
  return is_new;
}
