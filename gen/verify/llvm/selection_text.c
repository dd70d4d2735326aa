#include "verify/llvm/selection_text.h"

#include "base/text.h"
#include "verify/llvm/selection_expect.h"

#include <ctype.h>
#include <inttypes.h>

const char *printed_by_pattern(Arena *arena, const Pattern *pattern,
                               const Map *labels) {
  Buffer text = {.arena = arena};
  const char *at = pattern->text;
  for (const char *name = NULL; (name = next_text_operand(&at, &text));) {
    const char *label = map_get(labels, name);
    buffer_printf(&text, "%s%s", label ? "" : "$", label ? label : name);
  }
  Buffer tidy = {.arena = arena};
  for (at = buffer_text(&text); *at; at++)
    if (!isspace((unsigned char)*at))
      buffer_putc(&tidy, *at);
    else if (!isspace((unsigned char)at[1]))
      buffer_putc(&tidy, ' ');
  return buffer_text(&tidy);
}

// A scoped block, and what it has around the instruction.
typedef struct Block {
  Arena *arena;
  const Binding *binding;
  Buffer declarations, before, after;
  Map texts; // What the instruction has for each operand, by its name.
} Block;

static const char *join_registers(Arena *arena, const Operand *operand,
                                  Strings registers) {
  return operand->type.length > 0 || registers.count > 1
             ? text_format(arena, "{%s}", text_join(arena, registers, ", "))
             : registers.items[0];
}

static const char *labels_of(Arena *arena, const Operand *operand) {
  Strings labels = {0};
  for (uint32_t part = 0; part < registers_of(&operand->type); part++)
    VEC_PUSH(arena, &labels, register_label(arena, operand, part));
  return join_registers(arena, operand, labels);
}

// The instruction that copies a value between registers of these widths.
static const char *copy_mnemonic(Arena *arena, const ScalarType *type, int to,
                                 int from) {
  const char *sign = type->is_signed ? "s" : "u";
  return to == from ? text_format(arena, "mov.%s", type->name)
                    : text_format(arena, "cvt.%s%d.%s%d", sign, to, sign, from);
}

// Stages an operand in a scratch register, because LLVM has no register as wide
// as the operand, or none as narrow.
static const char *add_staged(Block *block, const Operand *operand) {
  Arena *arena = block->arena;
  const ScalarType *type = operand->type.scalar;
  int outside = type->carrier ? type->carrier->bits : type->bits;
  const char *own = text_format(arena, "%%%s_b%d", operand->name, type->bits);
  const char *labels = labels_of(arena, operand);
  buffer_printf(&block->declarations, ".reg .%s %s; ", type->name, own);
  if (operand_is_input(operand))
    buffer_printf(&block->before, "%s %s, %s; ",
                  copy_mnemonic(arena, type, type->bits, outside), own, labels);
  if (binding_returns(block->binding, operand))
    buffer_printf(&block->after, "%s %s, %s; ",
                  copy_mnemonic(arena, type, outside, type->bits), labels, own);
  return own;
}

// The intrinsic drops this output, so it goes to a scratch register, where it
// cannot clobber one of the caller's values.
static const char *add_dropped(Block *block, const Operand *operand) {
  Arena *arena = block->arena;
  const Type *type = &operand->type;
  int bits = type->scalar ? type->scalar->bits : type_address_bits(type);
  const char *kind = bits > 1 ? text_format(arena, "b%d", bits) : "pred";
  const char *stem = text_format(arena, "%%%s_b%d", operand->name, bits);
  buffer_printf(
      &block->declarations, ".reg .%s %s%s; ", kind, stem,
      type->length ? text_format(arena, "_<%" PRIu32 ">", type->length) : "");
  Strings registers = {0};
  for (uint32_t part = 0; part < registers_of(type); part++) {
    VEC_PUSH(arena, &registers,
             type->length ? text_format(arena, "%s_%" PRIu32, stem, part)
                          : stem);
    if (operand_is_input(operand))
      buffer_printf(&block->before, "mov.%s %s, %s; ", kind,
                    VEC_LAST(registers), register_label(arena, operand, part));
  }
  return join_registers(arena, operand, registers);
}

static const char *add_operand(Block *block, const Operand *operand) {
  const Type *type = &operand->type;
  if (type_is_fixed(type))
    return text_format(block->arena, "%" PRId64, type->values->low);
  if (type->kind == TYPE_REGISTER &&
      (type->scalar->carrier || type->scalar->bits > WIDEST_REGISTER_BITS))
    return add_staged(block, operand);
  if (operand_is_output(operand) && !binding_returns(block->binding, operand))
    return add_dropped(block, operand);
  return labels_of(block->arena, operand);
}

static void write_operand(const ShapeWriter *writer, const Operand *operand) {
  buffer_puts(writer->out, map_get(writer->context, operand->name));
}

const char *printed_by_spec(Arena *arena, const Binding *binding) {
  const Variant *variant = binding->variant;
  Buffer text = {.arena = arena};
  Block block = {arena, binding, text, text, text, {.arena = arena}};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    map_add(&block.texts, operand->name, add_operand(&block, operand));
  }
  write_instruction(&(ShapeWriter){&text, &block.texts, write_operand, NULL},
                    variant->mnemonic, &variant->shape);
  if (block.declarations.size == 0)
    return buffer_text(&text);
  return text_format(arena, "{ %s%s%s %s}", buffer_text(&block.declarations),
                     buffer_text(&block.before), buffer_text(&text),
                     buffer_text(&block.after));
}
