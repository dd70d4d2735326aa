// Holds the state space of each address against the spelling, and against the
// pointer that an intrinsic takes for it. ptxas sees only a register there, so
// no tool would notice a mismatch.
#include "check/check.h"

#include "base/text.h"

typedef VEC(const Space *) Spaces;

static Spaces named_spaces(Arena *arena, const Isa *isa, const char *mnemonic) {
  Spaces spaces = {0};
  for (const char *at = mnemonic; (at = strchr(at, '.')); at++) {
    size_t size = 1 + strcspn(at + 1, ".");
    VEC_EACH(const Space *, space, isa->spaces) {
      if (strncmp(space->name, at, size) == 0 && !space->name[size])
        VEC_PUSH(arena, &spaces, space);
    }
  }
  return spaces;
}

static const char *address_phrase(Arena *arena, const Space *space) {
  return space ? text_format(arena, "a '%s' address", space->name)
               : "a generic address";
}

static void add_remedy(Diagnostic *warning, const Operand *operand) {
  add_note(fail_if_strict(warning), NO_SPAN,
           "if that is meant, add: despite %s because \"...\";", operand->name);
}

// The pointer of an address such as [a] or [a+4]. One with coordinates leads to
// a descriptor, and the spelling does not name the space of that.
static const Operand *plain_pointer(const Shape *address) {
  const Shape *base = address->parts.items;
  if (base->kind == SHAPE_SUM)
    base = base->parts.items;
  return address->parts.count == 1 && base->operand &&
                 base->operand->type.kind == TYPE_POINTER
             ? base->operand
             : NULL;
}

// The first addresses are in the named spaces, in order, and any further one is
// in one of them.
static bool space_fits(const Type *type, Spaces named, uint32_t position) {
  if (named.count == 0)
    return !type->space;
  VEC_EACH(const Space *, space, named) {
    if ((space_index == position || position >= named.count) &&
        space->addrspace == type_addrspace(type))
      return true;
  }
  return false;
}

static void check_spelling(Diagnostics *diagnostics, const Variant *variant,
                           Spaces named) {
  Arena *arena = diagnostics->arena;
  uint32_t position = 0;
  VEC_EACH_REF(const Shape *, part, variant->shape.parts) {
    const Operand *pointer =
        part->kind == SHAPE_ADDRESS ? plain_pointer(part) : NULL;
    // No spelling names a space that generic addresses cannot reach.
    if (part->kind != SHAPE_ADDRESS ||
        (pointer && pointer->type.space && !pointer->type.space->cvta))
      continue;
    if (pointer && !space_fits(&pointer->type, named, position) &&
        !variant_overrules(variant, pointer->name)) {
      const Space *wanted =
          named.count == 0 ? NULL
                           : named.items[position < named.count ? position : 0];
      add_remedy(
          report_warning(diagnostics, pointer->span, "space-mismatch",
                         "'%s' is %s, but '%s' takes %s there", pointer->name,
                         address_phrase(arena, pointer->type.space),
                         variant->mnemonic, address_phrase(arena, wanted)),
          pointer);
    }
    position++;
  }
}

// Spaces such as .shared::cta and .shared::cluster share their addresses.
static bool share_addresses(const Space *a, const Space *b) {
  if (!a || !b)
    return a == b;
  size_t size = strcspn(a->name, ":");
  return size == strcspn(b->name, ":") && strncmp(a->name, b->name, size) == 0;
}

static void check_arguments(Diagnostics *diagnostics, const Binding *binding,
                            const Argument *arguments, uint32_t count) {
  Arena *arena = diagnostics->arena;
  for (uint32_t i = 0; i < count; i++) {
    const Operand *operand = arguments[i].operand;
    const Space *passed = arguments[i].type.space;
    if (operand && !share_addresses(operand->type.space, passed) &&
        !variant_overrules(binding->variant, operand->name))
      add_remedy(report_warning(
                     diagnostics, binding->rule->span, "space-mismatch",
                     "'%s' has %s for '%s', but '%s' has %s",
                     binding->intrinsic->name, address_phrase(arena, passed),
                     operand->name, binding->variant->mnemonic,
                     address_phrase(arena, operand->type.space)),
                 operand);
  }
}

void check_spaces(Diagnostics *diagnostics, const Model *model) {
  Arena passing = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    check_spelling(diagnostics, variant,
                   named_spaces(&passing, &model->isa, variant->mnemonic));
  }
  arena_release(&passing);
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      check_arguments(diagnostics, binding, binding->results,
                      intrinsic->results.count);
      check_arguments(diagnostics, binding, binding->arguments,
                      intrinsic->parameters.count);
    }
  }
}
