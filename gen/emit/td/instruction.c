// Writes an instruction's name, its lists of operands and its pattern.
#include "emit/td/instruction.h"

#include "base/text.h"
#include "emit/td/operands.h"

#include <inttypes.h>

typedef enum ItemKind {
  ITEM_TEXT,
  ITEM_NUMBER, // `text` is its type.
  ITEM_VECTOR, // `text` is each element's type or register class.
  ITEM_CALL,
} ItemKind;

// One argument of a dag, or a whole vector of them.
typedef struct Item {
  ItemKind kind;
  const char *text;
  const Operand *vector;
  const Parameter *parameter; // That the number is for.
  int64_t number;
} Item;

typedef VEC(Item) Items;

typedef struct Builder {
  Arena *arena;
  Writer *writer;
  const Binding *binding;
  Matchers matchers;
  bool is_node;
  Items outs, ins, results, arguments;
} Builder;

// How an operand is held: as an instruction lists it, and as a pattern does.
typedef struct Holder {
  const char *class, *type;
} Holder;

static Holder integer_register(Arena *arena, int bits) {
  return (Holder){text_format(arena, "B%d", bits),
                  text_format(arena, "i%d", bits)};
}

// The space of the pointer that the intrinsic takes for the operand.
static const Space *passed_space(const Binding *binding,
                                 const Operand *operand) {
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    if (binding->arguments[parameter_index].operand == operand &&
        !parameter->is_overloaded)
      return parameter->type.space;
  }
  return operand->type.space;
}

// A pointer into a named space may be short, so its register has no one class.
static Holder pointer_holder(const Builder *builder, const Operand *operand) {
  if (shape_has_address(&builder->binding->variant->shape, operand))
    return (Holder){"ADDR", "addr"};
  const Space *space = passed_space(builder->binding, operand);
  if (space && space->cvta)
    return (Holder){"Operand<pAny>", "iPTR"};
  return integer_register(builder->arena,
                          space ? space->address_bits : GENERIC_ADDRESS_BITS);
}

static Holder register_holder(Arena *arena, const Type *type) {
  int bits = type_is_halved(type) ? HALF_BITS : type->scalar->bits;
  return (Holder){text_format(arena, "B%d", bits), register_value_type(type)};
}

static Holder holder_of(const Builder *builder, const Operand *operand) {
  const Type *type = &operand->type;
  switch (type->kind) {
  case TYPE_POINTER:
    return pointer_holder(builder, operand);
  case TYPE_REGISTER:
    return register_holder(builder->arena, type);
  case TYPE_IMMEDIATE:
  case TYPE_SYMBOL: // No intrinsic takes one.
    break;
  }
  const char *value_type = type->scalar->value_type;
  return (Holder){text_format(builder->arena, "%simm", value_type), value_type};
}

static void add_text(Builder *builder, Items *items, const char *text) {
  VEC_PUSH(builder->arena, items, (Item){.kind = ITEM_TEXT, .text = text});
}

static void add_element(Builder *builder, Items *items, const char *word,
                        const Operand *operand, uint32_t element) {
  const char *stem =
      operand_stem(builder->arena, builder->binding->variant, operand);
  add_text(builder, items,
           text_format(builder->arena, "%s:$%s%" PRIu32, word, stem, element));
}

// `word` is the operand's class or type.
static void add_operand(Builder *builder, Items *items, const char *word,
                        const Operand *operand) {
  const Type *type = &operand->type;
  if (operand_is_whole_vector(builder->binding, operand))
    VEC_PUSH(builder->arena, items,
             (Item){.kind = ITEM_VECTOR, .text = word, .vector = operand});
  else if (piece_of(operand, MEDIUM_SELECTION, 0).kind == PIECE_PART)
    for (uint32_t i = 0; i < count_registers(type); i++)
      add_element(builder, items, word, operand, i);
  else
    add_text(builder, items,
             text_format(builder->arena, "%s:$%s", word, operand->name));
}

static void add_number(Builder *builder, const Parameter *parameter,
                       int64_t number) {
  VEC_PUSH(builder->arena, &builder->arguments,
           (Item){.kind = ITEM_NUMBER,
                  .text = parameter->type.scalar->value_type,
                  .parameter = parameter,
                  .number = number});
}

// `Imm` is sign-extended, so it must be masked to equal a value that has the
// type's top bit.
static const char *immediate_like(Arena *arena, const ScalarType *type,
                                  int64_t value) {
  if (sign_extended(type, value) == value)
    return "Imm";
  return text_format(arena, "(Imm & 0x%" PRIx64 ")",
                     (UINT64_C(1) << type->bits) - 1);
}

static const char *range_test(Arena *arena, const char *imm,
                              const IntegerSet *values) {
  const char *bounds = text_format(arena, "%s >= %" PRId64 " && %s <= %" PRId64,
                                   imm, values->low, imm, values->high);
  if (values->step == 1)
    return bounds;
  if (values->low % values->step != 0)
    imm = text_format(arena, "(%s - %" PRId64 ")", imm, values->low);
  return text_format(arena, "%s && %s %% %" PRId64 " == 0", bounds, imm,
                     values->step);
}

// C++ that tests `Imm` for the type's values.
static const char *immediate_test(Arena *arena, const Type *type) {
  const IntegerSet *values = type->values;
  if (values->step == 0) {
    Strings tests = {0};
    VEC_EACH(int64_t, value, values->listed) {
      VEC_PUSH(arena, &tests,
               text_format(arena, "%s == %" PRId64,
                           immediate_like(arena, type->scalar, value), value));
    }
    return text_join(arena, tests, " || ");
  }
  const char *imm = immediate_like(arena, type->scalar, values->high);
  if (values->low >= 0 || text_equal(imm, "Imm"))
    return range_test(arena, imm, values);
  return text_format(arena, "(%s) || (%s)", range_test(arena, "Imm", values),
                     range_test(arena, imm, values));
}

// The pattern tests the value unless a Range has the verifier do just that.
static void add_immediate(Builder *builder, uint32_t index,
                          const Operand *operand) {
  Arena *arena = builder->arena;
  const Intrinsic *intrinsic = builder->binding->intrinsic;
  const IntegerSet *values = operand->type.values;
  const char *type = operand->type.scalar->value_type;
  bool is_argument =
      properties_have(intrinsic->properties, PROPERTY_IMM_ARG, index);
  bool is_verified =
      !values ||
      (properties_have(intrinsic->properties, PROPERTY_RANGE, index) &&
       !integer_set_has_holes(values) &&
       integer_set_equal(values,
                         intrinsic->parameters.items[index].type.values));
  const char *leaf = is_argument ? "timm" : "imm";
  if (!is_verified)
    leaf = text_format(arena, HANG "%s<%s" COMMA "\"return %s;\"" CLOSE ">",
                       is_argument ? "TImmLeaf" : "ImmLeaf", type,
                       immediate_test(arena, &operand->type));
  add_text(builder, &builder->arguments,
           builder->is_node && is_verified
               ? text_format(arena, "(%s %s:$%s)", type, leaf, operand->name)
               : text_format(arena, "%s:$%s", leaf, operand->name));
}

static void add_ignored(Builder *builder, const Type *type) {
  const char *word =
      type->kind == TYPE_POINTER ? "iPTR" : register_value_type(type);
  for (uint32_t i = 0; i < count_registers(type); i++)
    add_text(builder, &builder->arguments,
             text_format(builder->arena, "(%s srcvalue)", word));
}

static void add_argument(Builder *builder, uint32_t index) {
  const Parameter *parameter =
      &builder->binding->intrinsic->parameters.items[index];
  Argument argument = builder->binding->arguments[index];
  const Operand *operand = argument.operand;
  if (parameter->is_constant)
    add_number(builder, parameter, argument.constant);
  else if (!operand)
    add_ignored(builder, &parameter->type);
  else if (type_is_fixed(&operand->type))
    add_number(builder, parameter, operand->type.values->low);
  else if (operand->type.kind == TYPE_IMMEDIATE)
    add_immediate(builder, index, operand);
  else if (parameter->is_element)
    add_element(builder, &builder->arguments, holder_of(builder, operand).type,
                operand, parameter->element);
  else
    add_operand(builder, &builder->arguments, holder_of(builder, operand).type,
                operand);
}

static void collect_items(Builder *builder) {
  const Binding *binding = builder->binding;
  VEC_EACH_REF(const Operand *, operand, binding->variant->operands) {
    if (type_is_fixed(&operand->type))
      continue;
    Holder holder = holder_of(builder, operand);
    bool is_result = operand_is_output(operand);
    add_operand(builder, is_result ? &builder->outs : &builder->ins,
                holder.class, operand);
    if (is_result)
      add_operand(builder, &builder->results, holder.type, operand);
  }
  for (uint32_t i = 0; i < binding->intrinsic->parameters.count; i++)
    add_argument(builder, i);
}

// `operator` is NULL for the intrinsic, or what stands for it.
static void put_operator(Builder *builder, const char *operator) {
  Writer *writer = builder->writer;
  const Intrinsic *intrinsic = builder->binding->intrinsic;
  if (operator) {
    put(writer, operator);
    return;
  }
  int addrspace = overloaded_addrspace(builder->binding);
  if (addrspace >= 0)
    buffer_printf(&writer->text, HANG "%s<" BREAK, builder->matchers.space);
  if (builder->is_node)
    put_slot(writer, SLOT_NODE, node_record(builder->arena, intrinsic));
  else
    put_slot(writer, SLOT_INTRINSIC, intrinsic->record);
  if (addrspace >= 0) {
    buffer_printf(&writer->text, COMMA "%" PRIu32 ", ",
                  count_pattern_values(intrinsic->parameters.items,
                                       intrinsic->parameters.count));
    put_number(writer, SLOT_INTEGER, addrspace, "addrspace");
    put(writer, CLOSE ">");
  }
}

static void put_constant(Builder *builder, const Item *item) {
  Writer *writer = builder->writer;
  bool is_byte = type_is_byte(&item->parameter->type);
  int bits = item->parameter->type.scalar->bits;
  int64_t number = sign_extended(item->parameter->type.scalar, item->number);
  if (is_byte)
    buffer_printf(&writer->text, "%s<", builder->matchers.byte);
  else
    buffer_printf(&writer->text, "(%s ", item->text);
  put_number(writer, bits == 1 ? SLOT_TRUTH : SLOT_INTEGER,
             bits == 1 ? number != 0 : number, item->parameter->name);
  put(writer, is_byte ? ">" : ")");
}

static void put_vector(Builder *builder, const char *operator,
                       const Item *item) {
  Writer *writer = builder->writer;
  put(writer, "!dag(" ALIGN);
  put_operator(builder, operator);
  buffer_printf(&writer->text, COMMA "!listsplat(%s, ", item->text);
  put_number(writer, SLOT_INTEGER, item->vector->type.length, "length");
  put(writer, ")" COMMA);
  put_element_names(writer, builder->binding->variant, item->vector);
  put(writer, CLOSE ")");
}

static void put_dag(Builder *builder, const char *operator, Items items);

// A plain dag: none of the items is a vector.
// NOLINTNEXTLINE(misc-no-recursion): a `set` holds one call.
static void put_run(Builder *builder, const char *operator, const Item *items,
                    uint32_t count) {
  Writer *writer = builder->writer;
  put(writer, operator ? "(" : HANG "(");
  put_operator(builder, operator);
  put(writer, !operator ? "" : count ? " " ALIGN : ALIGN);
  for (uint32_t i = 0; i < count; i++) {
    put(writer, i > 0 ? COMMA : operator ? "" : BREAK);
    if (items[i].kind == ITEM_CALL)
      put_dag(builder, NULL, builder->arguments);
    else if (items[i].kind == ITEM_NUMBER)
      put_constant(builder, &items[i]);
    else
      put(writer, items[i].text);
  }
  put(writer, CLOSE ")");
}

// NOLINTNEXTLINE(misc-no-recursion): as above.
static void put_dag(Builder *builder, const char *operator, Items items) {
  bool is_joined = false;
  VEC_EACH(Item, item, items) {
    is_joined |= item.kind == ITEM_VECTOR && items.count > 1;
  }
  if (items.count == 0)
    put_run(builder, operator, NULL, 0);
  put(builder->writer, is_joined ? "!con(" ALIGN : "");
  for (uint32_t begin = 0, end = 0; begin < items.count; begin = end) {
    put(builder->writer, begin > 0 ? COMMA : "");
    while (end < items.count && items.items[end].kind != ITEM_VECTOR)
      end++;
    if (end > begin)
      put_run(builder, operator, &items.items[begin], end - begin);
    else
      put_vector(builder, operator, &items.items[end++]);
  }
  put(builder->writer, is_joined ? CLOSE ")" : "");
}

// The intrinsic's record in capitals, then whatever tells its instructions
// apart. That is in small letters, so no other intrinsic can give the name.
static const char *instruction_name(const Builder *builder) {
  const Binding *binding = builder->binding;
  Buffer name = {.arena = builder->arena};
  buffer_puts(&name, text_upper(builder->arena, binding->intrinsic->record));
  if (overloaded_addrspace(binding) >= 0)
    buffer_printf(&name, "_as_%d", overloaded_addrspace(binding));
  const char *heading = "_flags";
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    if (!parameter->is_constant)
      continue;
    int64_t constant = binding->arguments[parameter_index].constant;
    buffer_printf(&name, "%s_%s%" PRIu64, heading, constant < 0 ? "m" : "",
                  constant < 0 ? 0 - (uint64_t)constant : (uint64_t)constant);
    heading = "";
  }
  return buffer_text(&name);
}

void put_instruction(Writer *writer, const Binding *binding,
                     Matchers matchers) {
  Builder builder = {.arena = writer->arena,
                     .writer = writer,
                     .matchers = matchers,
                     .binding = binding,
                     .is_node = intrinsic_needs_node(binding->intrinsic)};
  collect_items(&builder);
  bool is_basic = has_basic_syntax(writer->arena, binding->variant);
  put(writer, "def ");
  put_slot(writer, SLOT_NAME, instruction_name(&builder));
  put(writer, is_basic ? " :" BREAK HANG "BasicNVPTXInst<"
                       : " :" BREAK HANG "NVPTXInst<");
  put_dag(&builder, "outs", builder.outs);
  put(writer, COMMA);
  put_dag(&builder, "ins", builder.ins);
  put(writer, COMMA);
  if (is_basic)
    put_slot(writer, SLOT_STRING, binding->variant->mnemonic);
  else
    put_asm_string(writer, binding);
  put(writer, COMMA "[");
  if (builder.results.count > 0) {
    VEC_PUSH(builder.arena, &builder.results, (Item){.kind = ITEM_CALL});
    put_dag(&builder, "set", builder.results);
  } else {
    put_dag(&builder, NULL, builder.arguments);
  }
  put(writer, "]" CLOSE ">;");
}
