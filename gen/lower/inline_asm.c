#include "lower/inline_asm.h"

#include "base/text.h"

typedef struct AsmBuilder {
  Arena *arena;
  const Variant *variant;
  char sigil;
  InlineAsm result;
  // For each operand, the asm operand number of its first piece.
  uint32_t *first_numbers;
  VEC(const Operand *) staged;
} AsmBuilder;

static const char *constraint_letter(const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    return type_address_bits(type) == 32 ? "r" : "l";
  case TYPE_IMMEDIATE:
  case TYPE_SYMBOL: // Its variant has no wrapper.
    return "n";
  case TYPE_REGISTER:
    break;
  }
  return type->scalar->constraint;
}

static void add_operand(AsmBuilder *builder, const Operand *operand) {
  static const char *const modifiers[] = {
      [ACCESS_IN] = "", [ACCESS_OUT] = "=", [ACCESS_INOUT] = "+"};
  Arena *arena = builder->arena;
  const Type *type = &operand->type;
  AsmOperand added = {.constraint =
                          text_concat(arena, modifiers[operand->access],
                                      constraint_letter(type))};
  if (staging_of(type, MEDIUM_INLINE_ASM) != STAGING_NONE) {
    // The name has no `%`, so it cannot shadow one of the compiler's registers.
    added.scratch =
        text_format(arena, "%c%u", type->scalar->bits == 1 ? 'p' : 'q',
                    builder->staged.count);
    VEC_PUSH(arena, &builder->staged, operand);
  }
  builder->first_numbers[operand - builder->variant->operands.items] =
      builder->result.operands.count;
  for (uint32_t i = 0; i < count_pieces(type, MEDIUM_INLINE_ASM); i++) {
    added.piece = piece_of(operand, MEDIUM_INLINE_ASM, i);
    VEC_PUSH(arena, &builder->result.operands, added);
  }
}

static void write_piece(const Printer *printer, Piece piece) {
  const AsmBuilder *builder = printer->context;
  uint32_t number =
      builder->first_numbers[piece.operand - builder->variant->operands.items];
  if (piece.kind == PIECE_SCRATCH)
    buffer_puts(printer->out, builder->result.operands.items[number].scratch);
  else
    buffer_printf(printer->out, "%c%u", builder->sigil, number + piece.index);
}

// A special register starts with `%`, which C's templates must double.
static void write_text(const Printer *printer, const char *text) {
  const AsmBuilder *builder = printer->context;
  for (; *text; text++) {
    buffer_putc(printer->out, *text);
    if (*text == builder->sigil)
      buffer_putc(printer->out, *text);
  }
}

static void write_staging(const Printer *printer, const Operand *operand,
                          StagingStep step) {
  if (print_staging(printer, operand, step))
    buffer_putc(printer->out, ' ');
}

static const char *template_text(AsmBuilder *builder) {
  Buffer out = {.arena = builder->arena};
  Printer printer = {&out,        MEDIUM_INLINE_ASM, builder,
                     write_piece, write_text,        NULL};
  bool has_block = builder->staged.count > 0;
  buffer_puts(&out, has_block ? "{ " : "");
  VEC_EACH(const Operand *, operand, builder->staged) {
    write_staging(&printer, operand, STEP_DECLARE);
    write_staging(&printer, operand, STEP_LOAD);
  }
  const Variant *variant = builder->variant;
  if (variant->options)
    builder->result.options_offset =
        out.size +
        variant->option_offsets[variant->options->list.items[0].position];
  print_instruction(&printer, variant);
  buffer_puts(&out, has_block ? " " : "");
  VEC_EACH(const Operand *, operand, builder->staged) {
    write_staging(&printer, operand, STEP_STORE);
  }
  buffer_puts(&out, has_block ? "}" : "");
  return buffer_text(&out);
}

InlineAsm inline_asm_of(Arena *arena, const Variant *variant, char sigil) {
  AsmBuilder builder = {
      .arena = arena,
      .variant = variant,
      .sigil = sigil,
      .first_numbers = NEW_ARRAY(arena, uint32_t, variant->operands.count)};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand_is_output(operand))
      add_operand(&builder, operand);
  }
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (!operand_is_output(operand) && !type_is_fixed(&operand->type))
      add_operand(&builder, operand);
  }
  builder.result.text = template_text(&builder);
  // Even a pure instruction must stay where it is, if it is convergent.
  builder.result.has_side_effects = variant->effects != EFFECT_NONE;
  builder.result.clobbers_memory = variant->effects & EFFECTS_ON_MEMORY;
  return builder.result;
}
