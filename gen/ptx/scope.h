// The names that PTX text has declared so far, and what each one is.
#ifndef PTXSPEC_PTX_SCOPE_H
#define PTXSPEC_PTX_SCOPE_H

#include "model/isa.h"
#include "ptx/statements.h"

typedef enum PtxNameKind {
  PTX_REGISTER,
  PTX_VARIABLE, // A function or a texture too.
  PTX_CONSTANT, // An operand of inline asm whose value the compiler fills in.
} PtxNameKind;

typedef struct PtxName {
  PtxNameKind kind;
  // Of a register: its width, which is 0 if unknown; its type, which is NULL if
  // only the width is known; and its length, which is 0 unless it is a vector.
  int bits;
  const ScalarType *type;
  uint32_t length;
  const Space *space; // Of a variable, if it has one.
} PtxName;

typedef struct PtxScope {
  Arena *arena;
  const Isa *isa;
  Map slots;  // By name.
  Map series; // By the stem of a declaration such as `%r<8>`.
  VEC(struct Declaration *) declarations; // The innermost comes last.
  uint32_t depth;
  uint32_t register_count; // Of the declarations in force.
  bool is_module;          // It has seen every declaration there is.
  bool has_all_placeholders;
} PtxScope;

PtxScope ptx_scope(Arena *arena, const Isa *isa);
void ptx_declare(PtxScope *scope, const char *name, PtxName what);
// Takes note of what the statement declares, or of a block's start or end.
void ptx_scope_follow(PtxScope *scope, const PtxStatement *statement);

// Looks up the text up to its first dot. Returns NULL if it is not declared.
const PtxName *ptx_look_up(const PtxScope *scope, const char *text);
// Whether it is a fault that this name is not declared. In a sketch that
// declares no register, it is not.
bool ptx_must_be_declared(const PtxScope *scope, PtxToken name);

#endif
