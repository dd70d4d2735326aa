#include "survey/modules.h"

#include "base/text.h"
#include "survey/signature.h"

#include <inttypes.h>

#define METADATA "metadata"

enum { WIDEST_REGISTER = 64 };

// Describes how a value is passed through inline asm: as `count` integers of
// `bits` bits each.
typedef struct Carriage {
  uint32_t count;
  int bits;
  bool is_pointer;
  const char *element; // The IR type of a piece, within the whole.
} Carriage;

// The count is 0 if no register can hold the type.
static Carriage carriage_of(Arena *arena, const Isa *isa, const char *text) {
  Type type;
  if (!type_of_ir(arena, isa, text, &type))
    return (Carriage){0};
  // Without short pointers, a pointer is narrow only if its space has no `cvta`
  // to generic addresses.
  if (type.kind == TYPE_POINTER)
    return (Carriage){1,
                      type.space && !type.space->cvta ? type.space->address_bits
                                                      : GENERIC_ADDRESS_BITS,
                      true, text};
  int bits = type.scalar->bits;
  if (type.scalar->carrier || (type.length && bits > WIDEST_REGISTER))
    return (Carriage){0};
  if (bits > WIDEST_REGISTER)
    return (Carriage){(uint32_t)bits / WIDEST_REGISTER, WIDEST_REGISTER, false,
                      "i64"};
  return (Carriage){type.length ? type.length : 1, bits, false,
                    type.scalar->ir_type};
}

static char constraint_letter(Carriage carriage) {
  switch (carriage.bits) {
  case 1:
    return 'b';
  case 16:
    return 'h';
  case 32:
    return 'r';
  default:
    return 'l';
  }
}

const char *call_unknown_type(Arena *arena, const Isa *isa, const Call *call) {
  const CallValues lists[] = {call->results, call->parameters};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    VEC_EACH(CallValue, value, lists[i]) {
      if (!value.is_constant && !text_equal(value.ir_type, METADATA) &&
          carriage_of(arena, isa, value.ir_type).count == 0)
        return value.ir_type;
    }
  }
  return NULL;
}

static bool is_symbol(const Call *call, CallValue value) {
  return call->passes_symbols && text_starts_with(value.ir_type, "ptr");
}

// Returns NULL if the argument is not a constant.
static const char *constant_text(Arena *arena, const Call *call,
                                 uint32_t index) {
  CallValue value = call->parameters.items[index];
  if (text_equal(value.ir_type, METADATA))
    return "!{}";
  if (is_symbol(call, value))
    return text_format(arena, "@symbol%u", index);
  if (!value.is_constant)
    return NULL;
  if (text_equal(value.ir_type, "i1"))
    return value.number ? "true" : "false";
  return text_format(arena, "%" PRId64, value.number);
}

PlainCall plain_call(Arena *arena, const Call *call) {
  PlainCall plain = {.result_type = "void"};
  Strings results = {0};
  VEC_EACH(CallValue, value, call->results) {
    VEC_PUSH(arena, &results, value.ir_type);
  }
  if (results.count > 0)
    plain.result_type = text_format(arena, results.count > 1 ? "{ %s }" : "%s",
                                    text_join(arena, results, ", "));
  Strings arguments = {0};
  VEC_EACH(CallValue, value, call->parameters) {
    const char *constant = constant_text(arena, call, value_index);
    VEC_PUSH(arena, &arguments,
             constant
                 ? text_format(arena, "%s %s", value.ir_type, constant)
                 : text_format(arena, "%s %%a%u", value.ir_type, value_index));
    if (!constant)
      VEC_PUSH(arena, &plain.inputs, VEC_LAST(arguments));
  }
  // LLVM declares an intrinsic, and completes an overloaded name, by itself.
  plain.call =
      text_format(arena, "call %s @%s(%s)", plain.result_type,
                  call->record->name, text_join(arena, arguments, ", "));
  return plain;
}

// Returns the IR type of the pieces when they are joined into one value.
static const char *joined_type(Arena *arena, Carriage carriage) {
  return carriage.count > 1
             ? text_format(arena, "<%u x %s>", carriage.count, carriage.element)
             : carriage.element;
}

static void write_argument(Buffer *out, const Isa *isa, const char *type,
                           uint32_t index) {
  Arena *arena = out->arena;
  Carriage carriage = carriage_of(arena, isa, type);
  const char *joined = joined_type(arena, carriage);
  const char *whole = "poison";
  for (uint32_t i = 0; i < carriage.count; i++) {
    const char *piece = text_format(arena, "%%a%u.%u", index, i);
    buffer_line(
        out,
        "  %s.bits = call i%d asm sideeffect \"" VALUE_MARK MARK_OF_PARAMETER
        " %u %u $0;\", \"=%c\"()",
        piece, carriage.bits, index, i, constraint_letter(carriage));
    buffer_line(out, "  %s = %s i%d %s.bits to %s", piece,
                carriage.is_pointer ? "inttoptr" : "bitcast", carriage.bits,
                piece, carriage.element);
    if (carriage.count > 1)
      buffer_line(out, "  %s.in = insertelement %s %s, %s %s, i32 %u", piece,
                  joined, whole, carriage.element, piece, i);
    whole = carriage.count > 1 ? text_concat(arena, piece, ".in") : piece;
  }
  buffer_line(out, "  %%a%u = bitcast %s %s to %s", index, joined, whole, type);
}

// The result is the value %rINDEX.
static void write_result(Buffer *out, const Isa *isa, const char *type,
                         uint32_t index) {
  Arena *arena = out->arena;
  Carriage carriage = carriage_of(arena, isa, type);
  const char *joined = joined_type(arena, carriage);
  const char *whole = text_format(arena, "%%r%u.all", index);
  buffer_line(out, "  %s = bitcast %s %%r%u to %s", whole, type, index, joined);
  for (uint32_t i = 0; i < carriage.count; i++) {
    const char *piece =
        carriage.count > 1 ? text_format(arena, "%%r%u.%u", index, i) : whole;
    if (carriage.count > 1)
      buffer_line(out, "  %s = extractelement %s %s, i32 %u", piece, joined,
                  whole, i);
    buffer_line(out, "  %s.bits = %s %s %s to i%d", piece,
                carriage.is_pointer ? "ptrtoint" : "bitcast", carriage.element,
                piece, carriage.bits);
    buffer_line(out,
                "  call void asm sideeffect \"" VALUE_MARK MARK_OF_RESULT
                " %u %u $0;\", \"%c\"(i%d %s.bits)",
                index, i, constraint_letter(carriage), carriage.bits, piece);
  }
}

const char *marked_module(Arena *arena, const Isa *isa, const Call *call) {
  Buffer out = {.arena = arena};
  VEC_EACH(CallValue, value, call->parameters) {
    if (is_symbol(call, value))
      buffer_line(&out, "@symbol%u =%s constant [2 x i8] c\"x\\00\"",
                  value_index, value.ir_type + strlen("ptr"));
  }
  buffer_puts(&out, "define void @marked() {\n");
  VEC_EACH(CallValue, value, call->parameters) {
    if (!constant_text(arena, call, value_index))
      write_argument(&out, isa, value.ir_type, value_index);
  }
  PlainCall plain = plain_call(arena, call);
  bool has_several = call->results.count > 1;
  const char *name = has_several ? "%r = " : "%r0 = ";
  buffer_line(&out, "  %s%s", call->results.count ? name : "", plain.call);
  VEC_EACH(CallValue, value, call->results) {
    if (has_several)
      buffer_line(&out, "  %%r%u = extractvalue %s %%r, %u", value_index,
                  plain.result_type, value_index);
    write_result(&out, isa, value.ir_type, value_index);
  }
  buffer_puts(&out, "  ret void\n}\n");
  return buffer_text(&out);
}
