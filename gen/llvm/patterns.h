// The selection patterns of intrinsics, as llvm-tblgen read them.
#ifndef PTXSPEC_LLVM_PATTERNS_H
#define PTXSPEC_LLVM_PATTERNS_H

#include "base/buffer.h"
#include "llvm/records.h"

typedef enum LeafKind {
  LEAF_REGISTER,
  LEAF_ADDRESS,
  LEAF_IMM,
  LEAF_TIMM,
  LEAF_FPIMM,
  LEAF_CONSTANT,
  LEAF_IGNORED,
  LEAF_UNREADABLE, // It matches nothing.
} LeafKind;

// One operand or result in a pattern. A string that does not apply is "".
typedef struct Leaf {
  LeafKind kind;
  const char *name;
  const char *type; // A value type: i32, v2f16, iPTR.
  const char *test; // The C++ predicate on an immediate.
  // For an argument, the name of the result that it is tied to.
  const char *tie;
  int64_t constant;
  bool is_unsigned; // An immediate that prints without a sign.
  // The instruction's operand list gives it a register class.
  bool has_register_class;
} Leaf;

typedef VEC(Leaf) Leaves;

// Whether it takes a constant, and prints it.
static inline bool leaf_is_immediate(const Leaf *leaf) {
  return leaf->kind == LEAF_IMM || leaf->kind == LEAF_TIMM ||
         leaf->kind == LEAF_FPIMM;
}

enum { ANY_ADDRSPACE = -1 };

typedef struct Pattern {
  const char *instruction; // The name of the instruction's record.
  const char *place;       // Where that is defined, as "file:line".
  // It matches a custom SDNode, and so has one leaf per register rather than
  // one per parameter.
  bool is_node;
  int addrspace; // The address space that the overloaded pointer must have.
  Leaves results, arguments;
  const char *text;      // The asm string, with `$name` for operands.
  const char *condition; // All its predicates, in C++.
  bool is_convergent;
  bool has_side_effects;   // The instruction sets hasSideEffects explicitly.
  Strings node_properties; // "SDNPHasChain". The index does not keep them.
} Pattern;

typedef VEC(const Pattern *) Patterns;

// An intrinsic of the dump, and the patterns that select it.
typedef struct Selectable {
  const Record *record;
  Patterns patterns;
} Selectable;

typedef struct Selectables {
  VEC(Selectable *) list;
  Map by_record;
  // The location of each `Pat` that does more than use reg_or_imm.
  Strings unread_places;
} Selectables;

// `dump` is llvm-tblgen's JSON for a target. The result does not point into it.
Selectables selectables_of_dump(Arena *arena, json_t *dump);

// Finds the next `$name` or `${name}` in a pattern's text. Copies the text
// before it to `out`, moves `*at` past it and returns the name. Returns NULL at
// the end of the text.
const char *next_text_operand(const char **at, Buffer *out);
// The position of the leaf with the name, or -1.
int find_leaf(Leaves leaves, const char *name);

#endif
