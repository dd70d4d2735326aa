#include "draft/sketch.h"

#include "base/text.h"
#include "draft/constants.h"
#include "survey/signature.h"

typedef struct SketchReader {
  Arena *arena;
  const Isa *isa;
  Sketch *sketch;
  PtxTokens tokens;
  ConstantUse *constants; // One for each parameter.
  Map staged;             // The HeldValue of each scratch register.
  Map operands; // Each register's piece of the layout, once it has one.
  Buffer layout;
  bool in_address, is_past_first;
} SketchReader;

static void give_up(SketchReader *reader, const char *why) {
  Sketch *sketch = reader->sketch;
  if (!sketch->obstacle)
    sketch->obstacle =
        text_format(reader->arena, "llc prints `%s`, %s",
                    instruction_text(reader->arena, sketch->instruction), why);
}

static const HeldValue *holding_of(const SketchReader *reader, PtxToken token) {
  return map_get(&reader->sketch->printed.held_values, token.text);
}

static uint32_t value_number(const SketchReader *reader,
                             const HeldValue *holding) {
  return holding->index +
         (holding->is_result ? 0 : reader->sketch->call->results.count);
}

static Type value_type(const SketchReader *reader, uint32_t at) {
  Type type = {0};
  type_of_ir(reader->arena, reader->isa,
             value_at(reader->sketch->call, at).ir_type, &type);
  return type;
}

// Recognizes an instruction that only moves one value into or out of a scratch
// register that a block declares.
static bool read_staging(SketchReader *reader,
                         const PtxInstruction *instruction) {
  const char *scratch = NULL;
  const HeldValue *first = NULL;
  VEC_EACH(PtxToken, token, instruction->operands) {
    const HeldValue *holding = holding_of(reader, token);
    if (holding && first &&
        value_number(reader, holding) != value_number(reader, first))
      return false;
    if (holding && !first)
      first = holding;
    else if (!holding && token.kind != PTX_MARK) {
      if (scratch ||
          !map_get(&reader->sketch->printed.register_types, token.text))
        return false;
      scratch = token.text;
    }
  }
  return scratch && first && !map_add(&reader->staged, scratch, first);
}

// Returns the operand's piece of the layout.
static const char *add_operand(SketchReader *reader, Access access, Type type) {
  Sketch *sketch = reader->sketch;
  VEC_PUSH(reader->arena, &sketch->operands,
           (Operand){.access = access, .type = type});
  const char *piece = text_format(reader->arena, "%c%u%c", OPERAND_MARK,
                                  sketch->operands.count - 1, OPERAND_MARK);
  buffer_puts(&reader->layout, piece);
  return piece;
}

// Assigns the value to the operand that was added last.
static void use_value(SketchReader *reader, uint32_t at, ValueRole role) {
  Sketch *sketch = reader->sketch;
  if (sketch->uses[at].role != ROLE_IGNORED)
    give_up(reader, "which has one value in two operands");
  sketch->uses[at] = (ValueUse){role, sketch->operands.count - 1};
}

// Several spaces may share an LLVM address space.
static const Space *space_as_spelled(const SketchReader *reader,
                                     const Space *space) {
  VEC_EACH(const Space *, other, reader->isa->spaces) {
    if (space && other->addrspace == space->addrspace &&
        spells_modifier(reader->arena, reader->sketch->instruction->mnemonic,
                        other->name))
      return other;
  }
  return space;
}

// A register that follows another in an address is a second handle, whose type
// needs a mode on the module's `.target`.
static const ScalarType *scalar_at(const SketchReader *reader,
                                   const ScalarType *own, uint32_t token) {
  if (token < 3 || !ptx_is_mark(reader->tokens, token - 3, "[") ||
      !ptx_is_mark(reader->tokens, token - 1, ","))
    return own;
  VEC_EACH(const ScalarType *, type, reader->isa->types) {
    if (type->module_mode && type->bits == own->bits)
      return type;
  }
  return own;
}

static Type register_operand_type(const SketchReader *reader, uint32_t at,
                                  uint32_t token) {
  Type type = value_type(reader, at);
  const Record *record = reader->sketch->call->record;
  if (type.kind == TYPE_POINTER) {
    type.space = space_as_spelled(reader, type.space);
    if (!reader->in_address && type.space && type.space->cvta &&
        type.space->address_bits != GENERIC_ADDRESS_BITS)
      type.address_bits = GENERIC_ADDRESS_BITS;
    return type;
  }
  type.scalar = scalar_at(reader, type.scalar, token);
  type.is_handle = token > 0 && ptx_is_mark(reader->tokens, token - 1, "[");
  if (at < record->results.count)
    type.values = record_range(reader->arena, record, ON_RESULT, 0);
  return type;
}

static void read_register(SketchReader *reader, uint32_t token,
                          const char *declared_type) {
  const char *name = reader->tokens.items[token].text;
  const char *earlier = map_get(&reader->operands, name);
  if (earlier) {
    buffer_puts(&reader->layout, earlier);
    return;
  }
  const HeldValue *staged = map_get(&reader->staged, name);
  const HeldValue *holding =
      staged ? staged : holding_of(reader, reader->tokens.items[token]);
  Type type = {.scalar = isa_type(reader->isa, declared_type + 1)};
  if (holding && !staged)
    type = register_operand_type(reader, value_number(reader, holding), token);
  bool is_split = holding && !staged && type.kind == TYPE_REGISTER &&
                  (type.length > 0 || type.scalar->bits > 64);
  // A register that holds no value is a result that the intrinsic drops.
  if (is_split || (!holding && reader->is_past_first) ||
      (type.kind == TYPE_REGISTER && !type.scalar)) {
    give_up(reader,
            text_format(reader->arena,
                        "in which %s is not a whole value of the call", name));
    return;
  }
  Access access = !holding || holding->is_result ? ACCESS_OUT : ACCESS_IN;
  map_add(&reader->operands, name, add_operand(reader, access, type));
  if (holding)
    use_value(reader, value_number(reader, holding), ROLE_OPERAND);
}

// Whether the register is element `position` of a vector that starts with
// `first`: the next piece of one value, or else the next value of its type.
static bool is_element(const SketchReader *reader, const HeldValue *first,
                       const HeldValue *holding, uint32_t position) {
  if (!holding || holding->is_result != first->is_result)
    return false;
  const Call *call = reader->sketch->call;
  uint32_t start = value_number(reader, first);
  if (value_type(reader, start).length > 0)
    return holding->index == first->index && holding->piece == position;
  return holding->index == first->index + position &&
         text_equal(value_at(call, start).ir_type,
                    value_at(call, start + position).ir_type);
}

// Reads the braces that open at `open` as one operand, if they can be. Returns
// the token after them, or else `open`.
static uint32_t read_vector(SketchReader *reader, uint32_t open) {
  PtxTokens tokens = reader->tokens;
  const HeldValue *first = open + 1 < tokens.count
                               ? holding_of(reader, tokens.items[open + 1])
                               : NULL;
  if (!first)
    return open;
  uint32_t length = 0;
  uint32_t at = open;
  for (; ptx_is_mark(tokens, at, "{,") && at + 1 < tokens.count; at += 2)
    if (!is_element(reader, first, holding_of(reader, tokens.items[at + 1]),
                    length++))
      return open;
  uint32_t start = value_number(reader, first);
  Type type = value_type(reader, start);
  bool is_whole = type.length > 0;
  if (!ptx_is_mark(tokens, at, "}") || type.kind != TYPE_REGISTER ||
      type.scalar->bits == 1 || (is_whole && type.length != length))
    return open;
  type.length = length;
  add_operand(reader, first->is_result ? ACCESS_OUT : ACCESS_IN, type);
  use_value(reader, start, is_whole ? ROLE_OPERAND : ROLE_FIRST_ELEMENT);
  for (uint32_t i = 1; !is_whole && i < length; i++)
    use_value(reader, start + i, ROLE_LATER_ELEMENT);
  return at + 1;
}

// Reads a number, a special register or another word, and returns the token
// after it.
static uint32_t read_literal(SketchReader *reader, uint32_t token) {
  Sketch *sketch = reader->sketch;
  const char *text = reader->tokens.items[token].text;
  uint32_t next = token + 1;
  if (*text == '-' && next < reader->tokens.count)
    text = text_concat(reader->arena, text, reader->tokens.items[next++].text);
  for (uint32_t i = 0; i < sketch->call->parameters.count; i++) {
    ConstantUse constant = reader->constants[i];
    if (constant.role != ROLE_OPERAND || constant.token != token)
      continue;
    uint32_t at = sketch->call->results.count + i;
    add_operand(reader, ACCESS_IN,
                (Type){.kind = TYPE_IMMEDIATE,
                       .scalar = value_type(reader, at).scalar,
                       .values = constant.values});
    use_value(reader, at, ROLE_OPERAND);
    return next;
  }
  buffer_putc(&reader->layout, *text == '%' ? SPECIAL_MARK : LITERAL_MARK);
  VEC_PUSH(reader->arena, &sketch->literals, text + (*text == '%'));
  return next;
}

static void read_mark(SketchReader *reader, char mark) {
  if (!strchr("[]{},|", mark))
    give_up(reader, text_format(reader->arena, "which has a `%c`", mark));
  buffer_putc(&reader->layout, mark);
  if (mark == ',')
    buffer_putc(&reader->layout, ' ');
  if (mark == '[' || mark == ']')
    reader->in_address = mark == '[';
}

static void read_operands(SketchReader *reader) {
  PtxTokens tokens = reader->tokens;
  bool in_braces = false;
  for (uint32_t at = 0, next = 0; at < tokens.count; at = next) {
    PtxToken token = tokens.items[at];
    next = ptx_is_mark(tokens, at, "{") ? read_vector(reader, at) : at;
    if (next > at)
      continue;
    next = at + 1;
    const char *declared =
        printed_register_type(&reader->sketch->printed, token.text);
    if (declared)
      read_register(reader, at, declared);
    else if (token.kind != PTX_MARK || *token.text == '-')
      next = read_literal(reader, at);
    else
      read_mark(reader, *token.text);
    if (ptx_is_mark(tokens, at, "{}"))
      in_braces = *token.text == '{';
    reader->is_past_first |= !in_braces && ptx_is_mark(tokens, at, ",[");
  }
}

static void read_constants(SketchReader *reader, Sketches all) {
  Sketch *sketch = reader->sketch;
  VEC_EACH(CallValue, value, sketch->call->parameters) {
    if (!value.is_constant)
      continue;
    ConstantUse use = constant_use(reader->arena, all, sketch, value_index);
    reader->constants[value_index] = use;
    if (use.role == ROLE_CONSTANT)
      sketch->uses[sketch->call->results.count + value_index].role = use.role;
    if (use.is_undecided)
      give_up(reader,
              text_format(reader->arena,
                          "and chooses that by parameter %u, which has too "
                          "many values to try",
                          value_index));
  }
}

static void read_sketch(Arena *arena, const Isa *isa, Sketches all,
                        Sketch *sketch) {
  const Call *call = sketch->call;
  SketchReader reader = {
      .arena = arena,
      .isa = isa,
      .sketch = sketch,
      .tokens = sketch->instruction->operands,
      .constants = NEW_ARRAY(arena, ConstantUse, call->parameters.count + 1),
      .staged.arena = arena,
      .operands.arena = arena,
      .layout.arena = arena};
  sketch->uses = NEW_ARRAY(arena, ValueUse, value_count(call) + 1);
  VEC_EACH_REF(const PtxInstruction *, other, sketch->printed.instructions) {
    if (other != sketch->instruction && !read_staging(&reader, other))
      give_up(&reader, "but more instructions with it");
  }
  read_constants(&reader, all);
  read_operands(&reader);
  for (uint32_t at = 0; at < call->results.count; at++)
    if (sketch->uses[at].role == ROLE_IGNORED)
      give_up(&reader, "which does not set each result");
  sketch->layout = buffer_text(&reader.layout);
}

Sketches sketch_calls(Arena *arena, const Isa *isa, const Callee *callee) {
  Sketches sketches = {0};
  Calls calls = compiled_calls(arena, callee);
  VEC_EACH(const Call *, call, calls) {
    Sketch sketch = {.call = call, .printed = read_printed(arena, call->ptx)};
    sketch.instruction = printed_main_instruction(&sketch.printed);
    if (call->passes_symbols)
      sketch.obstacle = "llc takes only the address of a variable for it";
    else if (!sketch.instruction)
      sketch.obstacle = "llc prints no instruction for it";
    else if (!sketch.printed.body)
      sketch.obstacle = "llc makes a function call of it";
    VEC_PUSH(arena, &sketches, sketch);
  }
  VEC_EACH_REF(Sketch *, sketch, sketches) {
    if (!sketch->obstacle)
      read_sketch(arena, isa, sketches, sketch);
  }
  return sketches;
}
