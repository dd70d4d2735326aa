// Writes td/NAME.isel.td: the instructions and their patterns, for
// NVPTXIntrinsics.td.
#include "base/text.h"
#include "emit/emitters.h"
#include "emit/td/instruction.h"
#include "emit/td/operands.h"
#include "emit/td/predicates.h"
#include "lower/ir.h"

// LLVM's matcher table holds a node's number of results in a byte.
enum { MAX_NODE_RESULTS = 250 };

// The assignments around the instructions of one availability.
typedef struct Lets {
  bool can_be_said;
  const char *plain, *convergent;
} Lets;

typedef struct Selection {
  Writer writer;
  Map lets; // By the Availability's address.
  Matchers matchers;
} Selection;

static const Lets *lets_of(Selection *selection, const Variant *variant) {
  Arena *arena = selection->writer.arena;
  const Availability *const *key = &variant->availability;
  Lets *lets = map_get_bytes(&selection->lets, key, sizeof(const void *));
  if (lets)
    return lets;
  Strings predicates = {0};
  lets = NEW(arena, Lets);
  lets->can_be_said =
      predicates_of(selection->writer.emission, *key, &predicates);
  lets->plain = predicates.count == 0
                    ? ""
                    : text_format(arena, "Predicates = %s",
                                  layout_list(arena, predicates));
  lets->convergent = text_format(arena, "%s%sisConvergent = true", lets->plain,
                                 *lets->plain ? COMMA : "");
  map_add_bytes(&selection->lets, key, sizeof(const void *), lets);
  return lets;
}

static bool has_property(const Intrinsic *intrinsic, const char *name) {
  return properties_have(intrinsic->properties, name, 0);
}

static uint32_t count_overloaded(const Intrinsic *intrinsic) {
  uint32_t count = 0;
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    count += parameter->is_overloaded;
  }
  return count;
}

static void check_selectable(Emission *emission, const Intrinsic *intrinsic) {
  if (count_overloaded(intrinsic) > 1)
    add_note(report_cannot_say(emission, intrinsic->span,
                               "the spaces of two overloaded pointers, in %s",
                               intrinsic->name),
             NO_SPAN,
             "a pattern sees one address space; put the other in the name");
  if (count_pattern_values(intrinsic->results.items, intrinsic->results.count) >
      MAX_NODE_RESULTS)
    report_cannot_say(emission, intrinsic->span,
                      "a pattern with more than %d results, for %s",
                      MAX_NODE_RESULTS, intrinsic->name);
}

static void check_operands(Emission *emission, const Variant *variant) {
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (type_is_byte(&operand->type) && !type_is_fixed(&operand->type))
      add_note(report_cannot_say(emission, operand->span,
                                 "a pattern that prints an 8-bit immediate"),
               NO_SPAN, "give '%s' a wider type", operand->name);
  }
}

// Writes a comment and the first line of a class, and returns its name. That
// comes from the first intrinsic that needs it, so that fragments can stand
// side by side.
static const char *begin_class(Writer *writer, const Intrinsic *intrinsic,
                               const char *suffix, const char *parameters,
                               const char *comment) {
  const char *name = text_format(
      writer->arena, "%s_%s",
      text_upper(writer->arena, intrinsic->record + strlen("int_nvvm_")),
      suffix);
  buffer_putc(writer->out, '\n');
  buffer_wrap(writer->out, "// ", "// ", comment);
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
      "space. "
      "The intrinsic needs a case in NVPTXTargetLowering::getTgtMemIntrinsic.");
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

static void write_matchers(Selection *selection, const Intrinsic *intrinsic) {
  Matchers *matchers = &selection->matchers;
  if (!matchers->space && intrinsic_is_overloaded(intrinsic))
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
  if (has_memory || has_effects)
    VEC_PUSH(arena, &properties, "SDNPHasChain");
  if (has_memory && !has_property(intrinsic, PROPERTY_WRITE_MEM))
    VEC_PUSH(arena, &properties, "SDNPMayLoad");
  if (has_memory && !only_reads)
    VEC_PUSH(arena, &properties, "SDNPMayStore");
  if (has_effects || (has_memory && !only_reads))
    VEC_PUSH(arena, &properties, "SDNPSideEffect");
  if (intrinsic_is_overloaded(intrinsic))
    VEC_PUSH(arena, &properties, "SDNPMemOperand");
  return layout_list(arena, properties);
}

static void write_node(Writer *writer, const Intrinsic *intrinsic) {
  Arena *arena = writer->arena;
  put(writer, "def ");
  put_slot(writer, SLOT_NAME, node_record(arena, intrinsic));
  put(writer, " :" BREAK "SDNode<" ALIGN);
  put_slot(writer, SLOT_CAPITALS,
           text_format(arena, "NVPTXISD::%s",
                       text_upper(arena, intrinsic_enumerator(intrinsic))));
  put(writer, COMMA "SDTypeProfile<");
  put_number(
      writer, SLOT_INTEGER,
      count_pattern_values(intrinsic->results.items, intrinsic->results.count),
      "results");
  put(writer, ", ");
  put_number(writer, SLOT_INTEGER,
             count_pattern_values(intrinsic->parameters.items,
                                  intrinsic->parameters.count),
             "operands");
  put(writer, ", []>" COMMA);
  put(writer, node_properties(arena, intrinsic));
  put(writer, CLOSE ">;");
  writer_end_definition(writer, "", intrinsic->bindings.items[0]->variant);
}

// What the form's patterns refer to: classes and nodes.
static void write_helpers(Selection *selection, const Form *form) {
  Writer *writer = &selection->writer;
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Intrinsic *, intrinsic, rule->intrinsics) {
      check_selectable(writer->emission, intrinsic);
      write_matchers(selection, intrinsic);
    }
  }
  writer_begin_section(
      writer,
      "NVPTXISelLowering must lower each intrinsic to its node below, "
      "which has an operand or a result for each register: a vector's "
      "elements in order, or a wide integer's low half and then its high.");
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Intrinsic *, intrinsic, rule->intrinsics) {
      if (intrinsic_needs_node(intrinsic))
        write_node(writer, intrinsic);
    }
    writer_end_group(writer);
  }
  writer_end_section(writer);
}

static void write_binding(Selection *selection, const Binding *binding) {
  Writer *writer = &selection->writer;
  const Variant *variant = binding->variant;
  const Lets *lets = lets_of(selection, variant);
  if (!lets->can_be_said) {
    add_note(report_cannot_say(writer->emission, variant->requires_span,
                               "'%s', which %s requires",
                               variant->availability->requirement,
                               binding->intrinsic->name),
             NO_SPAN,
             "no predicate of that LLVM holds on exactly those targets and "
             "versions");
    return;
  }
  check_operands(writer->emission, variant);
  put_instruction(writer, binding, selection->matchers);
  writer_end_definition(
      writer, binding_is_convergent(binding) ? lets->convergent : lets->plain,
      variant);
}

void emit_isel(Emission *emission, const Spec *spec) {
  Selection selection = {.writer = writer_open(emission, spec, "isel.td"),
                         .lets = {.arena = emission->arena}};
  VEC_EACH(const Form *, form, spec->forms) {
    write_helpers(&selection, form);
    writer_begin_section(&selection.writer, form->pattern);
    VEC_EACH(const BindingRule *, rule, form->rules) {
      VEC_EACH(const Binding *, binding, rule->bindings) {
        write_binding(&selection, binding);
      }
      writer_end_group(&selection.writer);
    }
    writer_end_section(&selection.writer);
  }
}
