// Finds the inline asm in C, C++, CUDA and LLVM IR. Nothing is preprocessed:
// what a macro would fill in becomes a hole in the template.
#ifndef PTXSPEC_PTX_ASM_H
#define PTXSPEC_PTX_ASM_H

#include "ptx/scope.h"

// One operand of an asm statement.
typedef struct AsmArgument {
  const char *name;       // What stands in `[name]`, or NULL.
  const char *constraint; // "=r"
  const char *literal;    // Its value, if that is a plain integer; else NULL.
  uint32_t begin, end;    // Of its constraint, in the source.
} AsmArgument;

typedef struct AsmStatement {
  uint32_t begin, end; // Of its keyword, in the source.
  bool is_ir;
  // The PTX, in which each placeholder is written with its number.
  const char *text;
  const uint32_t
      *origins; // For each byte of it and its NUL, that in the source.
  VEC(AsmArgument) arguments;
  bool is_volatile, clobbers_memory;
  // A macro or an `#if` may hide `volatile`, or operands and clobbers.
  bool has_hidden_qualifier, has_hidden_arguments;
} AsmStatement;

typedef struct FoundAsm {
  VEC(AsmStatement) statements;
  // What the source ends within, such as "comment", or NULL; and where that
  // starts. A statement that is cut short is the last of `statements`.
  const char *cut;
  uint32_t cut_at;
} FoundAsm;

FoundAsm find_asm_in_c(Arena *arena, const char *source);
FoundAsm find_asm_in_ir(Arena *arena, const char *source);

// A scope that has the statement's placeholders.
PtxScope asm_scope(Arena *arena, const Isa *isa, const AsmStatement *statement);
// The index of the argument that a placeholder stands for, or else their count.
uint32_t asm_argument_index(const AsmStatement *statement,
                            PtxToken placeholder);
// The index of the output whose register an input shares, or else `index`.
uint32_t asm_tied_index(const AsmStatement *statement, uint32_t index);

static inline bool asm_is_output(AsmArgument argument) {
  return strpbrk(argument.constraint, "=+") != NULL;
}

#endif
