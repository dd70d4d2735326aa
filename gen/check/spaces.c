// Checks the state space of each address against the spelling, and against the
// pointer that an intrinsic takes for it. ptxas sees only a register there, so
// no tool would notice a mismatch.
#include "check/check.h"

#include "base/text.h"

typedef VEC(const Space *) Spaces;

// A modifier such as .param::entry names the space before its colons, unless it
// is a space of its own.
static const Space *space_named(const Map *by_name, const char *at) {
  const Space *space = map_get_bytes(by_name, at, 1 + strcspn(at + 1, "."));
  return space ? space : map_get_bytes(by_name, at, 1 + strcspn(at + 1, ".:"));
}

static void find_spaces(const Map *by_name, const char *mnemonic,
                        Spaces *spaces) {
  spaces->count = 0;
  for (const char *at = mnemonic; (at = strchr(at, '.')); at++) {
    const Space *space = space_named(by_name, at);
    if (space)
      VEC_PUSH(by_name->arena, spaces, space);
  }
}

static const char *address_phrase(Arena *arena, const Space *space) {
  return space ? text_format(arena, "a '%s' address", space->name)
               : "a generic address";
}

static void add_remedy(Diagnostic *warning, const Operand *operand) {
  add_note(fail_if_strict(warning), NO_SPAN,
           "if that is meant, add: despite %s because \"...\";", operand->name);
}

// Returns the pointer in an address such as [a] or [a+4], or NULL. An address
// with coordinates points to a descriptor, whose space the spelling does not
// name.
static const Operand *plain_pointer(const Shape *address) {
  const Shape *base = address->parts.items;
  if (base->kind == SHAPE_SUM)
    base = base->parts.items;
  return address->parts.count == 1 && base->operand &&
                 base->operand->type.kind == TYPE_POINTER
             ? base->operand
             : NULL;
}

// The Nth address must be in the Nth space that the mnemonic names. Any further
// address may be in any of those spaces.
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

static void check_pointer(Diagnostics *diagnostics, const Variant *variant,
                          const Operand *pointer, Spaces named,
                          uint32_t position) {
  if (space_fits(&pointer->type, named, position) ||
      variant_overrules(variant, pointer->name))
    return;
  Arena *arena = diagnostics->arena;
  const Space *wanted =
      named.count == 0 ? NULL
                       : named.items[position < named.count ? position : 0];
  add_remedy(report_warning(diagnostics, pointer->span, "space-mismatch",
                            "'%s' is %s, but '%s' takes %s there",
                            pointer->name,
                            address_phrase(arena, pointer->type.space),
                            variant->mnemonic, address_phrase(arena, wanted)),
             pointer);
}

// Returns how many addresses in brackets there are.
static uint32_t check_addresses(Diagnostics *diagnostics,
                                const Variant *variant, Spaces named) {
  uint32_t position = 0;
  VEC_EACH_REF(const Shape *, part, variant->shape.parts) {
    const Operand *pointer =
        part->kind == SHAPE_ADDRESS ? plain_pointer(part) : NULL;
    // No spelling names a space that generic addresses cannot reach.
    if (part->kind != SHAPE_ADDRESS ||
        (pointer && pointer->type.space && !pointer->type.space->cvta))
      continue;
    if (pointer)
      check_pointer(diagnostics, variant, pointer, named, position);
    position++;
  }
  return position;
}

// If no operand is in brackets, a space in the mnemonic applies to the pointer
// operands.
static void check_bare_pointers(Diagnostics *diagnostics, const Model *model,
                                const Variant *variant, Spaces named) {
  const char *opcode =
      text_format(diagnostics->arena, ".%.*s",
                  (int)strcspn(variant->mnemonic, "."), variant->mnemonic);
  if (strings_contain(model->generic_opcodes, opcode))
    return;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    const Type *type = &operand->type;
    if (type->kind == TYPE_POINTER && (!type->space || type->space->cvta))
      check_pointer(diagnostics, variant, operand, named, named.count);
  }
}

// An option leaves the operands as they are, so it cannot change their space.
static void check_options(Diagnostics *diagnostics, const Isa *isa,
                          const OptionTable *options) {
  VEC_EACH(ModifierOption, option, options->list) {
    if (isa_space(isa, option.modifier))
      add_note(fail_if_strict(report_warning(
                   diagnostics, option.span, "space-mismatch",
                   "'%s' is a state space, which changes what an address means",
                   option.modifier)),
               NO_SPAN, "give '%s' its values with `for`", option.name);
  }
}

// An address in a plain space, such as .shared, is also valid in each space
// that extends that name, such as .shared::cluster.
static bool is_also_in(const Space *passed, const Space *own) {
  if (!passed || !own)
    return passed == own;
  size_t size = strcspn(own->name, ":");
  return passed->addrspace == own->addrspace ||
         (strncmp(passed->name, own->name, size) == 0 && !passed->name[size]);
}

static void check_arguments(Diagnostics *diagnostics, const Binding *binding,
                            const Argument *arguments, uint32_t count) {
  Arena *arena = diagnostics->arena;
  for (uint32_t i = 0; i < count; i++) {
    const Operand *operand = arguments[i].operand;
    const Space *passed = arguments[i].type.space;
    if (operand && !is_also_in(passed, operand->type.space) &&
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
  Map by_name = {.arena = diagnostics->arena};
  VEC_EACH(const Space *, space, model->isa.spaces) {
    map_add(&by_name, space->name, space);
  }
  Spaces named = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    find_spaces(&by_name, variant->mnemonic, &named);
    if (check_addresses(diagnostics, variant, named) == 0 && named.count > 0)
      check_bare_pointers(diagnostics, model, variant, named);
    if (variant->options)
      check_options(diagnostics, &model->isa, variant->options);
  }
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      check_arguments(diagnostics, binding, binding->results,
                      intrinsic->results.count);
      check_arguments(diagnostics, binding, binding->arguments,
                      intrinsic->parameters.count);
    }
  }
}
