#include "verify/cc/trace.h"

#include "base/text.h"
#include "ptx/statements.h"

#include <inttypes.h>
#include <stdlib.h>

// The sign of a number is a token of its own.
static const char *signed_text(Arena *arena, PtxTokens tokens, uint32_t at) {
  const char *text = tokens.items[at].text;
  return at > 0 && ptx_is_mark(tokens, at - 1, "-")
             ? text_concat(arena, "-", text)
             : text;
}

static TracedStatement statement_of(Arena *arena, PtxInstruction instruction,
                                    bool is_inline_asm) {
  TracedStatement statement = {.mnemonic = instruction.mnemonic,
                               .is_inline_asm = is_inline_asm};
  PtxTokens tokens = instruction.operands;
  Buffer operands = {.arena = arena};
  Strings *side = &statement.first;
  int depth = 0;
  VEC_EACH(PtxToken, token, tokens) {
    buffer_puts(&operands, token.text);
    depth += (*token.text == '{') - (*token.text == '}');
    if (token.kind != PTX_MARK)
      VEC_PUSH(arena, side, signed_text(arena, tokens, token_index));
    else if (*token.text == ',' && depth == 0)
      side = &statement.rest;
  }
  buffer_puts(&operands, instruction.has_semicolon ? ";" : "");
  statement.operands = buffer_text(&operands);
  return statement;
}

// Both compilers put comments around inline asm.
TracedStatements read_statements(Arena *arena, const char *ptx) {
  TracedStatements statements = {0};
  for (bool is_inline_asm = false; *ptx; is_inline_asm = !is_inline_asm) {
    const char *end = strstr(ptx, is_inline_asm ? "// end inline asm"
                                                : "// begin inline asm");
    size_t size = end ? (size_t)(end - ptx) : strlen(ptx);
    PtxInstructions instructions =
        ptx_instructions(arena, text_copy(arena, ptx, size));
    VEC_EACH(PtxInstruction, instruction, instructions) {
      // An instruction with a guard may not run, so it proves nothing.
      if (instruction.guard.count == 0)
        VEC_PUSH(arena, &statements,
                 statement_of(arena, instruction, is_inline_asm));
    }
    ptx += size;
  }
  return statements;
}

static Traced look_up(const Map *map, const char *key) {
  const Traced *value = map_get(map, key);
  return value ? *value : (Traced){0};
}

static void put(Map *map, const char *key, Traced value) {
  Traced *fresh = NEW(map->arena, Traced);
  Traced *earlier = map_add(map, key, fresh);
  *(earlier ? earlier : fresh) = value;
}

static const char *place_key(const Trace *trace, KernelPlace place) {
  return text_format(trace->memory.arena, "%u %" PRId64, place.parameter,
                     place.offset);
}

Traced traced_register(const Trace *trace, const char *name) {
  return look_up(&trace->registers, name);
}

void set_register(Trace *trace, const char *name, Traced value) {
  put(&trace->registers, name, value);
}

Traced traced_store(const Trace *trace, KernelPlace place) {
  return look_up(&trace->memory, place_key(trace, place));
}

// Returns the address of element `index` of a load or a store. `address` has a
// register, and perhaps an offset.
static Traced element_address(const Trace *trace, const char *mnemonic,
                              Strings address, uint32_t index) {
  Traced value = traced_register(trace, address.items[0]);
  if (value.origin != ORIGIN_ADDRESS)
    return (Traced){0};
  const char *bits = strpbrk(strrchr(mnemonic, '.'), "123456789");
  value.place.offset += bits ? index * strtol(bits, NULL, 10) / 8 : 0;
  if (address.count > 1)
    value.place.offset += strtol(address.items[1], NULL, 0);
  return value;
}

static void trace_load(Trace *trace, const TracedStatement *statement) {
  const char *source = statement->rest.items[0];
  VEC_EACH(const char *, name, statement->first) {
    Traced from = element_address(trace, statement->mnemonic, statement->rest,
                                  name_index);
    Traced value = {.origin = from.origin ? ORIGIN_ARGUMENT : ORIGIN_UNKNOWN,
                    .place = from.place};
    // A parameter's name ends in its number.
    if (text_starts_with(source, KERNEL_PREFIX))
      value = (Traced){.origin = ORIGIN_ADDRESS,
                       .place.parameter = (uint32_t)strtoul(
                           strrchr(source, '_') + 1, NULL, 10)};
    set_register(trace, name, value);
  }
}

static void trace_store(Trace *trace, const TracedStatement *statement) {
  VEC_EACH(const char *, name, statement->rest) {
    Traced to = element_address(trace, statement->mnemonic, statement->first,
                                name_index);
    if (to.origin)
      put(&trace->memory, place_key(trace, to.place),
          traced_register(trace, name));
  }
}

static void trace_move(Trace *trace, const TracedStatement *statement) {
  Traced value = traced_register(trace, statement->rest.items[0]);
  if (statement->rest.count == 2) {
    Traced *high = NEW(trace->registers.arena, Traced);
    *high = traced_register(trace, statement->rest.items[1]);
    value.high = high;
  }
  if (statement->first.count == 2) {
    set_register(trace, statement->first.items[1],
                 value.high ? *value.high : (Traced){0});
    value.high = NULL;
  }
  set_register(trace, statement->first.items[0], value);
}

// Converting an address from a space that it is not in gives an unknown value.
static Traced converted_address(Arena *arena, const char *mnemonic,
                                Traced value) {
  bool leaves_generic = text_starts_with(mnemonic, "cvta.to.");
  const char *start = mnemonic + strlen(leaves_generic ? "cvta.to" : "cvta");
  const char *space = text_copy(arena, start, 1 + strcspn(start + 1, "."));
  if (!text_same(value.space, leaves_generic ? NULL : space))
    return (Traced){0};
  value.space = leaves_generic ? space : NULL;
  return value;
}

// Returns what an instruction makes of the one value that it reads. Compilers
// widen and narrow integers and booleans in many ways, all of which preserve
// the value.
static Traced computed(Arena *arena, const char *mnemonic, Strings sources,
                       Traced value) {
  bool is_last_zero = text_equal(VEC_LAST(sources), "0");
  if (text_starts_with(mnemonic, "cvta."))
    return converted_address(arena, mnemonic, value);
  if (text_starts_with(mnemonic, "cvt.") && strstr(mnemonic, ".f"))
    return (Traced){0};
  if (text_starts_with(mnemonic, "add.")) {
    value.place.offset += strtol(VEC_LAST(sources), NULL, 0);
    return value.origin == ORIGIN_ADDRESS ? value : (Traced){0};
  }
  if (text_starts_with(mnemonic, "setp."))
    value.is_negated ^= text_starts_with(mnemonic, "setp.eq.") == is_last_zero;
  else if (text_starts_with(mnemonic, "selp."))
    value.is_negated ^= text_equal(sources.items[0], "0");
  else if (text_starts_with(mnemonic, "not.") ||
           text_starts_with(mnemonic, "xor."))
    value.is_negated ^= true;
  return value;
}

void trace_statement(Trace *trace, const TracedStatement *statement) {
  Arena *arena = trace->registers.arena;
  const char *mnemonic = statement->mnemonic;
  if (statement->first.count == 0 || statement->rest.count == 0)
    return;
  if (text_starts_with(mnemonic, "ld.")) {
    trace_load(trace, statement);
  } else if (text_starts_with(mnemonic, "st.")) {
    trace_store(trace, statement);
  } else if (text_starts_with(mnemonic, "mov.")) {
    trace_move(trace, statement);
  } else {
    Traced value = {0};
    VEC_EACH(const char *, name, statement->rest) {
      if (!value.origin)
        value = traced_register(trace, name);
    }
    set_register(trace, statement->first.items[0],
                 computed(arena, mnemonic, statement->rest, value));
  }
}
