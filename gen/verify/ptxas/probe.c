// Writes a variant as PTX that ptxas can judge, and reads what it objects to.
#include "verify/ptxas/probe.h"

#include "base/text.h"
#include "lower/printer.h"

#include <inttypes.h>

enum { FIRST_WITH_ADDRESS_SIZE = 23 };

// It stands for the kernel's number, which keeps the symbols of a module apart.
#define NUMBER_MARK "\1"
#define SYMBOL_FORMAT "%s_" NUMBER_MARK

int64_t immediate_lowest(const Type *type) {
  return type->values ? type->values->low : 0;
}

static int64_t immediate_high(const Type *type) {
  return type->values ? type->values->high : 1;
}

// Returns the type that the spec gives, so that ptxas checks it, unless real
// code holds such a value in an untyped register.
const char *register_type(Arena *arena, const Type *type) {
  if (type->kind == TYPE_POINTER)
    return text_format(arena, "b%d", type_address_bits(type));
  const ScalarType *scalar = type->scalar;
  bool is_bits =
      scalar->module_mode || (!scalar->is_integer && scalar->bits > 1 &&
                              strpbrk(scalar->constraint, "hrl"));
  return is_bits ? text_format(arena, "b%d", scalar->bits) : scalar->name;
}

static void write_piece(const Printer *printer, Piece piece) {
  const Sample *sample = printer->context;
  const Operand *operand = piece.operand;
  // Of a vector, only the first element is varied.
  if (operand == sample->varied && piece.index == 0) {
    buffer_puts(printer->out, sample->stand_in);
    return;
  }
  switch (piece.kind) {
  case PIECE_IMMEDIATE:
    buffer_printf(printer->out, "%" PRId64,
                  sample->has_high_immediates
                      ? immediate_high(&operand->type)
                      : immediate_lowest(&operand->type));
    break;
  case PIECE_PART:
    buffer_printf(printer->out, REGISTER_FORMAT "%u", operand->name,
                  piece.index);
    break;
  case PIECE_SYMBOL:
    // A list is left empty, since it must fit the function that is declared.
    if (!operand->type.symbol->is_list)
      buffer_printf(printer->out, SYMBOL_FORMAT, operand->name);
    break;
  case PIECE_REGISTER:
  case PIECE_ADDRESS:
  case PIECE_SCRATCH:
    buffer_printf(printer->out, REGISTER_FORMAT, operand->name);
    break;
  }
}

static void declare_symbol(Buffer *out, const char *indent,
                           const char *declaration, const Operand *operand) {
  if (declaration)
    buffer_line(
        out, "%s%s", indent,
        text_replace(out->arena, declaration, SYMBOL_MARK,
                     text_format(out->arena, SYMBOL_FORMAT, operand->name)));
}

static void declare_operand(Buffer *preamble, Buffer *body,
                            const Operand *operand) {
  const Type *type = &operand->type;
  switch (type->kind) {
  case TYPE_IMMEDIATE:
    break;
  case TYPE_SYMBOL:
    declare_symbol(preamble, "", type->symbol->outside, operand);
    declare_symbol(body, "  ", type->symbol->inside, operand);
    break;
  case TYPE_REGISTER:
  case TYPE_POINTER:
    buffer_printf(body, "  .reg .%s " REGISTER_FORMAT,
                  register_type(body->arena, type), operand->name);
    if (type->length)
      buffer_printf(body, "<%u>", type->length);
    buffer_puts(body, ";\n");
    break;
  }
}

void write_sample(Arena *arena, Sample *sample, const char *before,
                  const char *after) {
  Buffer preamble = {.arena = arena};
  Buffer body = {.arena = arena};
  VEC_EACH_REF(const Operand *, operand, sample->variant->operands) {
    declare_operand(&preamble, &body, operand);
  }
  buffer_printf(&body, "%s  ", before);
  print_instruction(&(Printer){.out = &body,
                               .medium = MEDIUM_PTX,
                               .context = sample,
                               .write_piece = write_piece},
                    sample->variant);
  buffer_printf(&body, "\n%s", after);
  sample->preamble = preamble.data;
  sample->body = buffer_text(&body);
}

Sample sample_of(Arena *arena, const Variant *variant, const Operand *varied,
                 const char *stand_in) {
  Sample sample = {.variant = variant, .varied = varied, .stand_in = stand_in};
  write_sample(arena, &sample, "", "");
  return sample;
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
  const ScalarType *modal = variant_modal_type(probe->sample->variant);
  buffer_line(out, ".version " PTX_FORMAT "\n.target %s%s%s",
              PTX_PARTS(probe->ptx), probe->target->name, modal ? ", " : "",
              modal ? modal->module_mode : "");
  if (probe->ptx < FIRST_WITH_ADDRESS_SIZE)
    return 2;
  buffer_line(out, ".address_size %d", GENERIC_ADDRESS_BITS);
  return 3;
}

static void write_numbered(Buffer *out, const char *text, uint32_t number) {
  for (const char *mark; (mark = strchr(text, *NUMBER_MARK)); text = mark + 1) {
    buffer_append(out, text, (size_t)(mark - text));
    buffer_printf(out, "%u", number);
  }
  buffer_puts(out, text);
}

uint32_t write_probe_kernel(Buffer *out, const Probe *probe, uint32_t number) {
  const Sample *sample = probe->sample;
  size_t start = out->size;
  if (sample->preamble)
    write_numbered(out, sample->preamble, number);
  buffer_printf(out, ".entry " KERNEL_FORMAT "%s {\n", number,
                sample->parameters ? sample->parameters : "");
  write_numbered(out, sample->body, number);
  buffer_puts(out, "}\n");
  uint32_t lines = 0;
  for (const char *at = out->data + start; (at = strchr(at, '\n')); at++)
    lines++;
  return lines;
}
