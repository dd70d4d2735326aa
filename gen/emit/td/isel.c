// Writes td/NAME.isel.td: the instructions and their patterns, for
// NVPTXIntrinsics.td.
#include "base/text.h"
#include "emit/emitters.h"
#include "emit/td/instruction.h"
#include "emit/td/operands.h"
#include "emit/td/predicate_lists.h"
#include "emit/td/selectable.h"
#include "lower/ir.h"
#include "lower/ties.h"

typedef struct IselWriter {
  Writer writer;
  PredicateLists predicates;
  Map checked, nodes; // Intrinsics by name: those seen, and those with a node.
  Matchers matchers;
} IselWriter;

// Returns the fields that the instruction's record must set besides its
// pattern, or "". No register models the carry flag, so instructions that use
// it get hasSideEffects, which stops anything from moving past them.
static const char *flags_of(Arena *arena, const Binding *binding) {
  Strings parts = {0};
  if (binding_is_convergent(binding))
    VEC_PUSH(arena, &parts, "isConvergent = true");
  if (binding->variant->effects & (EFFECT_READS_CARRY | EFFECT_WRITES_CARRY))
    VEC_PUSH(arena, &parts, "hasSideEffects = true");
  return text_join(arena, parts, COMMA);
}

static bool has_property(const Intrinsic *intrinsic, const char *name) {
  return properties_have(intrinsic->properties, name, 0);
}

// A helper is named after the first intrinsic that needs it, so that the names
// in different fragments do not clash.
static const char *helper_name(Arena *arena, const Intrinsic *intrinsic,
                               const char *suffix) {
  return text_format(
      arena, "%s_%s",
      text_upper(arena, intrinsic->record + strlen(RECORD_PREFIX)), suffix);
}

// Writes a comment and the first line of a class, and returns its name.
static const char *begin_class(Writer *writer, const Intrinsic *intrinsic,
                               const char *suffix, const char *parameters,
                               const char *comment) {
  const char *name = helper_name(writer->arena, intrinsic, suffix);
  write_comment(writer, comment);
  layout_statement(writer->out, 0,
                   text_format(writer->arena,
                               "class %s<" BREAK ALIGN "%s" CLOSE "> :", name,
                               parameters));
  return name;
}

static const char *write_space_matcher(Writer *writer,
                                       const Intrinsic *intrinsic) {
  const char *name = begin_class(
      writer, intrinsic, "IN_AS",
      "SDPatternOperator op" COMMA "int n" COMMA "int addrspace",
      "Matches op, which has n operands, if its pointer is in the address "
      "space, which NVPTXTargetLowering::getTgtMemIntrinsic passes on.");
  buffer_puts(
      writer->out,
      "  PatFrag<!dag(ops, !listsplat(node, n), RegSeq<n, \"op\">.ret),\n"
      "          !dag(op, !listsplat(node, n), RegSeq<n, \"op\">.ret),\n"
      "          \"return cast<MemSDNode>(N)->getAddressSpace() == \" #\n"
      "          addrspace # \";\">;\n");
  return name;
}

static const char *write_byte_matcher(Writer *writer,
                                      const Intrinsic *intrinsic) {
  const char *name = begin_class(writer, intrinsic, "I8", "int value",
                                 "Matches an i8 ImmArg. A plain number cannot, "
                                 "since no register class has i8.");
  buffer_puts(writer->out,
              "  PatLeaf<(i8 srcvalue),\n"
              "          \"return cast<ConstantSDNode>(N)->getSExtValue() == "
              "\" # value # \";\">;\n");
  return name;
}

static const char *write_zero_extend(Writer *writer,
                                     const Intrinsic *intrinsic) {
  const char *name = helper_name(writer->arena, intrinsic, "ZEXT");
  write_comment(writer, "Widens a constant, so that one with its top bit set "
                        "prints without a sign.");
  layout_statement(
      writer->out, 0,
      text_format(writer->arena, "def %s :" BREAK "SDNodeXForm<imm, [{", name));
  buffer_puts(writer->out,
              "  return CurDAG->getTargetConstant(N->getZExtValue(), "
              "SDLoc(N), MVT::i64);\n}]>;\n");
  return name;
}

// A leaf is named after the first operand that needs it.
static void write_leaves(IselWriter *selection, const OperandKinds *kinds) {
  Writer *writer = &selection->writer;
  const Binding *binding = kinds->binding;
  VEC_EACH_REF(const Operand *, operand, binding->variant->operands) {
    const char *leaf = constant_leaf(kinds, operand);
    if (!leaf || map_get(selection->matchers.leaves, leaf))
      continue;
    const char *stem = text_format(writer->arena, "%s_%s_imm",
                                   binding->variant->form->name, operand->name);
    const char *name = writer_new_name(writer, stem);
    map_add(selection->matchers.leaves, leaf, name);
    buffer_putc(writer->out, '\n');
    layout_statement(
        writer->out, 0,
        text_format(writer->arena, "def %s :" BREAK "%s;", name, leaf));
  }
}

static void write_matchers(IselWriter *selection, const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  Matchers *matchers = &selection->matchers;
  OperandKinds kinds =
      operand_kinds_of(selection->writer.arena, binding, *matchers);
  if (!matchers->zero_extend && kinds_need_zero_extend(&kinds))
    matchers->zero_extend = write_zero_extend(&selection->writer, intrinsic);
  kinds.matchers = *matchers;
  write_leaves(selection, &kinds);
  if (!matchers->space && tested_pointer(intrinsic) >= 0)
    matchers->space = write_space_matcher(&selection->writer, intrinsic);
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (!matchers->byte && type_is_byte(&parameter->type))
      matchers->byte = write_byte_matcher(&selection->writer, intrinsic);
  }
}

static const char *node_properties(Arena *arena, const Intrinsic *intrinsic) {
  Strings properties = {0};
  bool has_memory = !has_property(intrinsic, PROPERTY_NO_MEM);
  bool has_effects = has_property(intrinsic, PROPERTY_HAS_SIDE_EFFECTS);
  bool only_reads = has_property(intrinsic, PROPERTY_READ_MEM);
  if (intrinsic_has_chain(intrinsic))
    VEC_PUSH(arena, &properties, "SDNPHasChain");
  if (has_memory && !has_property(intrinsic, PROPERTY_WRITE_MEM))
    VEC_PUSH(arena, &properties, "SDNPMayLoad");
  if (has_memory && !only_reads)
    VEC_PUSH(arena, &properties, "SDNPMayStore");
  if (has_effects || (has_memory && !only_reads))
    VEC_PUSH(arena, &properties, "SDNPSideEffect");
  if (tested_pointer(intrinsic) >= 0)
    VEC_PUSH(arena, &properties, "SDNPMemOperand");
  return layout_list(arena, properties);
}

static void write_node(Writer *writer, const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  Arena *arena = writer->arena;
  put(writer, "def ");
  put_slot(writer, SLOT_NAME, node_record(arena, intrinsic));
  put(writer, " :" BREAK "SDNode<" ALIGN);
  put_slot(writer, SLOT_CAPITALS, node_opcode(arena, intrinsic));
  put(writer, COMMA "SDTypeProfile<");
  put_number(writer, SLOT_INTEGER, count_pattern_results(binding), "results");
  put(writer, ", ");
  put_number(writer, SLOT_INTEGER, count_pattern_operands(binding), "operands");
  put(writer, ", []>" COMMA);
  put(writer, node_properties(arena, intrinsic));
  put(writer, CLOSE ">;");
  writer_end_definition(writer, "", binding->variant);
}

// Reports anything in the binding that TableGen cannot express, and returns
// whether to write the binding.
static bool check_binding(IselWriter *selection, const Binding *binding) {
  Emission *emission = selection->writer.emission;
  const Intrinsic *intrinsic = binding->intrinsic;
  const Variant *variant = binding->variant;
  if (!map_add(&selection->checked, intrinsic->name, intrinsic))
    check_selectable(emission, intrinsic);
  if (predicates_are_expressible(&selection->predicates, variant))
    return !lacks_patterns(emission->inexpressible, intrinsic);
  add_note(report_inexpressible(emission, intrinsic, variant->requires_span,
                                "'%s', which %s requires",
                                variant->availability->summary,
                                intrinsic->name),
           NO_SPAN,
           "no predicate of that LLVM holds on exactly those targets and "
           "versions");
  return false;
}

// Only definitions from one `intrinsic` statement may fold together.
static void end_group_at(Writer *writer, Bindings bindings, uint32_t index) {
  if (index + 1 == bindings.count ||
      bindings.items[index]->rule != bindings.items[index + 1]->rule)
    writer_end_group(writer);
}

// Writes the records that the patterns refer to, and comments on the C++ that
// they need.
static void write_helpers(IselWriter *selection, Bindings bindings) {
  Writer *writer = &selection->writer;
  bool has_late_tie = false;
  VEC_EACH(const Binding *, binding, bindings) {
    write_matchers(selection, binding);
    write_predicates_name(&selection->predicates, binding->variant);
    has_late_tie |= ties_late_result(binding);
  }
  if (has_late_tie)
    write_comment(writer,
                  text_format(writer->arena,
                              "Some instructions below tie results after their "
                              "first %d. The fields for a tie in MCOperandInfo "
                              "and MachineOperand must be widened for that.",
                              MAX_TIED_RESULTS));
  writer_begin_section(
      writer,
      "NVPTXISelLowering lowers each intrinsic to its node below, "
      "which has an operand or a result for each register: a vector's "
      "elements in order, or a wide integer's low half and then its high.");
  VEC_EACH(const Binding *, binding, bindings) {
    if (binding_needs_node(binding) &&
        !map_add(&selection->nodes, binding->intrinsic->name, binding))
      write_node(writer, binding);
    end_group_at(writer, bindings, binding_index);
  }
  writer_end_section(writer);
}

// The `let` for the flags goes before the instruction alone, since a `Pat` has
// no such fields.
static void write_with_separate_pattern(Writer *writer, OperandKinds kinds,
                                        const char *predicates) {
  const char *flags = flags_of(writer->arena, kinds.binding);
  if (*flags)
    buffer_printf(&writer->text, "let %s in" NEXT, flags);
  kinds.way = ANY_WAY;
  put_instruction(writer, &kinds);
  writer_end_definition(writer, predicates, kinds.binding->variant);
}

static void write_binding(IselWriter *selection, const Binding *binding) {
  Writer *writer = &selection->writer;
  Arena *arena = writer->arena;
  OperandKinds kinds = operand_kinds_of(arena, binding, selection->matchers);
  const char *let = predicates_let(&selection->predicates, binding->variant);
  if (writer->emission->llvm->has_reg_or_imm &&
      kinds_take_any_constant(&kinds) && can_select_separately(&kinds)) {
    write_with_separate_pattern(writer, kinds, let);
    return;
  }
  const char *flags = flags_of(arena, binding);
  let = text_format(arena, "%s%s%s", let, *let && *flags ? COMMA : "", flags);
  // Two short records read better than a loop over them.
  bool is_plain =
      writer->emission->is_flat ||
      (kinds.choices.count == 1 && has_basic_syntax(arena, binding));
  if (!is_plain) {
    writer->loops = choice_loops(&kinds);
    put_instruction(writer, &kinds);
    writer_end_definition(writer, let, binding->variant);
    return;
  }
  for (uint32_t way = 0; way < 1U << kinds.choices.count; way++) {
    kinds.way = (int)way;
    put_instruction(writer, &kinds);
    writer_end_definition(writer, let, binding->variant);
  }
}

static void write_form(IselWriter *selection, const Form *form) {
  Writer *writer = &selection->writer;
  Bindings bindings = {0};
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Binding *, binding, rule->bindings) {
      if (check_binding(selection, binding))
        VEC_PUSH(writer->arena, &bindings, binding);
    }
  }
  write_helpers(selection, bindings);
  writer_begin_section(writer, form_heading(writer, form));
  VEC_EACH(const Binding *, binding, bindings) {
    write_binding(selection, binding);
    end_group_at(writer, bindings, binding_index);
  }
  writer_end_section(writer);
}

void emit_isel(Emission *emission, const Spec *spec) {
  Map empty = {.arena = emission->arena};
  Map leaves = empty;
  IselWriter selection = {.writer = writer_open(emission, spec, "isel.td"),
                          .checked = empty,
                          .nodes = empty,
                          .matchers = {.leaves = &leaves}};
  selection.predicates = predicate_lists_of(&selection.writer);
  const Map *wanted = emission->selected_forms;
  VEC(const Form *) forms = {0};
  VEC_EACH(const Form *, form, spec->forms) {
    if (form->declared_because ||
        (wanted && !map_get_bytes(wanted, &form, sizeof(const void *))))
      continue;
    VEC_PUSH(emission->arena, &forms, form);
    count_predicate_uses(&selection.predicates, form);
  }
  VEC_EACH(const Form *, form, forms) { write_form(&selection, form); }
}
