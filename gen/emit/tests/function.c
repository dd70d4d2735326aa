// Writes one function of a test. Its IR and its CHECK lines grow together, an
// operand at a time.
#include "emit/tests/function.h"

#include "base/text.h"
#include "lower/ir.h"
#include "lower/printer.h"

#include <ctype.h>

// A vector up to this long is built from scalars, or taken apart into them, so
// that the order of its elements is checked. How a longer one is loaded depends
// on the target, so only its length is.
enum { FOLLOWED_ELEMENTS = 4 };

typedef struct Function {
  Arena *arena;
  const Variant *variant;
  Strings parameters;
  Strings variables;   // FileCheck's.
  Strings *registers;  // For each operand, a pattern for each element.
  Buffer loads, setup; // The checks and the IR before the instruction.
  Buffer stores, uses; // Likewise, after it.
} Function;

// lit takes these for directives wherever a colon follows them.
static bool ends_in_lit_keyword(const char *text) {
  static const char *const keywords[] = {"RUN",         "XFAIL",  "REQUIRES",
                                         "UNSUPPORTED", "DEFINE", "RETRIES"};
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (text_ends_with(text, keywords[i]))
      return true;
  return false;
}

static const char *new_variable(Function *function, const char *value) {
  Arena *arena = function->arena;
  const char *name = text_upper(arena, text_identifier(arena, value));
  while (ends_in_lit_keyword(name) ||
         strings_contain(function->variables, name))
    name = text_format(arena, "%s_", name);
  VEC_PUSH(arena, &function->variables, name);
  return name;
}

static int bits_of(const Type *type) {
  return type->kind == TYPE_POINTER ? GENERIC_ADDRESS_BITS : type->scalar->bits;
}

// A pointer into a space is shorter under the short-pointer flag.
static bool has_two_widths(const Type *type) {
  return type->kind == TYPE_POINTER && type->space;
}

static const char *register_prefix(const Type *type) {
  int bits = bits_of(type);
  if (has_two_widths(type))
    return "%rd?";
  if (bits == 1)
    return "%p";
  if (bits <= 16)
    return "%rs";
  return bits == 32 ? "%r" : "%rd";
}

static const char *access_type(Arena *arena, const Type *type) {
  return has_two_widths(type) ? "b{{32|64}}"
                              : text_format(arena, "b%d", bits_of(type));
}

static const char *any_registers(Arena *arena, const Type *type,
                                 uint32_t count) {
  const char *one = bits_of(type) > 64
                        ? "%[[:alnum:]_]+"
                        : text_format(arena, "%s[0-9]+", register_prefix(type));
  if (count > 1)
    return text_format(arena, "{{(%s, ){%u}%s}}", one, count - 1, one);
  return text_format(arena, "{{%s}}", one);
}

static uint32_t predicate_input_count(const Variant *variant) {
  uint32_t count = 0;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (!operand_is_output(operand) && operand->type.kind == TYPE_REGISTER &&
        operand->type.scalar->bits == 1)
      count += operand->type.length ? operand->type.length : 1;
  }
  return count;
}

static void check_predicate_load(Function *function, const char *name,
                                 const char *source) {
  Arena *arena = function->arena;
  const char *byte = new_variable(function, text_format(arena, "%s.i8", name));
  const char *bit = new_variable(function, text_format(arena, "%s.i1", name));
  buffer_line(&function->loads,
              "; CHECK-DAG: ld.param.b8 [[%s:%%rs[0-9]+]], %s;\n"
              "; CHECK-DAG: and.b16 [[%s:%%rs[0-9]+]], [[%s]], 1;\n"
              "; CHECK-DAG: setp.ne.b16 [[%s:%%p[0-9]+]], [[%s]], 0;",
              byte, source, bit, byte, name, bit);
}

static void check_wide_load(Function *function, const char *name,
                            const char *source) {
  Arena *arena = function->arena;
  const char *halves =
      new_variable(function, text_format(arena, "%s.halves", name));
  buffer_line(&function->loads,
              "; CHECK-DAG: ld.param.v2.b64 {[[%s:.+]]}, %s;\n"
              "; CHECK-DAG: mov.b128 [[%s:%%[^,]+]], {[[%s]]};",
              halves, source, name, halves);
}

static void add_parameter(Function *function, const Type *type,
                          const char *value) {
  Arena *arena = function->arena;
  VEC_PUSH(arena, &function->parameters,
           text_format(arena, "%s %%%s", ir_type(arena, type), value));
}

// Adds a parameter, and returns the pattern of the register that it reaches.
static const char *add_scalar(Function *function, const Type *type,
                              const char *value) {
  Arena *arena = function->arena;
  const char *source =
      text_format(arena, "[{{.*}}_param_%u]", function->parameters.count);
  add_parameter(function, type, value);
  // A lone predicate is known by its register's class.
  if (bits_of(type) == 1 && predicate_input_count(function->variant) == 1)
    return any_registers(arena, type, 1);
  const char *name = new_variable(function, value);
  if (bits_of(type) == 1)
    check_predicate_load(function, name, source);
  else if (bits_of(type) > 64)
    check_wide_load(function, name, source);
  else
    buffer_line(&function->loads,
                "; CHECK-DAG: ld.param.%s [[%s:%s[0-9]+]], %s;",
                access_type(arena, type), name, register_prefix(type), source);
  return text_format(arena, "[[%s]]", name);
}

static Type element_of(const Type *vector) {
  Type element = *vector;
  element.length = 0;
  return element;
}

static Strings *registers_of(const Function *function, const Operand *operand) {
  return &function->registers[operand - function->variant->operands.items];
}

static void add_vector_of_scalars(Function *function, Strings *registers,
                                  const Type *type, const char *value) {
  Arena *arena = function->arena;
  Type element = element_of(type);
  const char *so_far = "poison";
  for (uint32_t i = 0; i < type->length; i++) {
    const char *scalar = text_format(arena, "%s.%u", value, i);
    const char *pattern = add_scalar(function, &element, scalar);
    VEC_PUSH(arena, registers, pattern);
    const char *next = i + 1 < type->length
                           ? text_format(arena, "%%%s.to%u", value, i)
                           : text_format(arena, "%%%s", value);
    buffer_line(&function->setup, "  %s = insertelement %s %s, %s %%%s, i32 %u",
                next, ir_type(arena, type), so_far, ir_type(arena, &element),
                scalar, i);
    so_far = next;
  }
}

// Makes the value "%value", which is the operand or its next element.
static void add_input(Function *function, const Operand *operand,
                      const Type *type, const char *value) {
  Arena *arena = function->arena;
  Strings *registers = registers_of(function, operand);
  if (type->length < 2) {
    const char *pattern = add_scalar(function, type, value);
    VEC_PUSH(arena, registers, pattern);
  } else if (type->length <= FOLLOWED_ELEMENTS) {
    add_vector_of_scalars(function, registers, type, value);
  } else {
    add_parameter(function, type, value);
    VEC_PUSH(arena, registers, any_registers(arena, type, type->length));
  }
}

static void add_inputs(Function *function, const Binding *binding) {
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    const Operand *operand = binding->arguments[parameter_index].operand;
    if (!operand || operand->type.kind == TYPE_IMMEDIATE)
      continue;
    add_input(function, operand, bound_type(binding, parameter_index),
              parameter->name);
  }
}

// Stores "%value", and returns the pattern of the registers that hold it. The
// stores are volatile so that they keep their order and are not merged.
static const char *add_store(Function *function, const Type *type,
                             const char *value) {
  Arena *arena = function->arena;
  buffer_line(&function->uses,
              "  store volatile %s %%%s, ptr %%out.ptr, align %d",
              ir_type(arena, type), value,
              type->length > 1 ? 16 : (bits_of(type) + 7) / 8);
  if (type->length > 1 || bits_of(type) == 1 || bits_of(type) > 64)
    return any_registers(arena, type, type->length);
  const char *name = new_variable(function, value);
  buffer_line(&function->stores,
              "; CHECK: st.volatile.%s [{{%%rd[0-9]+}}], [[%s]];",
              access_type(arena, type), name);
  return text_format(arena, "[[%s:%s[0-9]+]]", name, register_prefix(type));
}

// An element of a spread vector may have taken the result's own name.
static const char *result_value(const Function *function,
                                const Operand *result) {
  const char *ending = text_concat(function->arena, " %", result->name);
  VEC_EACH(const char *, parameter, function->parameters) {
    if (text_ends_with(parameter, ending))
      return text_concat(function->arena, result->name, ".result");
  }
  return result->name;
}

static void add_result(Function *function, const Operand *result) {
  Arena *arena = function->arena;
  const char *value = result_value(function, result);
  const Type *type = &result->type;
  Strings *registers = registers_of(function, result);
  if (type->length < 2 || type->length > FOLLOWED_ELEMENTS) {
    VEC_PUSH(arena, registers, add_store(function, type, value));
    return;
  }
  Type element = element_of(type);
  for (uint32_t i = 0; i < type->length; i++) {
    const char *scalar = text_format(arena, "%s.%u", value, i);
    buffer_line(&function->uses, "  %%%s = extractelement %s %%%s, i32 %u",
                scalar, ir_type(arena, type), value, i);
    VEC_PUSH(arena, registers, add_store(function, &element, scalar));
  }
}

// Uses every result, and returns the name of the instruction's value, or NULL.
static const char *add_results(Function *function) {
  Arena *arena = function->arena;
  VEC(const Operand *) results = {0};
  Strings types = {0};
  VEC_EACH_REF(const Operand *, operand, function->variant->operands) {
    if (!operand_is_output(operand))
      continue;
    VEC_PUSH(arena, &results, operand);
    VEC_PUSH(arena, &types, ir_type(arena, &operand->type));
  }
  if (results.count == 0)
    return NULL;
  VEC_PUSH(arena, &function->parameters, "ptr %out.ptr");
  VEC_EACH(const Operand *, result, results) {
    if (results.count > 1)
      buffer_line(&function->uses,
                  "  %%%s = extractvalue { %s } %%all.results, %u",
                  result_value(function, result), text_join(arena, types, ", "),
                  result_index);
    add_result(function, result);
  }
  return results.count > 1 ? "all.results"
                           : result_value(function, results.items[0]);
}

// lit would take a word in capitals before a colon for one of its directives.
static void write_text(const Printer *printer, const char *text) {
  for (const char *at = text; *at; at++) {
    if (*at == ':' && at > text && isupper((unsigned char)at[-1]))
      buffer_puts(printer->out, "{{[:]}}");
    else
      buffer_putc(printer->out, *at);
  }
}

static void write_piece(const Printer *printer, Piece piece) {
  const Function *function = printer->context;
  const Operand *operand = piece.operand;
  buffer_puts(printer->out,
              piece.kind == PIECE_IMMEDIATE
                  ? ir_integer(function->arena, operand->type.scalar,
                               ir_sample_immediate(function->variant, operand))
                  : registers_of(function, operand)->items[0]);
}

// One pattern may stand for all the elements of a long vector.
static bool write_vector(const Printer *printer, const Operand *vector) {
  const Function *function = printer->context;
  const char *list =
      text_join(function->arena, *registers_of(function, vector), ", ");
  // FileCheck would misread three braces in a row.
  buffer_printf(printer->out, list[0] == '{' ? "{{[{]}}%s{{[}]}}" : "{%s}",
                list);
  return true;
}

// The line's start is matched, since one mnemonic may be the end of another.
static void write_instruction_check(Buffer *out, Function *function) {
  buffer_puts(out, "; CHECK: {{^}} ");
  print_instruction(&(Printer){out, MEDIUM_PTX, function, write_piece,
                               write_text, write_vector},
                    function->variant);
  buffer_putc(out, '\n');
}

void write_test_function(Buffer *out, TestCase test) {
  Arena *arena = out->arena;
  Buffer empty = {.arena = arena};
  Function function = {
      .arena = arena,
      .variant = test.variant,
      .registers = NEW_ARRAY(arena, Strings, test.variant->operands.count),
      .loads = empty,
      .setup = empty,
      .stores = empty,
      .uses = empty};
  if (test.binding)
    add_inputs(&function, test.binding);
  const char *value = add_results(&function);
  const char *ir =
      test.binding ? ir_call(arena, test.binding) : test.variant->ir;
  const char *name = strchr(test.variant->c_name, '_');

  buffer_line(out, "define void @test%s(%s) {\n; CHECK-LABEL: test%s(", name,
              text_join(arena, function.parameters, ", "), name);
  buffer_puts(out, buffer_text(&function.loads));
  write_instruction_check(out, &function);
  buffer_puts(out, buffer_text(&function.stores));
  buffer_puts(out, buffer_text(&function.setup));
  if (value)
    buffer_line(out, "  %%%s = %s", value, ir);
  else
    buffer_line(out, "  %s", ir);
  buffer_puts(out, buffer_text(&function.uses));
  buffer_puts(out, "  ret void\n}\n");
}
