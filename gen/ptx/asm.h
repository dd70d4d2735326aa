// Finds the inline asm in C, C++, CUDA and LLVM IR. Nothing is preprocessed:
// what a macro would fill in becomes a hole in the template.
#ifndef PTXSPEC_PTX_ASM_H
#define PTXSPEC_PTX_ASM_H

#include "ptx/scope.h"

// One operand of an asm statement.
typedef struct AsmArgument {
  const char *name;       // The name in `[name]`, or NULL.
  const char *constraint; // For example, "=r".
  const char *literal;    // Its value if that is a plain integer, or NULL.
  uint32_t begin, end;    // Where its constraint stands in the source.
} AsmArgument;

typedef struct AsmStatement {
  uint32_t begin, end; // Where its keyword stands in the source.
  bool is_ir;
  // The PTX, in which each placeholder is written with its number.
  const char *text;
  // For each byte of `text`, including the NUL, its offset in the source.
  const uint32_t *origins;
  VEC(AsmArgument) arguments;
  bool is_volatile, clobbers_memory;
  // A macro or an `#if` may hide `volatile`, or operands and clobbers.
  bool has_hidden_qualifier, has_hidden_arguments;
} AsmStatement;

typedef struct FoundAsm {
  VEC(AsmStatement) statements;
  // If the source ends too early, these say what is left open, such as
  // "comment", and where that starts. Otherwise `cut` is NULL. An asm statement
  // that is left open is the last of `statements`.
  const char *cut;
  uint32_t cut_at;
} FoundAsm;

FoundAsm find_asm_in_c(Arena *arena, const char *source);
FoundAsm find_asm_in_ir(Arena *arena, const char *source);

// Returns a scope that declares the statement's placeholders.
PtxScope asm_scope(Arena *arena, const Isa *isa, const AsmStatement *statement);
// Returns the index of the argument that a placeholder stands for. If there is
// no such argument, returns the number of arguments.
uint32_t asm_argument_index(const AsmStatement *statement,
                            PtxToken placeholder);
// If the argument is an input that is tied to an output, as by "0", returns the
// index of that output. Otherwise returns `index`.
uint32_t asm_tied_index(const AsmStatement *statement, uint32_t index);

static inline bool asm_is_output(AsmArgument argument) {
  return strpbrk(argument.constraint, "=+") != NULL;
}

#endif
