// Reads what a compiler made of a probe. Its PTX must hold the variant's
// instruction with each value in its place, and its IR the right effects.
#include "base/text.h"
#include "verify/cc/cc.h"
#include "verify/cc/trace.h"

#include <inttypes.h>
#include <stdlib.h>

const char **split_kernels(Arena *arena, const char *text, size_t count) {
  size_t limit = kernel_number(count, 0), number = limit;
  const char **kernels = NEW_ARRAY(arena, const char *, limit);
  Buffer body = {.arena = arena};
  Strings lines = text_split(arena, text, '\n');
  VEC_EACH(const char *, line, lines) {
    if (strstr(line, ".entry ") || text_starts_with(line, "define ")) {
      const char *name = strstr(line, KERNEL_PREFIX);
      number = name ? strtoul(name + strlen(KERNEL_PREFIX), NULL, 10) : limit;
      body = (Buffer){.arena = arena};
    } else if (text_equal(line, "{")) {
      body = (Buffer){.arena = arena}; // What came before declared parameters.
    } else if (number < limit) {
      buffer_line(&body, "%s", line);
      kernels[number] = buffer_text(&body);
    }
  }
  return kernels;
}

// Reads one statement's operands along the variant's shape.
typedef struct OperandReader {
  Arena *arena;
  const Wrapper *wrapper;
  ImmediateTrial trial;
  const Trace *before;
  Strings outputs; // The registers that it writes, in order.
  const char *at;
  const char *fault; // The first.
} OperandReader;

static void read_text(OperandReader *reader, const char *text) {
  for (; *text && !reader->fault; text++) {
    if (*text == ' ')
      continue;
    if (*reader->at == *text)
      reader->at++;
    else
      reader->fault = text_format(
          reader->arena, "gives other operands than '%s': '%s' is not '%s'",
          reader->wrapper->variant->syntax, reader->at, text);
  }
}

static const char *read_name(OperandReader *reader) {
  size_t size = *reader->at == '%' || *reader->at == '-';
  size += word_chars_at(reader->at + size);
  reader->at += size;
  return text_copy(reader->arena, reader->at - size, size);
}

static void read_number(OperandReader *reader, int64_t number) {
  const char *word = read_name(reader);
  const char *wanted = text_format(reader->arena, "%" PRId64, number);
  if (!reader->fault && !text_equal(word, wanted))
    reader->fault = text_format(reader->arena, "gives %s where the spec has %s",
                                word, wanted);
}

static uint32_t count_registers(const Operand *operand) {
  return operand->type.length ? operand->type.length : 1;
}

static const char *space_in_ptx(const Operand *operand) {
  return operand->type.space ? operand->type.space->cvta : NULL;
}

// `origin` says whether the value goes into the instruction or came from it.
static const char *value_fault(Arena *arena, const Wrapper *wrapper,
                               const Operand *operand, uint32_t element,
                               Origin origin, Traced value) {
  bool is_argument = origin == ORIGIN_ARGUMENT;
  const char *name = operand->name;
  KernelPlace place = place_in_kernel(wrapper, operand, element);
  if (value.origin != origin || value.place.parameter != place.parameter ||
      value.place.offset != place.offset)
    return text_format(
        arena, "does not %s '%s'%s",
        is_argument ? "give its argument as operand" : "hand back the result",
        name,
        operand->type.length || is_wide(operand)
            ? text_format(arena, " in order, at part %u", element)
            : "");
  if (value.is_negated)
    return text_format(arena, "negates '%s'", name);
  const char *wanted = is_argument ? space_in_ptx(operand) : NULL;
  // An address in the CTA's shared memory is also one in the cluster's.
  bool is_part =
      wanted && value.space &&
      text_starts_with(wanted, text_concat(arena, value.space, "::"));
  if (is_part || text_same(value.space, wanted))
    return NULL;
  return text_format(arena, "%s '%s' as a %s address, not a %s one",
                     is_argument ? "gives" : "hands back", name,
                     value.space ? value.space : "generic",
                     wanted ? wanted : "generic");
}

static void read_register(OperandReader *reader, const Operand *operand,
                          uint32_t element) {
  Arena *arena = reader->arena;
  const char *name = read_name(reader);
  if (operand->access != ACCESS_IN)
    VEC_PUSH(arena, &reader->outputs, name);
  if (operand->access == ACCESS_OUT || reader->fault)
    return;
  Traced value = traced_register(reader->before, name);
  reader->fault = value_fault(arena, reader->wrapper, operand, element,
                              ORIGIN_ARGUMENT, value);
  if (!reader->fault && is_wide(operand))
    reader->fault =
        value_fault(arena, reader->wrapper, operand, 1, ORIGIN_ARGUMENT,
                    value.high ? *value.high : (Traced){0});
}

static void on_operand(const ShapeWriter *writer, const Operand *operand) {
  OperandReader *reader = writer->context;
  const Type *type = &operand->type;
  if (type->kind == TYPE_IMMEDIATE) {
    read_number(reader, trial_value(type, type_is_fixed(type) ? TRIAL_ORDINARY
                                                              : reader->trial));
    return;
  }
  if (is_given_constant(reader->wrapper, operand, reader->trial)) {
    read_number(reader, operand->constants->high);
    return;
  }
  read_text(reader, operand->type.length ? "{" : "");
  for (uint32_t i = 0; i < count_registers(operand); i++) {
    read_text(reader, i > 0 ? "," : "");
    read_register(reader, operand, i);
  }
  read_text(reader, operand->type.length ? "}" : "");
}

static void on_text(const ShapeWriter *writer, const char *text) {
  read_text(writer->context, text);
}

static Traced result_for(const Wrapper *wrapper, const Operand *operand,
                         uint32_t element) {
  return (Traced){.origin = ORIGIN_RESULT,
                  .place = place_in_kernel(wrapper, operand, element),
                  .space = space_in_ptx(operand)};
}

static void mark_results(Trace *trace, const Wrapper *wrapper, Strings names) {
  const char **name = names.items;
  VEC_EACH_REF(const Operand *, operand, wrapper->variant->operands) {
    for (uint32_t i = 0;
         operand->access != ACCESS_IN && i < count_registers(operand); i++) {
      Traced value = result_for(wrapper, operand, i);
      if (is_wide(operand)) {
        Traced *high = NEW(trace->registers.arena, Traced);
        *high = result_for(wrapper, operand, 1);
        value.high = high;
      }
      set_register(trace, *name++, value);
    }
  }
}

static const char *stores_fault(Arena *arena, const Wrapper *wrapper,
                                const Trace *trace) {
  const char *fault = NULL;
  VEC_EACH_REF(const Operand *, operand, wrapper->variant->operands) {
    uint32_t count = is_wide(operand) ? 2 : count_registers(operand);
    for (uint32_t i = 0; operand->access != ACCESS_IN && i < count && !fault;
         i++)
      fault = value_fault(
          arena, wrapper, operand, i, ORIGIN_RESULT,
          traced_store(trace, place_in_kernel(wrapper, operand, i)));
  }
  return fault;
}

// Checks the kernel on the assumption that the statement at `index` is the
// wrapper's instruction.
static const char *candidate_fault(Arena *arena, const Wrapper *wrapper,
                                   ImmediateTrial trial,
                                   TracedStatements statements,
                                   uint32_t index) {
  Trace trace = {{.arena = arena}, {.arena = arena}};
  for (uint32_t i = 0; i < index; i++)
    trace_statement(&trace, &statements.items[i]);
  OperandReader reader = {.arena = arena,
                          .wrapper = wrapper,
                          .trial = trial,
                          .before = &trace,
                          .at = statements.items[index].operands};
  write_instruction(&(ShapeWriter){NULL, &reader, on_operand, on_text}, "",
                    &wrapper->variant->shape);
  if (reader.fault || wrapper->variant->effects & EFFECT_NORETURN)
    return reader.fault;
  mark_results(&trace, wrapper, reader.outputs);
  for (uint32_t i = index + 1; i < statements.count; i++)
    trace_statement(&trace, &statements.items[i]);
  return stores_fault(arena, wrapper, &trace);
}

// The conversion of an operand may use the same mnemonic, so it is enough that
// one matching statement passes.
const char *instruction_fault(Arena *arena, const Wrapper *wrapper,
                              ImmediateTrial trial, const char *ptx) {
  const char *fault =
      text_format(arena, "does not give '%s'", wrapper->mnemonic);
  TracedStatements statements = read_statements(arena, ptx);
  VEC_EACH(TracedStatement, statement, statements) {
    if (fault && statement.is_inline_asm &&
        text_equal(statement.mnemonic, wrapper->mnemonic))
      fault =
          candidate_fault(arena, wrapper, trial, statements, statement_index);
  }
  return fault;
}

static const char *call_fault(unsigned effects, const char *call,
                              const char *terminator) {
  bool is_volatile = strstr(call, " asm sideeffect ") != NULL;
  bool clobbers = strstr(call, "~{memory}") != NULL;
  bool stops = strstr(terminator, " unreachable") != NULL;
  // An asm with no output is volatile, whatever its source says.
  if (!effects && is_volatile && !strstr(call, "call void "))
    return "is volatile, though it is pure";
  if (effects && !is_volatile)
    return "is not volatile, as its effects require";
  if (clobbers != !!(effects & (EFFECT_FENCE | EFFECT_READS | EFFECT_WRITES)))
    return clobbers ? "has a memory clobber that its effects do not call for"
                    : "lacks the memory clobber that its effects require";
  if (stops != !!(effects & EFFECT_NORETURN))
    return stops ? "tells the compiler that it never returns"
                 : "does not tell the compiler that it never returns";
  return NULL;
}

// The last instruction of the basic block that has the line at `index`.
static const char *block_end(Strings lines, uint32_t index) {
  while (index + 1 < lines.count &&
         text_starts_with(lines.items[index + 1], " "))
    index++;
  return lines.items[index];
}

// A missing instruction is not a fault here, since instruction_fault reports
// it.
const char *effects_fault(Arena *arena, const Wrapper *wrapper,
                          ImmediateTrial trial, const char *ir) {
  (void)trial;
  const char *fault = NULL;
  Strings lines = text_split(arena, ir, '\n');
  VEC_EACH(const char *, line, lines) {
    if (!strstr(line, " asm ") || !strstr(line, wrapper->mnemonic))
      continue;
    fault = call_fault(wrapper->variant->effects, line,
                       block_end(lines, line_index));
    if (!fault)
      break;
  }
  return fault;
}
