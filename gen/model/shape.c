#include "model/shape.h"

Punctuation shape_punctuation(ShapeKind kind) {
  switch (kind) {
  case SHAPE_OPERAND:
  case SHAPE_LITERAL:
    break;
  case SHAPE_LIST:
    return (Punctuation){"", ", ", ""};
  case SHAPE_PAIR:
    return (Punctuation){"", "|", ""};
  case SHAPE_ADDRESS:
    return (Punctuation){"[", ", ", "]"};
  case SHAPE_SUM:
    return (Punctuation){"", "+", ""};
  case SHAPE_BRACES:
    return (Punctuation){"{", ", ", "}"};
  case SHAPE_PARENTHESES:
    return (Punctuation){"(", ", ", ")"};
  }
  return (Punctuation){"", "", ""};
}

static void write_text(const ShapeWriter *writer, const char *text) {
  if (writer->write_text)
    writer->write_text(writer, text);
  else
    buffer_puts(writer->out, text);
}

static void write_shape(const ShapeWriter *writer, const Shape *shape) {
  Punctuation marks = shape_punctuation(shape->kind);
  write_text(writer, marks.open);
  if (shape->operand && writer->write_operand)
    writer->write_operand(writer, shape->operand);
  else if (shape->operand || shape->text)
    write_text(writer, shape->operand ? shape->operand->name : shape->text);
  VEC_EACH_REF(const Shape *, part, shape->parts) {
    if (part_index > 0)
      write_text(writer, marks.separator);
    write_shape(writer, part);
  }
  write_text(writer, marks.close);
  if (shape->suffix)
    write_text(writer, shape->suffix);
}

void write_instruction(const ShapeWriter *writer, const char *mnemonic,
                       const Shape *shape) {
  write_text(writer, mnemonic);
  if (shape->parts.count > 0)
    write_text(writer, " ");
  write_shape(writer, shape);
  write_text(writer, ";");
}

bool shape_has_address(const Shape *shape, const Operand *operand) {
  VEC_EACH_REF(const Shape *, part, shape->parts) {
    if (part->kind == SHAPE_ADDRESS && part->parts.count == 1 &&
        part->parts.items[0].operand == operand)
      return operand->type.kind == TYPE_POINTER;
  }
  return false;
}
