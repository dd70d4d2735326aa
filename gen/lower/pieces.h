// Lowers an operand to pieces, each of which is one register or one number. A
// value that the surrounding code has no register for is staged: a scoped block
// declares a scratch register, and moves the value in or out.
#ifndef PTXSPEC_LOWER_PIECES_H
#define PTXSPEC_LOWER_PIECES_H

#include "model/operand.h"

enum { HALF_BITS = 64 };

// The code around an instruction, which decides what registers there are.
typedef enum Medium {
  MEDIUM_PTX, // Plain PTX has every kind of register.
  // A selection pattern has no registers below 16 bits or above 64.
  MEDIUM_SELECTION,
  MEDIUM_INLINE_ASM, // Inline asm has no predicates either.
} Medium;

typedef enum Staging {
  STAGING_NONE,
  STAGING_PREDICATE, // It is passed as an integer, which is 0 for false.
  STAGING_HALVES,    // It is passed as two halves, the low one first.
  STAGING_CARRIED,   // It is passed in its type's wider `carrier` type.
} Staging;

typedef enum PieceKind {
  PIECE_REGISTER, // A whole scalar.
  PIECE_PART,     // An element of a vector, or a half.
  PIECE_ADDRESS,
  PIECE_IMMEDIATE,
  PIECE_SYMBOL,
  PIECE_SCRATCH, // The register in which the operand is staged.
} PieceKind;

typedef struct Piece {
  PieceKind kind;
  const Operand *operand;
  uint32_t index; // Which element or half, for PIECE_PART.
} Piece;

Staging staging_of(const Type *type, Medium medium);
// The pieces that the medium passes for a value, without any scratch register.
uint32_t count_pieces(const Type *type, Medium medium);
Piece piece_of(const Operand *operand, Medium medium, uint32_t index);

#endif
