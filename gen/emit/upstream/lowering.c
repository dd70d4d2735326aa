#include "emit/upstream/lowering.h"

#include "base/text.h"
#include "emit/td/values.h"
#include "emit/upstream/upstream.h"

enum { MASK_BITS = 64 };

const LoweringTable split_table = {"getSplitIntrinsic",
                                   "gen/emit/upstream/data/split_values.inc"};
const LoweringTable space_table = {"getOverloadedPointerArg",
                                   "gen/emit/upstream/data/address_space.inc"};

const char *call_opcode(CallKind kind) {
  static const char *const opcodes[CALL_KIND_COUNT] = {
      [CALL_VOID] = "ISD::INTRINSIC_VOID",
      [CALL_WITH_CHAIN] = "ISD::INTRINSIC_W_CHAIN",
      [CALL_WITHOUT_CHAIN] = "ISD::INTRINSIC_WO_CHAIN"};
  return opcodes[kind];
}

static CallKind call_kind(const Intrinsic *intrinsic) {
  if (!intrinsic_has_chain(intrinsic))
    return CALL_WITHOUT_CHAIN;
  return intrinsic->results.count ? CALL_WITH_CHAIN : CALL_VOID;
}

// A call's values are numbered together, the results first.
static uint32_t count_values(const Intrinsic *intrinsic) {
  return intrinsic->results.count + intrinsic->parameters.count;
}

static const Type *value_type(const Binding *binding, uint32_t index) {
  uint32_t results = binding->intrinsic->results.count;
  return index < results ? &binding->results[index].type
                         : &binding->arguments[index - results].type;
}

// Whether the type is a vector to LLVM but fits in one register.
static bool is_packed(const Type *type) {
  return type->kind == TYPE_REGISTER && !type_is_split(type) &&
         lanes_of(type).count > 1;
}

static const char *machine_type(Arena *arena, const Type *type) {
  Lanes lanes = lanes_of(type);
  return lanes.count > 1
             ? text_format(arena, "MVT::v%lu%s", lanes.count, lanes.element)
             : text_format(arena, "MVT::%s", lanes.element);
}

static void add_types(Arena *arena, Lowering *lowering,
                      const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  CallKind kind = call_kind(intrinsic);
  for (uint32_t i = 0; i < count_values(intrinsic); i++) {
    if (!type_is_split(value_type(binding, i)))
      continue;
    strings_add(arena, &lowering->custom_types[kind],
                machine_type(arena, value_type(binding, i)));
    lowering->splits_results[kind] |= i < intrinsic->results.count;
  }
}

Lowering lowering_of(Arena *arena, Intrinsics intrinsics) {
  Lowering lowering = {0};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    if (intrinsic->bindings.items[0]->rule->form->declared_because)
      continue;
    bool needs_node = false;
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      needs_node |= binding_needs_node(binding);
      add_types(arena, &lowering, binding);
    }
    if (needs_node)
      VEC_PUSH(arena, &lowering.split, intrinsic);
    if (tested_pointer(intrinsic) >= 0)
      VEC_PUSH(arena, &lowering.spaced, intrinsic);
  }
  // Where a vector is legal, LLVM looks the action up under this type.
  for (CallKind kind = 0; kind < CALL_KIND_COUNT; kind++)
    if (lowering.custom_types[kind].count > 0)
      VEC_PUSH(arena, &lowering.custom_types[kind], "MVT::Other");
  return lowering;
}

// A bit for each packed value. Reports one that the mask cannot describe.
static uint64_t packed_mask(Emission *emission, const Intrinsic *intrinsic) {
  uint64_t mask = 0;
  for (uint32_t i = 0; i < count_values(intrinsic); i++) {
    bool is_ever_packed = false, is_ever_split = false;
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      is_ever_packed |= is_packed(value_type(binding, i));
      is_ever_split |= type_is_split(value_type(binding, i));
    }
    if (is_ever_packed && (is_ever_split || i >= MASK_BITS))
      add_note(report_error(emission->diagnostics, intrinsic->span,
                            "cannot-say",
                            "the lowering of %s cannot tell its packed values "
                            "from its vectors",
                            intrinsic->name),
               NO_SPAN, "pass the vector's elements, as in 'value...'");
    else if (is_ever_packed)
      mask |= UINT64_C(1) << i;
  }
  return mask;
}

// Breaks the line as clang-format would.
static void write_case_label(Buffer *out, const Intrinsic *intrinsic) {
  const char *name = intrinsic_enumerator(intrinsic);
  bool fits = strlen("  case Intrinsic:::") + strlen(name) <= LINE_WIDTH;
  buffer_line(out, "  case Intrinsic::%s%s:", fits ? "" : "\n      ", name);
}

void write_split_cases(Emission *emission, Buffer *out, Intrinsics split) {
  Arena *arena = out->arena;
  VEC_EACH(const Intrinsic *, intrinsic, split) {
    uint64_t mask = packed_mask(emission, intrinsic);
    const char *fields = text_format(
        arena, "%s%s", node_opcode(arena, intrinsic),
        mask ? text_format(arena, ", %#llx", (unsigned long long)mask) : "");
    bool fits =
        strlen("    return SplitIntrinsic{};") + strlen(fields) <= LINE_WIDTH;
    write_case_label(out, intrinsic);
    buffer_line(out, "    return SplitIntrinsic{%s%s};",
                fits ? "" : "\n        ", fields);
  }
}

void write_space_cases(Buffer *out, Intrinsics spaced) {
  VEC_EACH(const Intrinsic *, intrinsic, spaced) {
    int pointer = tested_pointer(intrinsic);
    write_case_label(out, intrinsic);
    if (intrinsic_index + 1 == spaced.count ||
        tested_pointer(spaced.items[intrinsic_index + 1]) != pointer)
      buffer_line(out, "    return %d;", pointer);
  }
}

void write_custom_action(Buffer *out, CallKind kind, Strings types) {
  static const char opening[] = "  setOperationAction(";
  const char *list = text_join(out->arena, types, ", ");
  if (types.count > 1)
    list = text_format(out->arena, "{%s}", list);
  buffer_printf(out, "%s%s,", opening, call_opcode(kind));
  if (buffer_column(out) + strlen(list) + strlen(" , Custom);") <= LINE_WIDTH) {
    buffer_line(out, " %s, Custom);", list);
    return;
  }
  int indent = (int)strlen(opening);
  buffer_printf(out, "\n%*s{", indent, "");
  size_t start = out->size;
  buffer_list(out, types, "},", strlen(opening) + 1);
  if (strchr(out->data + start, '\n') ||
      buffer_column(out) + strlen(" Custom);") > LINE_WIDTH)
    buffer_line(out, "\n%*sCustom);", indent, "");
  else
    buffer_line(out, " Custom);");
}
