// Writes an operation of MLIR's NVVM dialect for each intrinsic.
// LLVM_IntrOpBase supplies the lowering and the import.
#include "emit/upstream/mlir.h"

#include "base/text.h"
#include "emit/docs/markup.h"
#include "emit/emitters.h"
#include "lower/ir.h"

#include <ctype.h>

// "fence.sc.cluster" gives "FenceScCluster". Two numbers keep a `_` between.
static const char *camel_case(Arena *arena, const char *name) {
  Buffer out = {.arena = arena};
  bool starts_word = true;
  for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
    if (!isalnum(*c)) {
      starts_word = true;
      continue;
    }
    if (starts_word && out.size > 0 && isdigit(*c) &&
        isdigit((unsigned char)out.data[out.size - 1]))
      buffer_putc(&out, '_');
    buffer_putc(&out, (char)(starts_word ? toupper(*c) : *c));
    starts_word = false;
  }
  return buffer_text(&out);
}

// mlir-tblgen makes a C++ parameter and an accessor of each name, so a suffix
// keeps it from being a keyword or a member that every operation has.
const char *mlir_argument_name(Arena *arena, const Parameter *parameter) {
  const char *name = camel_case(arena, parameter->name);
  if (!isalpha((unsigned char)*name))
    return text_format(arena, "arg%s", name);
  return text_format(arena, "%c%s%s", tolower((unsigned char)*name), name + 1,
                     parameter->type.kind == TYPE_IMMEDIATE ? "Imm" : "Arg");
}

// An integer attribute holds a signed value, so a set of values that does not
// fit is left unconstrained.
static const char *attribute_constraint(Arena *arena, const Type *type) {
  int bits = type->scalar->bits;
  const char *plain = text_format(arena, "I%dAttr", bits);
  const IntegerSet *values = type->values;
  if (!values || bits == 1 ||
      (bits < 64 && values->high >= INT64_C(1) << (bits - 1)))
    return plain;
  if (values->step != 0 && values->low != values->high)
    return text_format(
        arena, "ConfinedAttr<%s, [IntMinValue<%lld>, IntMaxValue<%lld>]>",
        plain, (long long)values->low, (long long)values->high);
  Strings members = {0};
  VEC_EACH(int64_t, value, values->listed) {
    VEC_PUSH(arena, &members, text_format(arena, "%lld", (long long)value));
  }
  if (members.count == 0)
    VEC_PUSH(arena, &members,
             text_format(arena, "%lld", (long long)values->low));
  return text_format(arena, "ConfinedAttr<%s, [IntIsOneOf<[%s]>]>", plain,
                     text_join(arena, members, ", "));
}

static const char *overload_constraint(const Type *type) {
  if (type->kind == TYPE_POINTER)
    return "LLVM_AnyPointer";
  return lanes_are_integers(lanes_of(type))
             ? "LLVM_ScalarOrVectorOf<AnySignlessInteger>"
             : "LLVM_ScalarOrVectorOf<LLVM_AnyFloat>";
}

// As a .td file constrains it.
static const char *constraint(Arena *arena, const Parameter *parameter) {
  const Type *type = &parameter->type;
  if (parameter->is_overloaded || parameter->is_matched)
    return overload_constraint(type);
  if (type->kind == TYPE_POINTER)
    return text_format(arena, "LLVM_PointerInAddressSpace<%d>",
                       type_addrspace(type));
  if (type->kind == TYPE_IMMEDIATE)
    return attribute_constraint(arena, type);
  Lanes lanes = lanes_of(type);
  const char *element = text_upper(arena, lanes.element);
  return lanes.count > 1
             ? text_format(arena, "VectorOfLengthAndType<[%lu], [%s]>",
                           lanes.count, element)
             : element;
}

// Returns the SM numbers of the targets of one kind that the availability
// allows. A target is left out if an allowed `f` target with the same major SM
// number covers it.
static const char *target_numbers(Arena *arena, const Isa *isa,
                                  const Availability *availability,
                                  TargetKind kind) {
  enum { SMS_PER_FAMILY = 10 };
  Strings numbers = {0};
  VEC_EACH(const Target *, target, isa->targets) {
    bool is_needed =
        target->kind == kind && availability->min_versions[target->index];
    VEC_EACH(const Target *, family, target->covered_by) {
      is_needed &= family == target ||
                   !availability->min_versions[family->index] ||
                   family->sm / SMS_PER_FAMILY != target->sm / SMS_PER_FAMILY;
    }
    if (is_needed)
      VEC_PUSH(arena, &numbers, text_format(arena, "%d", target->sm));
  }
  return text_join(arena, numbers, ", ");
}

// If the dialect has no trait for the exact targets, this falls back on a
// minimum SM version.
static const char *target_trait(const Emission *emission,
                                const Intrinsic *intrinsic) {
  const Isa *isa = &emission->model->isa;
  Arena *arena = emission->arena;
  const Availability *availability = intrinsic_availability(isa, intrinsic);
  const Target *oldest = availability_minimum(isa, availability).target;
  if (!oldest || oldest->first_llvm == 0)
    return NULL;
  const char *exact = target_numbers(arena, isa, availability, TARGET_ARCH);
  const char *families =
      target_numbers(arena, isa, availability, TARGET_FAMILY);
  if (*target_numbers(arena, isa, availability, TARGET_PLAIN) ||
      (*families && !emission->llvm->has_family_traits))
    return text_format(arena, "NVVMRequiresSM<%d>", oldest->sm);
  if (!*families)
    return text_format(arena, "NVVMRequiresSMa<[%s]>", exact);
  return *exact ? text_format(arena, "NVVMRequiresSMaOrSMf<[%s], [%s]>", exact,
                              families)
                : text_format(arena, "NVVMRequiresSMf<[%s]>", families);
}

static void write_named_list(Buffer *out, const char *name, Strings items) {
  buffer_printf(out, "        %s = [", name);
  buffer_list(out, items, "],", buffer_column(out));
  buffer_putc(out, '\n');
}

static const char *overloaded_positions(Arena *arena, Parameters parameters) {
  Strings positions = {0};
  VEC_EACH_REF(const Parameter *, parameter, parameters) {
    if (parameter->is_overloaded)
      VEC_PUSH(arena, &positions, text_format(arena, "%u", parameter_index));
  }
  return text_join(arena, positions, ", ");
}

// A trait for each overloaded type that several values share. It cannot name
// the members of a struct, so LLVM's verifier is left to check those.
static void add_matching_traits(Arena *arena, Strings *traits,
                                const Intrinsic *intrinsic) {
  uint32_t result_count = intrinsic->results.count;
  uint32_t count = result_count + intrinsic->parameters.count;
  Strings *names = NEW_ARRAY(arena, Strings, count);
  uint32_t overload_count = 0;
  for (uint32_t at = 0; at < count; at++) {
    bool is_result = at < result_count;
    const Parameter *value =
        is_result ? &intrinsic->results.items[at]
                  : &intrinsic->parameters.items[at - result_count];
    if (!value->is_overloaded && !value->is_matched)
      continue;
    Strings *sharing =
        &names[value->is_matched ? value->overload : overload_count++];
    if (is_result ? result_count == 1 : value->type.kind != TYPE_IMMEDIATE)
      VEC_PUSH(arena, sharing,
               is_result ? "res" : mlir_argument_name(arena, value));
  }
  for (uint32_t at = 0; at < overload_count; at++)
    if (names[at].count > 1)
      VEC_PUSH(arena, traits,
               text_format(arena, "AllTypesMatch<[\"%s\"]>",
                           text_join(arena, names[at], "\", \"")));
}

static void write_base_class(const Emission *emission, Buffer *out,
                             const Intrinsic *intrinsic) {
  Arena *arena = out->arena;
  Strings positions = {0};
  Strings names = {0};
  Strings traits = {0};
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (parameter->type.kind != TYPE_IMMEDIATE)
      continue;
    VEC_PUSH(arena, &positions, text_format(arena, "%u", parameter_index));
    VEC_PUSH(
        arena, &names,
        text_format(arena, "\"%s\"", mlir_argument_name(arena, parameter)));
  }
  if (intrinsic->effects == 0)
    VEC_PUSH(arena, &traits, "Pure");
  add_matching_traits(arena, &traits, intrinsic);
  const char *target = target_trait(emission, intrinsic);
  if (target)
    VEC_PUSH(arena, &traits, target);

  buffer_line(out, "    : LLVM_IntrOpBase<NVVM_Dialect,");
  buffer_line(out, "        \"" MNEMONIC_PREFIX "%s\",",
              short_name(intrinsic->name));
  buffer_line(out, "        \"%s\",", intrinsic_enumerator(intrinsic));
  buffer_line(out,
              "        overloadedResults = [%s], overloadedOperands = [%s],",
              overloaded_positions(arena, intrinsic->results),
              overloaded_positions(arena, intrinsic->parameters));
  if (positions.count > 0) {
    write_named_list(out, "immArgPositions", positions);
    write_named_list(out, "immArgAttrNames", names);
  }
  buffer_line(out, "        traits = [%s], numResults = %u> {",
              text_join(arena, traits, ", "), intrinsic->results.count);
}

// A description is Markdown. Our own sentence comes last: mlir-tblgen copies
// the text into C++ comments, where a final backslash would swallow the next
// line.
static void write_description(Buffer *out, const Isa *isa,
                              const Intrinsic *intrinsic) {
  Arena *arena = out->arena;
  Buffer text = {.arena = arena};
  VEC_EACH(const Doc *, doc, intrinsic->bindings.items[0]->variant->docs) {
    if (!doc->is_conditional || intrinsic->bindings.count == 1)
      buffer_printf(&text, "%s\n\n", prose_of_doc(arena, doc->text));
  }
  const char *removal =
      intrinsic_availability(isa, intrinsic)->withdrawal_prose;
  if (removal)
    buffer_printf(&text, "The instruction was removed %s.\n\n", removal);
  buffer_printf(&text, "Lowers to " CODE("%s") ".", intrinsic->name);
  Buffer markdown = {.arena = arena};
  markup_indented(
      &(Markup){.out = &markdown, .arena = arena, .is_markdown = true},
      buffer_text(&text), strlen("    "));
  buffer_line(out, "  let description = [{");
  buffer_puts(out, text_replace(arena, buffer_text(&markdown), "}]", "} ]"));
  buffer_line(out, "  }];");
}

// With strict properties, `attr-dict` no longer includes the operation's own
// attributes, so each is written after its name.
static void write_assembly_format(const Emission *emission, Buffer *out,
                                  const Intrinsic *intrinsic) {
  buffer_puts(out, "  let assemblyFormat = [{\n    `(` operands `)`");
  const char *separator = " ";
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (parameter->type.kind != TYPE_IMMEDIATE ||
        !emission->llvm->has_strict_properties)
      continue;
    const char *name = mlir_argument_name(out->arena, parameter);
    separator = "\n    ";
    buffer_printf(out, "%s`%s` `(` $%s `)`", separator, name, name);
  }
  buffer_line(out, "%sattr-dict `:` functional-type(operands, results)\n  }];",
              separator);
}

static void write_signature(Emission *emission, Buffer *out,
                            const Intrinsic *intrinsic) {
  Arena *arena = out->arena;
  Strings names = {0};
  buffer_puts(out, "  let arguments = (ins");
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    const char *name = mlir_argument_name(arena, parameter);
    if (strings_contain(names, name))
      report_error(emission->diagnostics, intrinsic->span, "mlir-name-clash",
                   "two parameters of %s would both be '%s' in MLIR",
                   intrinsic->name, name);
    VEC_PUSH(arena, &names, name);
    buffer_printf(out, "%s\n    %s:$%s", parameter_index ? "," : "",
                  constraint(arena, parameter), name);
  }
  buffer_line(out, ");");
  if (intrinsic->results.count > 0)
    buffer_line(out, "  let results = (outs %s:$res);",
                intrinsic->results.count > 1
                    ? "LLVM_AnyStruct"
                    : constraint(arena, &intrinsic->results.items[0]));
  write_assembly_format(emission, out, intrinsic);
}

void write_mlir_operations(Emission *emission, Buffer *out,
                           Intrinsics intrinsics) {
  Arena *arena = out->arena;
  Map classes = {.arena = arena};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    const char *name = camel_case(arena, short_name(intrinsic->name));
    const Intrinsic *other = map_add(&classes, name, intrinsic);
    if (other)
      report_error(emission->diagnostics, intrinsic->span, "mlir-name-clash",
                   "%s and %s would both be Intr%sOp in MLIR", other->name,
                   intrinsic->name, name);
    buffer_line(out, "%sdef NVVM_Intr%sOp", intrinsic_index ? "\n" : "", name);
    write_base_class(emission, out, intrinsic);
    write_description(out, &emission->model->isa, intrinsic);
    write_signature(emission, out, intrinsic);
    buffer_line(out, "}");
  }
}

void emit_mlir(Emission *emission, const Spec *spec) {
  if (spec->intrinsics.count == 0)
    return;
  Buffer *operations =
      emit_file(emission, spec, "//", "mlir/%s.td", spec->name);
  buffer_putc(operations, '\n');
  write_mlir_operations(emission, operations, spec->intrinsics);
  write_mlir_test(emit_file(emission, spec, "//", "mlir/%s.mlir", spec->name),
                  emission->llvm, spec->intrinsics);
}
