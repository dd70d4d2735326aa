// Reads what a compiler made of a probe: its PTX must hold the variant's
// instruction with each argument in its place, and its IR the right effects.
#include "base/text.h"
#include "emit/c/signature.h"
#include "verify/cc/cc.h"

#include <inttypes.h>
#include <stdlib.h>

const char **split_probes(Arena *arena, const char *text, size_t count) {
  const char **probes = NEW_ARRAY(arena, const char *, count);
  size_t index = count;
  Buffer body = {.arena = arena};
  Strings lines = text_split(arena, text, '\n');
  VEC_EACH(const char *, line, lines) {
    const char *name = strstr(line, ".entry " PROBE_PREFIX);
    if (!name && text_starts_with(line, "define "))
      name = strstr(line, "@" PROBE_PREFIX);
    if (name) {
      index = strtoul(strchr(name, '_') + 1, NULL, 10);
      body = (Buffer){.arena = arena};
    } else if (text_equal(line, "{")) {
      body = (Buffer){.arena = arena}; // What came before declared parameters.
    } else if (index < count) {
      const char *comment = strstr(line, "//");
      buffer_append(&body, line,
                    comment ? (size_t)(comment - line) : strlen(line));
      buffer_putc(&body, '\n');
      probes[index] = buffer_text(&body);
    }
  }
  return probes;
}

// The names and numbers of a statement, without its punctuation.
static Strings words_of(Arena *arena, const char *statement) {
  static const char between[] = " \t\n,|[]{}()+";
  Strings words = {0};
  for (const char *at = statement; *(at += strspn(at, between));) {
    size_t size = strcspn(at, between);
    VEC_PUSH(arena, &words, text_copy(arena, at, size));
    at += size;
  }
  return words;
}

// What is known of a register's value.
typedef struct Value {
  const char *origin; // The number of the kernel parameter that it came from.
  const char *space;  // That `cvta.to` converted it to, with its dot; or NULL.
} Value;

// `values` maps a register's name to its Value.
static Value value_of(const Map *values, const char *word) {
  if (text_starts_with(word, PROBE_PREFIX))
    return (Value){strrchr(word, '_') + 1, NULL};
  const Value *value = map_get(values, word);
  return value ? *value : (Value){0};
}

static void set_value(Map *values, const char *name, Value value) {
  Value *fresh = NEW(values->arena, Value);
  Value *earlier = map_add(values, name, fresh);
  *(earlier ? earlier : fresh) = value;
}

// Of an instruction's result, when its source is an address in `space`.
static const char *space_after(Arena *arena, const char *mnemonic,
                               const char *space) {
  if (text_starts_with(mnemonic, "cvta.to.")) {
    const char *start = mnemonic + strlen("cvta.to");
    return text_copy(arena, start, 1 + strcspn(start + 1, "."));
  }
  bool is_new_value =
      text_starts_with(mnemonic, "ld.") || text_starts_with(mnemonic, "cvta.");
  return is_new_value ? NULL : space;
}

// An instruction names what it writes first, so the names before the first one
// with an origin take that origin.
static void follow_statement(Map *values, Strings words) {
  // Scoped blocks use one name for many registers.
  if (words.count > 0 && text_equal(words.items[0], ".reg"))
    set_value(values, VEC_LAST(words), (Value){0});
  for (uint32_t source = 1; source < words.count; source++) {
    Value value = value_of(values, words.items[source]);
    if (!value.origin)
      continue;
    value.space = space_after(values->arena, words.items[0], value.space);
    for (uint32_t i = 1; i < source; i++)
      if (!strchr("-0123456789", words.items[i][0]))
        set_value(values, words.items[i], value);
    return;
  }
}

// One word that the instruction must have after its mnemonic.
typedef struct Expected {
  const Operand *operand;
  const char *text;   // The word itself, or NULL for a register.
  const char *origin; // Of an input's register.
} Expected;

typedef VEC(Expected) Expectations;

static const char *parameter_number(Arena *arena, const Signature *signature,
                                    const Operand *operand) {
  VEC_EACH_REF(const CParameter *, parameter, signature->parameters) {
    if (parameter->operand == operand && !operand_is_output(operand))
      return text_format(arena, "%u", parameter_index);
  }
  return NULL;
}

static void expect_operand(Arena *arena, Expectations *expected,
                           const Signature *signature, const Operand *operand) {
  const Type *type = &operand->type;
  Expected word = {.operand = operand};
  switch (type->kind) {
  case TYPE_IMMEDIATE:
    word.text = text_format(arena, "%" PRId64, probe_immediate(type));
    break;
  case TYPE_REGISTER:
  case TYPE_POINTER:
  case TYPE_SYMBOL:
    word.origin = parameter_number(arena, signature, operand);
    break;
  }
  for (uint32_t i = 0; i == 0 || i < type->length; i++)
    VEC_PUSH(arena, expected, word);
}

static void expect_shape(Arena *arena, Expectations *expected,
                         const Signature *signature, const Shape *shape) {
  if (shape->operand)
    expect_operand(arena, expected, signature, shape->operand);
  else if (shape->text)
    VEC_PUSH(arena, expected, (Expected){.text = shape->text});
  VEC_EACH_REF(const Shape *, part, shape->parts) {
    expect_shape(arena, expected, signature, part);
  }
}

static const char *operands_fault(Arena *arena, const Variant *variant,
                                  Strings words, const Map *values) {
  Signature signature = signature_of(arena, variant);
  Expectations expectations = {0};
  expect_shape(arena, &expectations, &signature, &variant->shape);
  if (words.count != expectations.count + 1)
    return "gives the wrong number of operands";
  VEC_EACH(Expected, expected, expectations) {
    const char *word = words.items[expected_index + 1];
    if (expected.text && !text_equal(word, expected.text))
      return text_format(arena, "gives %s where the spec has %s", word,
                         expected.text);
    if (!expected.origin)
      continue;
    Value value = value_of(values, word);
    if (!text_same(value.origin, expected.origin))
      return text_format(arena, "does not give its argument as operand '%s'",
                         expected.operand->name);
    const Space *space = expected.operand->type.space;
    const char *wanted = space ? space->cvta : NULL;
    if (!text_same(value.space, wanted))
      return text_format(arena, "gives '%s' as a %s address, not a %s one",
                         expected.operand->name,
                         value.space ? value.space : "generic",
                         wanted ? wanted : "generic");
  }
  return NULL;
}

// The compiler's own code may have the same mnemonic, so any match will do.
const char *instruction_fault(Arena *arena, const Variant *variant,
                              const char *ptx) {
  const char *fault =
      text_format(arena, "does not give '%s'", variant->mnemonic);
  Map values = {.arena = arena};
  Strings statements = text_split(arena, ptx, ';');
  VEC_EACH(const char *, statement, statements) {
    Strings words = words_of(arena, statement);
    if (words.count > 0 && text_equal(words.items[0], variant->mnemonic))
      fault = operands_fault(arena, variant, words, &values);
    if (!fault)
      break;
    follow_statement(&values, words);
  }
  return fault;
}

// The line of IR that calls the asm with this mnemonic, or NULL.
static const char *find_asm_call(Arena *arena, const char *ir,
                                 const char *mnemonic) {
  Strings lines = text_split(arena, ir, '\n');
  VEC_EACH(const char *, line, lines) {
    if (strstr(line, " asm ") && strstr(line, mnemonic))
      return line;
  }
  return NULL;
}

const char *effects_fault(Arena *arena, const Variant *variant,
                          const char *ir) {
  const char *call = find_asm_call(arena, ir, variant->mnemonic);
  if (!call)
    return "has no inline asm";
  unsigned effects = variant->effects;
  if (effects && !strstr(call, " asm sideeffect "))
    return "is not volatile, as its effects require";
  if (effects & (EFFECT_FENCE | EFFECT_READS | EFFECT_WRITES) &&
      !strstr(call, "~{memory}"))
    return "lacks the memory clobber that its effects require";
  return NULL;
}
