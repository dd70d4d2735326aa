#include "lower/pieces.h"

Staging staging_of(const Type *type, Medium medium) {
  if (type->kind != TYPE_REGISTER || medium == MEDIUM_PTX)
    return STAGING_NONE;
  if (type->scalar->carrier)
    return STAGING_CARRIED;
  if (type->scalar->bits > HALF_BITS)
    return STAGING_HALVES;
  return type->scalar->bits == 1 && medium == MEDIUM_INLINE_ASM
             ? STAGING_PREDICATE
             : STAGING_NONE;
}

uint32_t count_pieces(const Type *type, Medium medium) {
  if (staging_of(type, medium) == STAGING_HALVES)
    return 2;
  return type->length ? type->length : 1;
}

static PieceKind piece_kind(const Type *type, Medium medium) {
  switch (type->kind) {
  case TYPE_POINTER:
    return PIECE_ADDRESS;
  case TYPE_IMMEDIATE:
    return PIECE_IMMEDIATE;
  case TYPE_SYMBOL:
    return PIECE_SYMBOL;
  case TYPE_REGISTER:
    break;
  }
  return type->length > 0 || count_pieces(type, medium) > 1 ? PIECE_PART
                                                            : PIECE_REGISTER;
}

Piece piece_of(const Operand *operand, Medium medium, uint32_t index) {
  return (Piece){piece_kind(&operand->type, medium), operand, index};
}
