#include "emit/c/signature.h"

#include "base/text.h"

// The keywords of C and C++, and the lower-case macros of their libraries and
// compilers, each between spaces.
static const char taken_words[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch"
    " char class co_await co_return co_yield compl complex concept const"
    " const_cast consteval constexpr constinit continue decltype default delete"
    " do double dynamic_cast else enum errno explicit export extern false float"
    " for friend goto i386 if imaginary inline int linux long mutable namespace"
    " new noexcept noreturn not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires restrict return short"
    " signed sizeof static static_assert static_cast stderr stdin stdout struct"
    " switch template this thread_local throw true try typedef typeid typename"
    " typeof typeof_unqual union unix unsigned using virtual void volatile"
    " while xor xor_eq ";

static bool is_taken_word(const char *name) {
  size_t size = strlen(name);
  // No keyword is one letter, which would be found inside many.
  for (const char *at = taken_words; size > 1 && (at = strstr(at, name)); at++)
    if (at[-1] == ' ' && at[size] == ' ')
      return true;
  return false;
}

// Whether a compiler, a library or our own headers may already use the name.
static bool is_reserved(const char *name) {
  bool looks_like_macro =
      name[1] && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
  return looks_like_macro || name[0] == '_' || text_ends_with(name, "_t") ||
         text_starts_with(name, "ptxspec_") || is_taken_word(name);
}

static bool has_parameter(const Signature *signature, const char *name) {
  VEC_EACH_REF(const CParameter *, parameter, signature->parameters) {
    if (text_equal(parameter->name, name))
      return true;
  }
  return false;
}

static const char *free_name(Arena *arena, const Signature *signature,
                             const char *name) {
  if (is_reserved(name))
    name = text_format(arena, "op_%s", name);
  while (has_parameter(signature, name))
    name = text_format(arena, "%s2", name);
  return name;
}

static const char *value_type(const Operand *operand) {
  const Type *type = &operand->type;
  switch (type->kind) {
  case TYPE_REGISTER:
  case TYPE_IMMEDIATE:
    return type->scalar->c_type;
  case TYPE_SYMBOL: // Its variant has no wrapper.
  case TYPE_POINTER:
    break;
  }
  if (!type_is_c_pointer(type))
    return type_address_bits(type) == 32 ? "uint32_t" : "uint64_t";
  return operand->is_written || operand_is_output(operand) ? "void *"
                                                           : "const void *";
}

static void add_parameter(Arena *arena, Signature *signature,
                          const Operand *operand, const char *name,
                          uint32_t length) {
  CParameter parameter = {operand, free_name(arena, signature, name),
                          value_type(operand), length};
  VEC_PUSH(arena, &signature->parameters, parameter);
}

static void add_operand(Arena *arena, Signature *signature,
                        const Operand *operand) {
  const Type *type = &operand->type;
  const char *name = operand->name;
  if (staging_of(type, MEDIUM_INLINE_ASM) != STAGING_HALVES) {
    add_parameter(arena, signature, operand, name, type->length);
  } else {
    add_parameter(arena, signature, operand, text_format(arena, "%s_lo", name),
                  0);
    add_parameter(arena, signature, operand, text_format(arena, "%s_hi", name),
                  0);
  }
}

// The variant's only output, if it is not read and one C value can hold it.
static const Operand *returned_operand(const Variant *variant) {
  const Operand *result = NULL;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (!operand_is_output(operand))
      continue;
    if (result || operand_is_input(operand) ||
        piece_of(operand, MEDIUM_INLINE_ASM, 0).kind == PIECE_PART)
      return NULL;
    result = operand;
  }
  return result;
}

Signature signature_of(Arena *arena, const Variant *variant) {
  Signature signature = {.variant = variant,
                         .returned = returned_operand(variant),
                         .return_type = "void",
                         .name = variant->c_name};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand_is_output(operand) && !signature.returned)
      add_operand(arena, &signature, operand);
  }
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand_is_output(operand) || type_is_fixed(&operand->type))
      continue;
    add_operand(arena, &signature, operand);
    signature.is_macro |= operand->type.kind == TYPE_IMMEDIATE;
  }
  if (signature.returned) {
    signature.return_type = value_type(signature.returned);
    signature.returned_name =
        free_name(arena, &signature, signature.returned->name);
  }
  return signature;
}

Signature signature_with_options(Arena *arena, Signature signature) {
  signature.name = text_concat(arena, signature.name, WITH_OPTIONS);
  signature.takes_options = true;
  signature.is_macro = true;
  return signature;
}

const char *c_declaration(Arena *arena, const char *type, const char *name) {
  return text_concat(arena, type, text_ends_with(type, "*") ? "" : " ", name);
}

const char *parameter_declaration(Arena *arena, const CParameter *parameter) {
  bool is_result = operand_is_output(parameter->operand);
  if (parameter->length > 0)
    return text_format(arena, "%s%s %s[%u]", is_result ? "" : "const ",
                       parameter->type, parameter->name, parameter->length);
  return c_declaration(arena, parameter->type,
                       is_result ? text_concat(arena, "*", parameter->name)
                                 : parameter->name);
}

const char *signature_text(Arena *arena, const Signature *signature) {
  Strings declarations = {0};
  VEC_EACH_REF(const CParameter *, parameter, signature->parameters) {
    VEC_PUSH(arena, &declarations, parameter_declaration(arena, parameter));
  }
  return text_format(
      arena, "%s(%s)",
      c_declaration(arena, signature->return_type, signature->name),
      declarations.count ? text_join(arena, declarations, ", ") : "void");
}

IntegerSet immediate_values(const Type *type) {
  if (type->values)
    return *type->values;
  const ScalarType *scalar = type->scalar;
  if (scalar->bits >= 64)
    return (IntegerSet){.low = INT64_MIN, .high = INT64_MAX, .step = 1};
  int64_t half = INT64_C(1) << (scalar->bits - 1);
  // PTX takes a negative literal for an unsigned type, as its bits.
  return (IntegerSet){.low = -half,
                      .high = (scalar->is_signed ? half : 2 * half) - 1,
                      .step = 1};
}
