#include "verify/cc/trace.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

#define SPACING " \t\r\n"

static void add_statement(Arena *arena, TracedStatements *statements,
                          const char *text, bool is_inline_asm) {
  text += strspn(text, SPACING "{}");
  size_t size = strcspn(text, SPACING ";");
  Buffer operands = {.arena = arena};
  for (const char *at = text + size; *at; at++)
    if (!strchr(SPACING, *at))
      buffer_putc(&operands, *at);
  VEC_PUSH(arena, statements,
           (TracedStatement){text_copy(arena, text, size),
                             buffer_text(&operands), is_inline_asm});
}

// Both compilers put comments around inline asm.
TracedStatements read_statements(Arena *arena, const char *ptx) {
  TracedStatements statements = {0};
  Buffer text = {.arena = arena};
  bool is_inline_asm = false;
  for (const char *at = ptx; *at;) {
    if (text_starts_with(at, "//")) {
      is_inline_asm |= text_starts_with(at, "// begin inline asm");
      is_inline_asm &= !text_starts_with(at, "// end inline asm");
      at += strcspn(at, "\n");
      continue;
    }
    buffer_putc(&text, *at);
    if (*at++ != ';')
      continue;
    add_statement(arena, &statements, buffer_text(&text), is_inline_asm);
    buffer_truncate(&text, 0);
  }
  return statements;
}

size_t name_size(const char *text) {
  size_t size = *text == '%' || *text == '-';
  while (is_word_char(text[size]))
    size++;
  return size;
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

// The names and numbers in a statement's first operand, and in all the others.
typedef struct Sides {
  Strings first, rest;
} Sides;

static Sides sides_of(Arena *arena, const char *operands) {
  Sides sides = {0};
  Strings *side = &sides.first;
  int depth = 0;
  for (const char *at = operands; *at;) {
    size_t size = name_size(at);
    if (size > 0)
      VEC_PUSH(arena, side, text_copy(arena, at, size));
    depth += (*at == '{') - (*at == '}');
    if (*at == ',' && depth == 0)
      side = &sides.rest;
    at += size ? size : 1;
  }
  return sides;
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

static void trace_load(Trace *trace, const char *mnemonic, Sides sides) {
  const char *source = sides.rest.items[0];
  VEC_EACH(const char *, name, sides.first) {
    Traced from = element_address(trace, mnemonic, sides.rest, name_index);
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

static void trace_store(Trace *trace, const char *mnemonic, Sides sides) {
  VEC_EACH(const char *, name, sides.rest) {
    Traced to = element_address(trace, mnemonic, sides.first, name_index);
    if (to.origin)
      put(&trace->memory, place_key(trace, to.place),
          traced_register(trace, name));
  }
}

static void trace_move(Trace *trace, Sides sides) {
  Traced value = traced_register(trace, sides.rest.items[0]);
  if (sides.rest.count == 2) {
    Traced *high = NEW(trace->registers.arena, Traced);
    *high = traced_register(trace, sides.rest.items[1]);
    value.high = high;
  }
  if (sides.first.count == 2) {
    set_register(trace, sides.first.items[1],
                 value.high ? *value.high : (Traced){0});
    value.high = NULL;
  }
  set_register(trace, sides.first.items[0], value);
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
  Sides sides = sides_of(arena, statement->operands);
  if (sides.first.count == 0 || sides.rest.count == 0)
    return;
  if (text_starts_with(mnemonic, "ld.")) {
    trace_load(trace, mnemonic, sides);
  } else if (text_starts_with(mnemonic, "st.")) {
    trace_store(trace, mnemonic, sides);
  } else if (text_starts_with(mnemonic, "mov.")) {
    trace_move(trace, sides);
  } else {
    Traced value = {0};
    VEC_EACH(const char *, name, sides.rest) {
      if (!value.origin)
        value = traced_register(trace, name);
    }
    set_register(trace, sides.first.items[0],
                 computed(arena, mnemonic, sides.rest, value));
  }
}
