// Writes a variant as PTX that ptxas can judge, and reads what it objects to.
#include "verify/ptxas/probe.h"

#include "base/text.h"
#include "lower/printer.h"

#include <inttypes.h>

enum { FIRST_WITH_ADDRESS_SIZE = 23 };

static bool is_immediate(const Operand *operand) {
  return operand->type.kind == TYPE_IMMEDIATE;
}

int64_t immediate_lowest(const Type *type) {
  return type->values ? type->values->low : 0;
}

// With no range, the largest value that is the same signed and unsigned.
static int64_t immediate_highest(const Type *type) {
  if (type->values)
    return type->values->high;
  int bits = type->scalar->bits;
  return bits >= 64 ? INT64_MAX : ((int64_t)1 << (bits - 1)) - 1;
}

// The type that the spec gives, so that ptxas checks it, unless code holds
// such a value as plain bits.
static const char *register_type(Arena *arena, const Type *type) {
  if (type->kind == TYPE_POINTER)
    return text_format(arena, "b%d", type_address_bits(type));
  const ScalarType *scalar = type->scalar;
  if (scalar->bits == 8)
    return "b16"; // Neither LLVM nor inline asm has narrower registers.
  bool is_bits = !scalar->is_integer && scalar->bits > 1 &&
                 strpbrk(scalar->constraint, "hrl");
  return is_bits ? text_format(arena, "b%d", scalar->bits) : scalar->name;
}

// The `_` keeps it apart from the special registers, and from its own number.
#define REGISTER_FORMAT "%%%s_"

static void write_piece(const Printer *printer, Piece piece) {
  const Sample *sample = printer->context;
  const Operand *operand = piece.operand;
  switch (piece.kind) {
  case PIECE_IMMEDIATE:
    buffer_printf(printer->out, "%" PRId64,
                  operand == sample->varied ? sample->value
                                            : immediate_lowest(&operand->type));
    break;
  case PIECE_PART:
    buffer_printf(printer->out, REGISTER_FORMAT "%u", operand->name,
                  piece.index);
    break;
  case PIECE_REGISTER:
  case PIECE_ADDRESS:
  case PIECE_SYMBOL:
  case PIECE_SCRATCH:
    buffer_printf(printer->out, REGISTER_FORMAT, operand->name);
    break;
  }
}

static Sample sample_of(Arena *arena, const Variant *variant,
                        const Operand *varied, int64_t value) {
  Sample sample = {
      .variant = variant, .varied = varied, .value = value, .line_count = 1};
  Buffer body = {.arena = arena};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (is_immediate(operand))
      continue;
    buffer_printf(&body, "  .reg .%s " REGISTER_FORMAT,
                  register_type(arena, &operand->type), operand->name);
    if (operand->type.length)
      buffer_printf(&body, "<%u>", operand->type.length);
    buffer_puts(&body, ";\n");
    sample.line_count++;
  }
  buffer_puts(&body, "  ");
  print_instruction(
      &(Printer){&body, MEDIUM_PTX, &sample, write_piece, NULL, NULL}, variant);
  buffer_putc(&body, '\n');
  sample.body = buffer_text(&body);
  return sample;
}

static void add_samples(Arena *arena, Samples *samples, const Variant *variant,
                        const Operand *operand) {
  const IntegerSet *values = operand->type.values;
  int64_t low = immediate_lowest(&operand->type);
  int64_t high = immediate_highest(&operand->type);
  if (low == high)
    return;
  if (values && values->step == 0) {
    VEC_EACH(int64_t, value, values->listed) {
      if (value != low && value != high)
        VEC_PUSH(arena, samples, sample_of(arena, variant, operand, value));
    }
  } else if (values && low + values->step < high) {
    // The second value shows a wrong step, which the two ends do not.
    VEC_PUSH(arena, samples,
             sample_of(arena, variant, operand, low + values->step));
  }
  VEC_PUSH(arena, samples, sample_of(arena, variant, operand, high));
}

Samples samples_of(Arena *arena, const Variant *variant) {
  Samples samples = {0};
  VEC_PUSH(arena, &samples, sample_of(arena, variant, NULL, 0));
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (is_immediate(operand))
      add_samples(arena, &samples, variant, operand);
  }
  return samples;
}

bool refusal_is_of_defaults(Arena *arena, const Probe *probe) {
  Strings lines = text_split(arena, probe->refusal, '\n');
  VEC_EACH(const char *, line, lines) {
    // Feature '.modifier' requires PTX ISA .version 8.8 or later
    Strings parts = text_split(arena, line, '\'');
    if (parts.count != 3 || parts.items[1][0] != '.' ||
        strchr(parts.items[1], ' ') || strchr(parts.items[1] + 1, '.') ||
        strstr(probe->sample->body, parts.items[1]) ||
        !text_starts_with(parts.items[2], " requires " VERSION_HINT))
      return false;
  }
  return true;
}

uint32_t write_module_start(Buffer *out, const Probe *probe) {
  buffer_line(out, ".version " PTX_FORMAT "\n.target %s", PTX_PARTS(probe->ptx),
              probe->target->name);
  if (probe->ptx < FIRST_WITH_ADDRESS_SIZE)
    return 2;
  buffer_line(out, ".address_size %d", GENERIC_ADDRESS_BITS);
  return 3;
}

uint32_t write_probe_kernel(Buffer *out, const Probe *probe, uint32_t number) {
  buffer_printf(out, ".entry probe%u {\n%s}\n", number, probe->sample->body);
  return probe->sample->line_count + 2;
}
