// Writes an instruction's name, its lists of operands and its pattern.
#include "emit/td/instruction.h"

#include "base/text.h"
#include "emit/td/operands.h"
#include "lower/ir.h"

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
  const char *stem; // The stem of the names of a vector's elements.
  uint32_t length;
  const Parameter *parameter; // The parameter that the number is passed for.
  int64_t number;
} Item;

typedef VEC(Item) Items;

typedef struct DagBuilder {
  Arena *arena;
  Writer *writer;
  const Binding *binding;
  const OperandKinds *kinds;
  bool is_node;
  Items outs, ins, results, arguments;
  Items passed; // What a separate `Pat` passes as the `ins`.
} DagBuilder;

static void add_text(DagBuilder *builder, Items *items, const char *text) {
  VEC_PUSH(builder->arena, items, (Item){.kind = ITEM_TEXT, .text = text});
}

// `word` is the operand's class or leaf, and `name` its name or stem.
static void add_operand(DagBuilder *builder, Items *items, const char *word,
                        const Operand *operand, const char *name) {
  Arena *arena = builder->arena;
  if (operand_is_sequence(builder->binding, operand))
    VEC_PUSH(arena, items,
             (Item){.kind = ITEM_VECTOR,
                    .text = word,
                    .stem = name,
                    .length = operand->type.length});
  else if (operand_has_parts(operand))
    for (uint32_t i = 0; i < count_registers(&operand->type); i++)
      add_text(builder, items,
               text_format(arena, "%s:$%s%" PRIu32, word, name, i));
  else
    add_text(builder, items, text_concat(arena, word, ":$", name));
}

static void add_number(DagBuilder *builder, const Parameter *parameter,
                       int64_t number) {
  VEC_PUSH(builder->arena, &builder->arguments,
           (Item){.kind = ITEM_NUMBER,
                  .text = parameter->type.scalar->value_type,
                  .parameter = parameter,
                  .number = number});
}

static void add_ignored(DagBuilder *builder, const Type *type) {
  const char *word =
      type->kind == TYPE_POINTER ? "iPTR" : register_value_type(type);
  for (uint32_t i = 0; i < count_registers(type); i++)
    add_text(builder, &builder->arguments,
             text_format(builder->arena, "(%s srcvalue)", word));
}

static void add_passed(DagBuilder *builder, const Parameter *parameter,
                       const Argument *argument) {
  const Operand *operand = argument->operand;
  DagOperand dag = dag_operand_of(builder->kinds, operand, &argument->type);
  const char *name = input_name(builder->arena, builder->binding, operand);
  // llvm-tblgen cannot infer a constant's type from a node or from an
  // overloaded parameter, so the type is written out.
  if (dag.type &&
      (builder->is_node || parameter->is_overloaded || parameter->is_matched))
    add_text(
        builder, &builder->arguments,
        text_format(builder->arena, "(%s %s:$%s)", dag.type, dag.leaf, name));
  else
    add_operand(builder, &builder->arguments, dag.leaf, operand, name);
}

static void add_arguments(DagBuilder *builder) {
  const Binding *binding = builder->binding;
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    const Argument *argument = &binding->arguments[parameter_index];
    const Operand *operand = argument->operand;
    if (parameter->is_constant)
      add_number(builder, parameter, argument->constant);
    else if (!operand)
      add_ignored(builder, &parameter->type);
    else if (type_is_fixed(&operand->type))
      add_number(builder, parameter, operand->type.values->low);
    else if (parameter->element == 0)
      add_passed(builder, parameter, argument);
  }
}

// The instruction has its results in the intrinsic's order.
static void add_results(DagBuilder *builder) {
  const Binding *binding = builder->binding;
  VEC_EACH_REF(const Parameter *, result, binding->intrinsic->results) {
    const Argument *argument = &binding->results[result_index];
    const Operand *operand = argument->operand;
    if (result->element > 0)
      continue;
    DagOperand dag = dag_operand_of(builder->kinds, operand, &argument->type);
    const char *name = operand_name(builder->arena, binding->variant, operand);
    add_operand(builder, &builder->outs, dag.class, operand, name);
    add_operand(builder, &builder->results, dag.leaf, operand, name);
  }
}

static const char *passed_class(const Operand *operand, DagOperand dag) {
  if (operand->type.kind == TYPE_IMMEDIATE)
    return "timm";
  return text_equal(dag.leaf, "addr") ? dag.class : dag.leaf;
}

static void add_inputs(DagBuilder *builder) {
  const Binding *binding = builder->binding;
  VEC_EACH_REF(const Operand *, operand, binding->variant->operands) {
    int index = parameter_of(binding, operand);
    if (index < 0 || type_is_fixed(&operand->type))
      continue;
    DagOperand dag = dag_operand_of(builder->kinds, operand,
                                    &binding->arguments[index].type);
    const char *name = input_name(builder->arena, binding, operand);
    add_operand(builder, &builder->ins, dag.class, operand, name);
    if (builder->kinds->way == ANY_WAY)
      add_operand(builder, &builder->passed,
                  !kinds_have_choice(builder->kinds, operand)
                      ? passed_class(operand, dag)
                  : operand->type.scalar->is_integer ? "reg_or_imm"
                                                     : "reg_or_fpimm",
                  operand, name);
  }
}

// `operator` is NULL for the intrinsic itself, or for the node or fragment that
// replaces it.
static void put_operator(DagBuilder *builder, const char *operator) {
  Writer *writer = builder->writer;
  const Intrinsic *intrinsic = builder->binding->intrinsic;
  if (operator) {
    put(writer, operator);
    return;
  }
  int addrspace = tested_addrspace(builder->binding);
  if (addrspace >= 0)
    buffer_printf(&writer->text, HANG "%s<" BREAK,
                  builder->kinds->matchers.space);
  if (builder->is_node)
    put_slot(writer, SLOT_NODE, node_record(builder->arena, intrinsic));
  else
    put_slot(writer, SLOT_INTRINSIC, intrinsic->record);
  if (addrspace >= 0) {
    buffer_printf(&writer->text, COMMA "%" PRIu32 ", ",
                  count_pattern_operands(builder->binding));
    put_number(writer, SLOT_INTEGER, addrspace, "addrspace");
    put(writer, CLOSE ">");
  }
}

static void put_constant(DagBuilder *builder, const Item *item) {
  Writer *writer = builder->writer;
  bool is_byte = type_is_byte(&item->parameter->type);
  int bits = item->parameter->type.scalar->bits;
  int64_t number = sign_extended(item->parameter->type.scalar, item->number);
  if (is_byte)
    buffer_printf(&writer->text, "%s<", builder->kinds->matchers.byte);
  else
    buffer_printf(&writer->text, "(%s ", item->text);
  put_number(writer, bits == 1 ? SLOT_TRUTH : SLOT_INTEGER,
             bits == 1 ? number != 0 : number, item->parameter->name);
  put(writer, is_byte ? ">" : ")");
}

static void put_vector(DagBuilder *builder, const char *operator,
                       const Item *item) {
  Writer *writer = builder->writer;
  put(writer, "!dag(" ALIGN);
  put_operator(builder, operator);
  buffer_printf(&writer->text, COMMA "!listsplat(%s, ", item->text);
  put_number(writer, SLOT_INTEGER, item->length, "length");
  put(writer, ")" COMMA);
  put_element_names(writer, item->stem, item->length);
  put(writer, CLOSE ")");
}

static void put_dag(DagBuilder *builder, const char *operator, Items items);

// A plain dag: none of the items is a vector.
// NOLINTNEXTLINE(misc-no-recursion): a `set` holds one call.
static void put_run(DagBuilder *builder, const char *operator,
                    const Item *items, uint32_t count) {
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
static void put_dag(DagBuilder *builder, const char *operator, Items items) {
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

static void name_types(Buffer *name, Parameters list,
                       const Argument *arguments) {
  VEC_EACH_REF(const Parameter *, parameter, list) {
    const Type *type = &arguments[parameter_index].type;
    if (type->address_bits)
      buffer_printf(name, "_p%d", type->address_bits);
    else if (parameter->is_overloaded && type->scalar)
      buffer_printf(name, "_%s", type->scalar->value_type);
  }
}

// The name is the intrinsic's record name in upper case, followed by whatever
// distinguishes its instructions. That suffix is in lower case, so no other
// intrinsic can produce the same name.
static const char *instruction_name(const DagBuilder *builder) {
  const Binding *binding = builder->binding;
  Buffer name = {.arena = builder->arena};
  buffer_puts(&name, text_upper(builder->arena, binding->intrinsic->record));
  if (tested_addrspace(binding) >= 0)
    buffer_printf(&name, "_as_%d", tested_addrspace(binding));
  name_types(&name, binding->intrinsic->results, binding->results);
  name_types(&name, binding->intrinsic->parameters, binding->arguments);
  const char *heading = "_flags";
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    if (!parameter->is_constant ||
        (builder->writer->emission->is_for_tree &&
         !constant_varies(binding->intrinsic, parameter_index)))
      continue;
    int64_t constant = binding->arguments[parameter_index].constant;
    buffer_printf(&name, "%s_%s%" PRIu64, heading, constant < 0 ? "m" : "",
                  constant < 0 ? 0 - (uint64_t)constant : (uint64_t)constant);
    heading = "";
  }
  return buffer_text(&name);
}

static void put_tie(DagBuilder *builder, const Operand *operand) {
  Writer *writer = builder->writer;
  const Binding *binding = builder->binding;
  const char *out = operand_name(builder->arena, binding->variant, operand);
  const char *in = input_name(builder->arena, binding, operand);
  if (!operand_has_parts(operand)) {
    buffer_printf(&writer->text, "\"$%s = $%s\"", out, in);
    return;
  }
  put(writer, "!interleave(" ALIGN "!foreach(" ALIGN "i, !range(");
  put_number(writer, SLOT_INTEGER, count_registers(&operand->type), "length");
  buffer_printf(&writer->text,
                ")" COMMA "\"$%s\" # i # \" = $%s\" # i" CLOSE ")" COMMA
                "\", \"" CLOSE ")",
                out, in);
}

// An operand that is both read and written becomes a result and an input, which
// are tied to the same registers.
static void put_constraints(DagBuilder *builder) {
  bool is_first = true;
  VEC_EACH_REF(const Operand *, operand, builder->binding->variant->operands) {
    if (!operand_is_tied(builder->binding, operand))
      continue;
    put(builder->writer,
        is_first ? FIELD "let Constraints =" BREAK ALIGN : " # \", \" #" BREAK);
    put_tie(builder, operand);
    is_first = false;
  }
  put(builder->writer, is_first ? ";" : CLOSE ";");
}

bool can_select_separately(const OperandKinds *kinds) {
  const Binding *binding = kinds->binding;
  VEC_EACH_REF(const Operand *, operand, binding->variant->operands) {
    if (operand_is_sequence(binding, operand) ||
        operand_is_tied(binding, operand))
      return false;
  }
  // A `Pat` has a place for the type of one result only.
  VEC_EACH_REF(const Parameter *, result, binding->intrinsic->results) {
    if (binding->intrinsic->results.count > 1 &&
        (result->is_overloaded || result->is_matched))
      return false;
  }
  return !binding_needs_node(binding);
}

static void put_own_pattern(DagBuilder *builder) {
  put(builder->writer, COMMA "[");
  if (builder->results.count > 0) {
    VEC_PUSH(builder->arena, &builder->results, (Item){.kind = ITEM_CALL});
    put_dag(builder, "set", builder->results);
  } else {
    put_dag(builder, NULL, builder->arguments);
  }
  put(builder->writer, "]" CLOSE ">");
  put_constraints(builder);
}

static void put_separate_pattern(DagBuilder *builder, const char *instruction) {
  Writer *writer = builder->writer;
  put(writer, CLOSE ">;" NEXT "def : Pat<" ALIGN);
  const char *result =
      builder->results.count == 1 ? builder->results.items[0].text : NULL;
  if (result)
    buffer_printf(&writer->text, "(%.*s ", (int)strcspn(result, ":"), result);
  put_dag(builder, NULL, builder->arguments);
  put(writer, result ? ")" COMMA HANG "(" : COMMA HANG "(");
  put_slot(writer, SLOT_INSTRUCTION, instruction);
  VEC_EACH(Item, item, builder->passed) {
    put(writer, item_index > 0 ? COMMA : BREAK);
    put(writer, item.text);
  }
  put(writer, CLOSE ")" CLOSE ">;");
}

void put_instruction(Writer *writer, const OperandKinds *kinds) {
  const Binding *binding = kinds->binding;
  DagBuilder builder = {.arena = writer->arena,
                        .writer = writer,
                        .kinds = kinds,
                        .binding = binding,
                        .is_node = binding_needs_node(binding)};
  add_results(&builder);
  add_inputs(&builder);
  add_arguments(&builder);
  bool is_basic = has_basic_syntax(writer->arena, binding);
  bool has_loops = kinds->way == EVERY_WAY;
  const char *name = text_concat(writer->arena, instruction_name(&builder),
                                 has_loops ? "" : way_suffix(kinds));
  put(writer, "def ");
  put_slot(writer, SLOT_NAME, name);
  put(writer, has_loops ? way_suffix(kinds) : "");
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
  if (kinds->way == ANY_WAY)
    put_separate_pattern(&builder, name);
  else
    put_own_pattern(&builder);
}
