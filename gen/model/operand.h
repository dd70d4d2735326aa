// The operands of a variant, and their types.
#ifndef PTXSPEC_MODEL_OPERAND_H
#define PTXSPEC_MODEL_OPERAND_H

#include "model/integer_set.h"
#include "model/isa.h"

// Code that treats each kind in its own way has a `switch` with no `default`,
// so that the compiler lists the places where a new kind is missing.
typedef enum TypeKind {
  TYPE_REGISTER,
  TYPE_IMMEDIATE,
  TYPE_POINTER,
  TYPE_SYMBOL, // A label or the like. Its variant has no wrapper or binding.
} TypeKind;

typedef struct Type {
  TypeKind kind;
  // The number of registers in a vector, which may be 1. It is 0 for a scalar.
  uint32_t length;
  const ScalarType *scalar; // NULL for a pointer or a symbol.
  const SymbolKind *symbol;
  const Space *space;     // A pointer's own space; NULL if it is generic.
  const Space *points_to; // Where a generic pointer must point, or NULL.
  // The width of the register that holds a pointer, if the spelling fixes it.
  // Otherwise 0.
  int address_bits;
  bool is_handle; // A register through which memory is reached.
  // The values of an immediate, or those that a result may have. NULL for any.
  const IntegerSet *values;
} Type;

// As `list --json` writes it: "ptr", "ptr(.global)", "imm b32", "b32[4]".
const char *type_name(Arena *arena, const Type *type);
// As LLVM IR writes it: "i32", "<4 x i32>", "ptr addrspace(3)". A vector of one
// is a scalar.
const char *ir_type(Arena *arena, const Type *type);
// The type under which LLVM passes an operand: a narrow register is widened.
Type type_in_llvm(Type type);

// A pointer's LLVM address space; 0 for a generic pointer or any other type.
static inline int type_addrspace(const Type *type) {
  return type->space ? type->space->addrspace : 0;
}

enum { GENERIC_ADDRESS_BITS = 64 };

// The width of the register that holds a pointer, in inline asm.
static inline int type_address_bits(const Type *type) {
  if (type->address_bits)
    return type->address_bits;
  return type->space ? type->space->address_bits : GENERIC_ADDRESS_BITS;
}

// An immediate with one legal value, which is not a parameter of a wrapper.
static inline bool type_is_fixed(const Type *type) {
  return type->kind == TYPE_IMMEDIATE && type->values &&
         type->values->low == type->values->high;
}

// What the instruction does with the operand's own register.
typedef enum Access { ACCESS_IN, ACCESS_OUT, ACCESS_INOUT } Access;

// What an operand is. The variant's Shape says where it stands.
typedef struct Operand {
  const char *name;
  Access access;
  bool is_read, is_written; // These describe the memory that it points to.
  char negation;            // The '!' or '-' that may stand before it, or 0.
  bool takes_sink; // `_` may stand for this result, or for a vector's element.
  // A constant may stand in place of this register, or of each in a vector: one
  // of `constants`, or any of the register's type if that is NULL.
  bool takes_constant;
  const IntegerSet *constants;
  // Patterns for the suffixes that may follow it, or NULL; see suffixes.h.
  const Strings *suffixes;
  Type type;
  Span span; // Its declaration.
} Operand;

// What a spec writes after the operand's name: "u32 or imm in 0..15".
const char *operand_declaration_text(Arena *arena, const Operand *operand);

// Whether LLVM passes a value of the type just as PTX holds it: in one
// register.
static inline bool type_is_common_register(const Type *type) {
  return type->kind == TYPE_REGISTER && type->length == 0 &&
         type->scalar->bits <= 64 && !type->scalar->carrier;
}

// Whether selection can print a constant for it, and need not load a register.
static inline bool operand_selects_constant(const Operand *operand) {
  return operand->takes_constant && type_is_common_register(&operand->type);
}

static inline bool operand_is_input(const Operand *operand) {
  return operand->access != ACCESS_OUT;
}

static inline bool operand_is_output(const Operand *operand) {
  return operand->access != ACCESS_IN;
}

#endif
