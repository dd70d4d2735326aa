// What a test must hold is derived here from the model alone, and never from
// the code that writes the tests.
#include "verify/llvm/test_demands.h"

#include "base/text.h"
#include "verify/llvm/test_text.h"

#include <stdlib.h>

#define DIGITS "0123456789"

typedef struct Candidate {
  const WrittenFunction *function;
  Strings runs;           // Those of its file.
  struct Candidate *next; // Another function with the same name.
} Candidate;

// One binding, or one variant's plain IR.
typedef struct Demand {
  Arena *arena;
  const Verification *verification;
  const Map *candidates; // By name.
  const Variant *variant;
  const Binding *binding;
} Demand;

// Compares a function's check with the variant's shape, from left to right.
typedef struct CheckReader {
  const Demand *demand;
  const WrittenFunction *function;
  uint32_t index;          // Of the check.
  const Operand *constant; // The one that this function passes as a constant.
  const char *at;          // NULL once they differ.
  // The first operand that the checks do not follow, or NULL.
  const char *unfollowed;
} CheckReader;

static void read_text(const ShapeWriter *writer, const char *text) {
  CheckReader *reader = writer->context;
  if (reader->at)
    reader->at =
        text_starts_with(reader->at, text) ? reader->at + strlen(text) : NULL;
}

// The size of the variable, regular expression or number at the text's start.
static size_t pattern_size(const char *text) {
  const char *end = text_starts_with(text, "{{") ? strstr(text, "}}") : NULL;
  if (end)
    return (size_t)(end - text) + 2;
  if (!text_starts_with(text, "[["))
    return strspn(text, DIGITS "ABCDEFdf-");
  size_t size = 2;
  for (int depth = 2; depth > 0 && text[size]; size++)
    depth += (text[size] == '[') - (text[size] == ']');
  return size;
}

static bool checks_have(const CheckReader *reader, uint32_t from, uint32_t to,
                        const char *text) {
  for (uint32_t i = from; i < to; i++)
    if (strstr(reader->function->checks.items[i].pattern, text))
      return true;
  return false;
}

static bool is_returned(const Demand *demand, const Operand *operand) {
  return demand->binding ? binding_returns(demand->binding, operand)
                         : operand_is_output(operand);
}

// An input must be a variable that an earlier check sets, and a result one that
// a later check uses. Predicates and 8-bit registers cannot always be followed.
static bool is_followed(const CheckReader *reader, const Operand *operand,
                        const char *pattern) {
  const Type *type = &operand->type;
  bool is_variable = text_starts_with(pattern, "[[");
  if (type->kind == TYPE_IMMEDIATE)
    return !pattern[strspn(pattern, DIGITS "{|-}")];
  if (operand == reader->constant)
    return !is_variable && strchr(DIGITS, pattern[strspn(pattern, "{-")]);
  if (type->scalar && (type->scalar->bits == 1 || type->scalar->carrier))
    return true;
  bool is_result = is_returned(reader->demand, operand);
  if (!is_variable)
    return !operand_is_input(operand) && !is_result;
  Arena *arena = reader->demand->arena;
  const char *start = text_copy(arena, pattern, strcspn(pattern, ":]"));
  if (operand_is_input(operand) &&
      (strchr(pattern, ':') ||
       !checks_have(reader, 0, reader->index, text_concat(arena, start, ":"))))
    return false;
  return !is_result ||
         checks_have(reader, reader->index + 1, reader->function->checks.count,
                     text_concat(arena, start, "]]"));
}

static void read_pattern(CheckReader *reader, const Operand *operand) {
  size_t size = reader->at ? pattern_size(reader->at) : 0;
  if (size > 0 && !reader->unfollowed &&
      !is_followed(reader, operand,
                   text_copy(reader->demand->arena, reader->at, size)))
    reader->unfollowed = operand->name;
  reader->at = size > 0 ? reader->at + size : NULL;
}

static void read_operand(const ShapeWriter *writer, const Operand *operand) {
  uint32_t length = operand->type.length;
  if (length == 0)
    read_pattern(writer->context, operand);
  for (uint32_t i = 0; i < length; i++) {
    read_text(writer, i == 0 ? "{" : ", ");
    read_pattern(writer->context, operand);
  }
  read_text(writer, length > 0 ? "}" : "");
}

// What the function's checks leave out, or NULL.
static const char *check_fault(const Demand *demand,
                               const WrittenFunction *function,
                               const Operand *constant) {
  Arena *arena = demand->arena;
  if (!function->has_label)
    return "its function has no CHECK-LABEL";
  VEC_EACH(WrittenCheck, check, function->checks) {
    if (!check.is_anchored)
      continue;
    const char *text =
        text_replace(arena, text_replace(arena, check.pattern, "{{[:]}}", ":"),
                     "{{[{]}}", "{");
    CheckReader reader = {demand, function, check_index, constant, text, NULL};
    write_instruction(&(ShapeWriter){NULL, &reader, read_operand, read_text},
                      demand->variant->mnemonic, &demand->variant->shape);
    if (reader.at && reader.unfollowed)
      return text_format(arena, "its checks do not follow '%s'",
                         reader.unfollowed);
    if (reader.at)
      return NULL;
  }
  return "no CHECK line has the whole instruction";
}

// Whether the variant has a pointer whose width is fixed at `bits`, or is not
// fixed if `bits` is 0. `is_into_space` chooses between pointers into a state
// space and generic ones.
static bool has_pointer(const Variant *variant, bool is_into_space, int bits) {
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    const Type *type = &operand->type;
    if (type->kind == TYPE_POINTER && (type->space != NULL) == is_into_space &&
        type->address_bits == bits)
      return true;
  }
  return false;
}

static bool has_fixed_pointer(const Variant *variant, int bits) {
  return has_pointer(variant, true, bits) || has_pointer(variant, false, bits);
}

static bool has_run(const Demand *demand, Strings runs, bool is_short,
                    const char *tool) {
  const char *flag = demand->verification->llvm->short_pointer_flag;
  VEC_EACH(const char *, run, runs) {
    if (strstr(run, tool) && !strstr(run, "--check-prefix") &&
        (strstr(run, flag) != NULL) == is_short)
      return true;
  }
  return false;
}

static bool must_refuse(const Demand *demand, const Target *target,
                        PtxVersion ptx) {
  const Verification *verification = demand->verification;
  const IsaVersion *version = isa_version(&verification->model->isa, ptx);
  return version &&
         release_compiles_for(verification->llvm, target, *version) &&
         !availability_allows(demand->variant->availability, target, ptx) &&
         !availability_allows(demand->binding->selected, target, ptx);
}

static bool has_run_at(const Demand *demand, Strings runs, const Target *target,
                       PtxVersion ptx) {
  const char *pair =
      text_format(demand->arena, "-mcpu=%s -mattr=+ptx%d ", target->name, ptx);
  VEC_EACH(const char *, run, runs) {
    if (strstr(run, pair))
      return true;
  }
  return false;
}

// The first RUN line has the minimum PTX version and target. Other lines must
// show that llc rejects the call just below those. Returns which of them is
// missing, or NULL.
static const char *refusal_fault(const Demand *demand, Strings runs) {
  const Isa *isa = &demand->verification->model->isa;
  const char *cpu = strstr(runs.items[0], "-mcpu=");
  const char *version = cpu ? strstr(cpu, " -mattr=+ptx") : NULL;
  if (!demand->binding || !version)
    return NULL;
  cpu += strlen("-mcpu=");
  const Target *target =
      isa_target(isa, text_copy(demand->arena, cpu, (size_t)(version - cpu)));
  if (!target)
    return NULL;
  PtxVersion minimum =
      (PtxVersion)strtol(version + strlen(" -mattr=+ptx"), NULL, 10);
  // An llc that does not support the minimum itself cannot show where rejection
  // begins.
  if (llc_version_from(isa, demand->verification->llvm, target, minimum) !=
      minimum)
    return NULL;
  PtxVersion below =
      llc_version_below(isa, demand->verification->llvm, target, minimum);
  if (must_refuse(demand, target, below) &&
      !has_run_at(demand, runs, target, below))
    return "no RUN line tries the version below";
  bool is_needed = false, is_tried = false;
  for (uint32_t i = 0; i < target->index; i++) {
    if (!must_refuse(demand, isa->targets.items[i], minimum))
      continue;
    is_needed = true;
    is_tried |= has_run_at(demand, runs, isa->targets.items[i], minimum);
  }
  return is_needed && !is_tried ? "no RUN line tries an older target" : NULL;
}

// What the RUN lines leave out, or NULL.
static const char *run_fault(const Demand *demand, Strings runs) {
  const Variant *variant = demand->variant;
  bool needs_long = !has_fixed_pointer(variant, 32);
  bool needs_short =
      !needs_long || (has_pointer(variant, true, 0) &&
                      !has_fixed_pointer(variant, GENERIC_ADDRESS_BITS));
  if (needs_long && !has_run(demand, runs, false, "| FileCheck %s"))
    return "no RUN line checks llc's output";
  if (needs_short && !has_run(demand, runs, true, "| FileCheck %s"))
    return "no RUN line checks llc's output with short pointers";
  if (needs_long && !has_run(demand, runs, false, "| %ptxas-verify"))
    return "no RUN line assembles llc's output";
  if (needs_short && !has_run(demand, runs, true, "| %ptxas-verify"))
    return "no RUN line assembles llc's output with short pointers";
  return refusal_fault(demand, runs);
}

// LLVM would silently correct a wrong overload suffix, so no run of the test
// could reveal one.
static void add_suffixes(Buffer *callee, Parameters list,
                         const Argument *arguments) {
  for (uint32_t i = 0; i < list.count; i++) {
    const Type *type = &arguments[i].type;
    if (!list.items[i].is_overloaded)
      continue;
    if (type->kind == TYPE_POINTER)
      buffer_printf(callee, ".p%d", type->space ? type->space->addrspace : 0);
    else
      buffer_printf(callee, ".%s", type->scalar->value_type);
  }
}

// Whether the function calls the intrinsic, or has plain IR in place of a call.
static bool is_about(const Demand *demand, const WrittenFunction *function) {
  const char *body = buffer_text(&function->body);
  if (!demand->binding)
    return !strstr(body, "@" INTRINSIC_PREFIX) ||
           strstr(demand->variant->ir, "@" INTRINSIC_PREFIX);
  const Intrinsic *intrinsic = demand->binding->intrinsic;
  Buffer callee = {.arena = demand->arena};
  buffer_printf(&callee, "@%s", intrinsic->name);
  add_suffixes(&callee, intrinsic->results, demand->binding->results);
  add_suffixes(&callee, intrinsic->parameters, demand->binding->arguments);
  buffer_putc(&callee, '(');
  return strstr(body, buffer_text(&callee));
}

// What the function for registers, or for the constant, lacks; or NULL.
static const char *function_fault(const Demand *demand,
                                  const Operand *constant) {
  Arena *arena = demand->arena;
  const char *name =
      text_concat(arena, "test", strchr(demand->variant->c_name, '_'));
  if (constant)
    name = text_format(arena, "%s__imm_%s", name, constant->name);
  const char *fault = text_format(arena, "there is no function '%s'", name);
  for (const Candidate *candidate = map_get(demand->candidates, name);
       candidate && fault; candidate = candidate->next) {
    if (!is_about(demand, candidate->function))
      continue;
    fault = check_fault(demand, candidate->function, constant);
    if (!fault)
      fault = run_fault(demand, candidate->runs);
  }
  return fault;
}

// llc may constant-fold a pure instruction. For any other instruction, it has
// no reason not to take an integer constant, so a test with one is required.
static const char *demand_fault(const Demand *demand) {
  const char *fault = function_fault(demand, NULL);
  const Binding *binding = demand->binding;
  if (!binding || effects_are_pure(demand->variant->effects))
    return fault;
  for (uint32_t i = 0; !fault && i < binding->intrinsic->parameters.count;
       i++) {
    const Argument *argument = &binding->arguments[i];
    const Operand *operand = argument->operand;
    if (operand && operand_selects_constant(operand) &&
        operand->type.scalar->is_integer && argument->type.scalar &&
        argument->type.scalar->is_integer)
      fault = function_fault(demand, operand);
  }
  return fault;
}

// Why no run of llc can print the instruction, or NULL.
static const char *why_untestable(const Demand *demand) {
  const Variant *variant = demand->variant;
  if (has_pointer(variant, false, 32) ||
      (has_pointer(variant, true, 32) &&
       has_pointer(variant, true, GENERIC_ADDRESS_BITS)))
    return "llc has no pointers of those widths";
  if (demand->binding && availability_is_empty(availability_and(
                             &demand->verification->model->isa,
                             variant->availability, demand->binding->selected)))
    return "llc selects it nowhere that it is legal";
  return NULL;
}

// One diagnostic per form is enough. Returns whether the form has one by now.
static bool judge_demand(const Demand *demand, ReportRow *row,
                         bool is_reported) {
  const char *fault = demand_fault(demand);
  const char *excuse = fault ? why_untestable(demand) : NULL;
  if (excuse)
    row_not_run(row, 1, "%s", excuse);
  if (!fault || excuse)
    return is_reported;
  Severity severity = verify_strictness(demand->verification);
  ++*(severity == SEVERITY_ERROR ? &row->failed : &row->warned);
  const Binding *binding = demand->binding;
  if (!is_reported)
    report(demand->verification->diagnostics, severity,
           binding ? binding->rule->span : demand->variant->form->syntax_span,
           "test-incomplete", "the tests do not prove that %s gives '%s': %s",
           binding ? binding->intrinsic->name : "the plain IR",
           demand->variant->syntax, fault);
  return true;
}

static void judge_form(Demand demand, ReportRow *row, const Form *form) {
  bool is_reported = false;
  VEC_EACH(const Variant *, variant, form->variants) {
    if (!verify_covers(demand.verification, variant))
      continue;
    demand.variant = variant;
    VEC_EACH(const Binding *, binding, variant->bindings) {
      demand.binding = binding;
      is_reported = judge_demand(&demand, row, is_reported);
    }
    demand.binding = NULL;
    if (variant->ir)
      is_reported = judge_demand(&demand, row, is_reported);
  }
}

static void add_candidates(Map *candidates, const char *path) {
  WrittenTest test = read_written_test(candidates->arena, path);
  VEC_EACH_REF(const WrittenFunction *, function, test.functions) {
    Candidate *added = NEW(candidates->arena, Candidate);
    *added = (Candidate){function, test.runs, NULL};
    Candidate *first = map_add(candidates, function->name, added);
    if (first) {
      added->next = first->next;
      first->next = added;
    }
  }
}

void check_test_demands(Verification *verification, ReportRow *row,
                        const Spec *spec, Strings paths) {
  Arena texts = {0};
  Map candidates = {.arena = &texts};
  VEC_EACH(const char *, path, paths) { add_candidates(&candidates, path); }
  Demand demand = {
      .arena = &texts, .verification = verification, .candidates = &candidates};
  VEC_EACH(const Form *, form, spec->forms) { judge_form(demand, row, form); }
  arena_release(&texts);
}
