// The C signature of a variant: its wrapper's return type and parameters.
#ifndef PTXSPEC_EMIT_C_SIGNATURE_H
#define PTXSPEC_EMIT_C_SIGNATURE_H

#include "lower/pieces.h"
#include "model/model.h"

typedef struct CParameter {
  const Operand *operand;
  const char *name; // Unique, and no keyword of C or C++.
  // The type of the value or of each element: "uint32_t", "const void *".
  const char *type;
  uint32_t length; // The array's length, or 0 for a scalar.
} CParameter;

// An operand that is wider than any C type is two parameters, low half first.
typedef struct Signature {
  const Variant *variant;
  const Operand *returned;   // NULL for void.
  const char *returned_name; // An unused variable name for it.
  const char *return_type;
  VEC(CParameter) parameters; // The other outputs, then the inputs.
  const char *name;
  bool takes_options; // They are its first parameter.
  // It takes an immediate or options, so it cannot be a function.
  bool is_macro;
} Signature;

// The variant must have a wrapper.
Signature signature_of(Arena *arena, const Variant *variant);
// The signature of the variant's second wrapper, which takes its options as a
// string literal.
Signature signature_with_options(Arena *arena, Signature signature);

// "void ptx_x(void *addr, uint32_t count)". A macro is shown as a function.
const char *signature_text(Arena *arena, const Signature *signature);
// "const int32_t coords[2]", "bool *p".
const char *parameter_declaration(Arena *arena, const CParameter *parameter);
// A type and a name, with a space between them unless the type ends in `*`.
const char *c_declaration(Arena *arena, const char *type, const char *name);

// Whether C holds it as a pointer. An address that no generic pointer reaches
// is an integer.
static inline bool type_is_c_pointer(const Type *type) {
  return type->kind == TYPE_POINTER && (!type->space || type->space->cvta);
}

// Whether a constant argument for this register is checked and stays a
// constant. That is needed only if the constant's values are limited, since
// ptxas generates the same code for a constant in a register.
static inline bool operand_keeps_constant(const Variant *variant,
                                          const Operand *operand) {
  return operand->constants && operand->type.length == 0 &&
         operand->access == ACCESS_IN &&
         !variant_overrules(variant, operand->name) &&
         staging_of(&operand->type, MEDIUM_INLINE_ASM) == STAGING_NONE;
}

// The values that a macro takes for an immediate: those of the spec, or else
// all that its type can hold.
IntegerSet immediate_values(const Type *type);

#endif
