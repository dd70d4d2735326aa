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

// One operand or result in a pattern. Its texts are "" if it has none.
typedef struct Leaf {
  LeafKind kind;
  const char *name;
  const char *type; // A value type: i32, v2f16, iPTR.
  const char *test; // Of an immediate, in C++.
  const char *tie;  // Of an argument: the result that shares its register.
  int64_t constant;
  bool is_unsigned;        // An immediate that prints without a sign.
  bool has_register_class; // The instruction lists it with one.
} Leaf;

typedef VEC(Leaf) Leaves;

// Whether it takes a constant, and prints it.
static inline bool leaf_is_immediate(const Leaf *leaf) {
  return leaf->kind == LEAF_IMM || leaf->kind == LEAF_TIMM ||
         leaf->kind == LEAF_FPIMM;
}

enum { ANY_ADDRSPACE = -1 };

typedef struct Pattern {
  const char *instruction; // The record's name,
  const char *place;       // and "file:line".
  bool is_node;  // It has a leaf for each register, not for each parameter.
  int addrspace; // That it demands of the overloaded pointer.
  Leaves results, arguments;
  const char *text;      // What it prints, with `$name` for operands.
  const char *condition; // All its predicates, in C++.
  bool is_convergent;
  bool has_side_effects;   // The instruction says so itself.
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
  Strings unread_places; // Of each `Pat` that is more than a use of reg_or_imm.
} Selectables;

// `dump` is llvm-tblgen's JSON of a target. Nothing points into it afterwards.
Selectables selectables_of_dump(Arena *arena, json_t *dump);

// Finds the next `$name` or `${name}` in a pattern's text. It copies what comes
// before to `out`, moves `*at` past it and returns the name; NULL at the end.
const char *next_text_operand(const char **at, Buffer *out);
// The position of the leaf with the name, or -1.
int find_leaf(Leaves leaves, const char *name);

#endif
