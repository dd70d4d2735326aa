// The names that PTX text has declared so far, and what each one is.
#ifndef PTXSPEC_PTX_SCOPE_H
#define PTXSPEC_PTX_SCOPE_H

#include "model/isa.h"
#include "ptx/statements.h"

typedef enum PtxNameKind {
  PTX_REGISTER,
  PTX_VARIABLE, // This includes functions and textures.
  PTX_CONSTANT, // An operand of inline asm whose value the compiler fills in.
} PtxNameKind;

typedef struct PtxName {
  PtxNameKind kind;
  int bits;               // A register's width, or 0 if that is unknown.
  const ScalarType *type; // NULL if only the width is known.
  uint32_t length;        // 0 unless it is a vector register.
  const Space *space;     // A variable's state space, or NULL.
} PtxName;

typedef struct PtxScope {
  Arena *arena;
  const Isa *isa;
  Map singles; // By name.
  Map series;  // By the prefix of a declaration such as `%r<8>`.
  VEC(struct Declaration *) declarations; // The innermost comes last.
  uint32_t depth;
  uint32_t register_count; // How many of the declarations are of registers.
  bool is_module; // The text is a whole module, so no declaration is missing.
  bool has_all_placeholders; // Every operand of the asm statement is declared.
} PtxScope;

PtxScope ptx_scope(Arena *arena, const Isa *isa);
void ptx_declare(PtxScope *scope, const char *name, PtxName what);
// Records what the statement declares, or that it opens or closes a block.
void ptx_scope_follow(PtxScope *scope, const PtxStatement *statement);

// Looks up the text up to its first dot. Returns NULL if it is not declared.
const PtxName *ptx_look_up(const PtxScope *scope, const char *text);
// Whether the name is an error if it is not declared. People often leave out
// all the register declarations of a function, and then any name is accepted.
bool ptx_must_be_declared(const PtxScope *scope, PtxToken name);

#endif
