// Puts the functions of a test together: the arguments, the call or the plain
// IR, and the uses of its results.
#include "emit/tests/function.h"

#include "base/text.h"
#include "emit/tests/constants.h"
#include "emit/tests/draft.h"
#include "lower/ir.h"

#define ALL_RESULTS "all.results"
// What joins a test's name to that of the operand that is a constant.
#define CONSTANT_MARK "__imm_"

typedef VEC(TestValue) TestValues;

// The inputs or the results of plain IR.
static TestValues plain_values(Arena *arena, const Variant *variant,
                               Access access) {
  TestValues values = {0};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->access == access && operand->type.kind != TYPE_IMMEDIATE)
      VEC_PUSH(
          arena, &values,
          (TestValue){operand->name, type_in_llvm(operand->type), operand, 0});
  }
  return values;
}

// The parameters or the results of a call, without the constants.
static TestValues call_values(Arena *arena, Parameters list,
                              const Argument *arguments) {
  TestValues values = {0};
  VEC_EACH_REF(const Parameter *, parameter, list) {
    const Argument *argument = &arguments[parameter_index];
    if (argument->operand && argument->operand->type.kind != TYPE_IMMEDIATE)
      VEC_PUSH(arena, &values,
               (TestValue){parameter->name, argument->type, argument->operand,
                           parameter->element});
  }
  return values;
}

static TestValues inputs_of(Arena *arena, TestCase test) {
  const Binding *binding = test.binding;
  return binding ? call_values(arena, binding->intrinsic->parameters,
                               binding->arguments)
                 : plain_values(arena, test.variant, ACCESS_IN);
}

// Uses every result of the call, and returns the call with its value named.
static const char *use_call_results(FunctionDraft *draft,
                                    const Binding *binding, Strings taken) {
  Arena *arena = draft->arena;
  TestValues results =
      call_values(arena, binding->intrinsic->results, binding->results);
  const char *call = ir_call(arena, binding);
  if (results.count == 0)
    return call;
  const char *type = ir_result_type(arena, binding);
  VEC_EACH_REF(TestValue *, result, results) {
    // An `inout` operand, or an element of a spread vector, has taken the name.
    if (strings_contain(taken, result->name))
      result->name = text_concat(arena, result->name, ".result");
    if (results.count > 1)
      buffer_line(&draft->uses, "  %%%s = extractvalue %s %%%s, %u",
                  result->name, type, ALL_RESULTS, result_index);
    follow_result(draft, *result);
  }
  return text_concat(arena, "%",
                     results.count > 1 ? ALL_RESULTS : results.items[0].name,
                     " = ", call);
}

static const char *use_plain_results(FunctionDraft *draft) {
  Arena *arena = draft->arena;
  TestValues results = plain_values(arena, draft->variant, ACCESS_OUT);
  VEC_EACH(TestValue, result, results) { follow_result(draft, result); }
  return text_join(arena, ir_plain_instructions(arena, draft->variant), "\n  ");
}

static FunctionDraft new_draft(Arena *arena, TestCase test) {
  Buffer empty = {.arena = arena};
  FunctionDraft draft = {
      .arena = arena,
      .variant = test.variant,
      .is_exact = test_is_exact(test),
      .variables = {.arena = arena},
      .patterns = NEW_ARRAY(arena, const char **, test.variant->operands.count),
      .loads = empty,
      .setup = empty,
      .unstaging = empty,
      .stores = empty,
      .uses = empty};
  VEC_EACH_REF(const Operand *, operand, test.variant->operands) {
    draft.patterns[operand_index] =
        NEW_ARRAY(arena, const char *, operand->type.length + 1);
  }
  return draft;
}

static const char *function_name(Arena *arena, TestCase test) {
  return text_concat(arena, "test", strchr(test.variant->c_name, '_'));
}

const char *call_test_name(Arena *arena, const Binding *binding) {
  Buffer name = {.arena = arena};
  buffer_printf(&name, "test_%s", short_name(ir_callee(arena, binding)));
  VEC_EACH_REF(const Parameter *, it, binding->intrinsic->parameters) {
    if (it->is_constant && constant_varies(binding->intrinsic, it_index))
      buffer_printf(&name, "_%s_%s", it->name,
                    ir_integer(arena, it->type.scalar,
                               binding->arguments[it_index].constant));
  }
  return text_identifier(arena, text_replace(arena, name.data, "-", "m"));
}

// llvm-dis puts a comment before each argument that has ArgInfo. What a printer
// adds to it is known only to the printer's C++.
static void check_argument_names(FunctionDraft *draft, const Binding *binding) {
  Arena *arena = draft->arena;
  const Intrinsic *intrinsic = binding->intrinsic;
  Buffer comments = {.arena = arena};
  VEC_EACH(Property, property, intrinsic->properties) {
    if (property_is(property, PROPERTY_ARG_INFO) &&
        intrinsic->parameters.items[property.parameter].type.kind ==
            TYPE_IMMEDIATE)
      buffer_printf(&comments, "{{.*}}/* %s=%s */ %s",
                    intrinsic->parameters.items[property.parameter].name,
                    property.argument ? "{{[^*]+}}" : "",
                    ir_argument(arena, binding, property.parameter));
  }
  if (comments.size > 0)
    buffer_line(&draft->stores, "; " FORMAT_PREFIX ": call {{.*}}@%s(%s",
                ir_callee(arena, binding), comments.data);
}

// Each CHECK-DAG searches from the end of the previous match. That is slow if
// the search must cross the declarations of this many parameters.
enum { MANY_PARAMETERS = 40 };

static void write_draft(Buffer *out, const FunctionDraft *draft,
                        const char *name, const char *ir) {
  buffer_concat(out, "\ndefine void @", name, "(",
                text_join(draft->arena, draft->parameters, ", "),
                ") {\n; CHECK-LABEL: ", name, "(\n");
  if (draft->parameters.count >= MANY_PARAMETERS)
    buffer_line(out, "; CHECK: .reg");
  buffer_puts(out, buffer_text(&draft->loads));
  write_instruction_check(out, draft);
  buffer_puts(out, buffer_text(&draft->unstaging));
  buffer_puts(out, buffer_text(&draft->stores));
  buffer_puts(out, buffer_text(&draft->setup));
  buffer_concat(out, "  ", ir, "\n");
  buffer_puts(out, buffer_text(&draft->uses));
  buffer_puts(out, "  ret void\n}\n");
}

// `fixed` is the input for which `constant` is passed, or NULL.
static void write_function(Buffer *out, const Emission *emission, TestCase test,
                           TestValues inputs, const TestValue *fixed,
                           TestConstant constant) {
  Arena *arena = out->arena;
  FunctionDraft draft = new_draft(arena, test);
  draft.is_for_tree = emission->is_for_tree && test.binding;
  Strings taken = {0};
  VEC_EACH_REF(const TestValue *, input, inputs) {
    VEC_PUSH(arena, &taken, input->name);
    if (input == fixed)
      patterns_of(&draft, input->operand)[0] = constant.pattern;
    else
      follow_input(&draft, *input);
  }
  VEC_EACH_REF(const Operand *, operand, test.variant->operands) {
    if (operand->access == ACCESS_INOUT && test.binding &&
        !binding_returns(test.binding, operand))
      follow_copy(&draft, operand);
  }
  const char *ir = test.binding ? use_call_results(&draft, test.binding, taken)
                                : use_plain_results(&draft);
  if (draft.uses.size > 0)
    VEC_PUSH(arena, &draft.parameters, "ptr %out.ptr");
  if (draft.is_for_tree && emission->llvm->has_arg_info)
    check_argument_names(&draft, test.binding);
  const char *name = draft.is_for_tree ? call_test_name(arena, test.binding)
                                       : function_name(arena, test);
  if (fixed) {
    ir = ir_replace_value(arena, ir, fixed->name, constant.ir);
    name = text_format(arena, "%s" CONSTANT_MARK "%s", name, fixed->name);
  }
  write_draft(out, &draft, name, ir);
}

void write_test_functions(Buffer *out, const Emission *emission,
                          TestCase test) {
  TestValues inputs = inputs_of(out->arena, test);
  write_function(out, emission, test, inputs, NULL, (TestConstant){0});
  VEC_EACH_REF(const TestValue *, input, inputs) {
    TestConstant constant =
        test_constant(out->arena, test, input->operand, &input->type);
    if (constant.ir)
      write_function(out, emission, test, inputs, input, constant);
  }
}

bool test_has_function(Arena *arena, TestCase test, const char *name) {
  const char *own = function_name(arena, test);
  return text_equal(name, own) ||
         text_starts_with(name, text_concat(arena, own, CONSTANT_MARK));
}
