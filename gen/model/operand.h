// The operands of a variant, and their types.
#ifndef PTXSPEC_MODEL_OPERAND_H
#define PTXSPEC_MODEL_OPERAND_H

#include "model/isa.h"

// The legal values of an immediate or a constant; never empty.
typedef struct IntegerSet {
  int64_t low, high;   // Both are members.
  int64_t step;        // 0 if the members are not evenly spaced.
  VEC(int64_t) listed; // The members in order, if the step is 0.
} IntegerSet;

// Takes the values in any order, with repeats, and sorts them in place.
const IntegerSet *integer_set_of(Arena *arena, int64_t *values, size_t count);
bool integer_set_contains(const IntegerSet *set, int64_t value);
bool integer_set_has_holes(const IntegerSet *set);
// Either may be NULL.
bool integer_set_equal(const IntegerSet *a, const IntegerSet *b);
// NULL, for any integer, if either is. Of two different sets with many members,
// it gives all from the lowest to the highest.
const IntegerSet *integer_set_union(Arena *arena, const IntegerSet *a,
                                    const IntegerSet *b);
// As a spec writes it: "{128}", "0..15", "24..256 step 8".
const char *integer_set_text(Arena *arena, const IntegerSet *set);

// Code that treats each kind in its own way has a `switch` with no `default`,
// so that the compiler lists the places where a new kind is missing.
typedef enum TypeKind { TYPE_REGISTER, TYPE_IMMEDIATE, TYPE_POINTER } TypeKind;

typedef struct Type {
  TypeKind kind;
  uint32_t length;          // Of a vector of registers, even of one; else 0.
  const ScalarType *scalar; // NULL for a pointer.
  const Space *space;       // A pointer's own space; NULL if it is generic.
  const Space *points_to;   // Where a generic pointer must point, or NULL.
  const IntegerSet *values; // An immediate's; NULL if any will do.
} Type;

// As `list --json` writes it: "ptr", "ptr(.global)", "imm b32", "b32[4]".
const char *type_name(Arena *arena, const Type *type);

// A pointer's LLVM address space; 0 for a generic pointer or any other type.
static inline int type_addrspace(const Type *type) {
  return type->space ? type->space->addrspace : 0;
}

enum { GENERIC_ADDRESS_BITS = 64 };

// The width of the register that holds a pointer, in inline asm.
static inline int type_address_bits(const Type *type) {
  return type->space ? type->space->address_bits : GENERIC_ADDRESS_BITS;
}

// An immediate with one legal value, which is no parameter of a wrapper.
static inline bool type_is_fixed(const Type *type) {
  return type->values && type->values->low == type->values->high;
}

// What the instruction does with the operand's own register.
typedef enum Access { ACCESS_IN, ACCESS_OUT, ACCESS_INOUT } Access;

// What an operand is. The variant's Shape says where it stands.
typedef struct Operand {
  const char *name;
  Access access;
  bool is_read, is_written; // The memory that it points to.
  Type type;
  Span span; // Its declaration.
} Operand;

static inline bool operand_is_input(const Operand *operand) {
  return operand->access != ACCESS_OUT;
}

static inline bool operand_is_output(const Operand *operand) {
  return operand->access != ACCESS_IN;
}

#endif
