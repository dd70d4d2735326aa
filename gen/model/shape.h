// Where an instruction's operands stand: a small tree whose leaves are operands
// and literal text.
#ifndef PTXSPEC_MODEL_SHAPE_H
#define PTXSPEC_MODEL_SHAPE_H

#include "base/buffer.h"
#include "model/operand.h"

typedef enum ShapeKind {
  SHAPE_OPERAND,
  SHAPE_LITERAL, // A hole's value, a number, a special register, or `_`.
  // The rest are groups, which have parts.
  SHAPE_LIST,    // a, b. It is the root, and the only group that may be empty.
  SHAPE_PAIR,    // d|p
  SHAPE_ADDRESS, // [a, b]
  SHAPE_SUM,     // a+offset, within an address. The offset is an immediate.
  SHAPE_BRACES,  // {a, b, b}. No part is a vector, and an operand may repeat.
  SHAPE_PARENTHESES, // (a, b)
} ShapeKind;

typedef struct Shape {
  ShapeKind kind;
  const Operand *operand; // Of SHAPE_OPERAND.
  const char *text;       // Of SHAPE_LITERAL.
  const char *suffix; // What follows an operand or an address: ".b0". Or NULL.
  VEC(struct Shape) parts;
} Shape;

typedef struct Punctuation {
  const char *open, *separator, *close;
} Punctuation;

// What stands around and between the parts of a group.
Punctuation shape_punctuation(ShapeKind kind);

// Says how write_instruction writes. Without `write_operand`, an operand is its
// name. Without `write_text`, all other text goes to `out` as it is.
typedef struct ShapeWriter ShapeWriter;
struct ShapeWriter {
  Buffer *out;
  void *context;
  void (*write_operand)(const ShapeWriter *writer, const Operand *operand);
  void (*write_text)(const ShapeWriter *writer, const char *text);
};

// Writes the mnemonic, the operands and the semicolon.
void write_instruction(const ShapeWriter *writer, const char *mnemonic,
                       const Shape *shape);

// Whether the operand is a pointer that stands alone in brackets, where a
// compiler may add an offset to it.
bool shape_has_address(const Shape *shape, const Operand *operand);

#endif
