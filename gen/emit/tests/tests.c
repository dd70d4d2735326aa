// Writes the FileCheck tests, in the style of llvm/test/CodeGen/NVPTX, and the
// lit configuration that runs them outside an LLVM checkout.
#include "base/embedded.h"
#include "base/text.h"
#include "emit/emitters.h"
#include "emit/tests/suite.h"
#include "lower/ir.h"

// `flag` is that of short pointers, or NULL.
static const char *llc_command(Arena *arena, Clause pair, const char *flag) {
  return text_format(
      arena, "llc < %%s -mtriple=nvptx64 -mcpu=%s -mattr=+ptx%d%s%s",
      pair.target->name, pair.ptx, flag ? " " : "", flag ? flag : "");
}

static void write_ptxas_run(Buffer *out, const TestPlan *plan,
                            const char *llc) {
  Clause minimum = plan->minimum;
  // llc writes a mode on the `.target` line only for OpenCL, where handles
  // cannot be in registers, so sed adds it.
  if (plan->modal)
    llc = text_format(out->arena, "%s | sed 's/^.target .*/&, %s/'", llc,
                      plan->modal->module_mode);
  const char *target = minimum.target->name;
  buffer_line(out,
              "; RUN: %%if ptxas-%s && ptxas-isa-" PTX_FORMAT
              " %%{ %s | %%ptxas-verify -arch=%s %%}",
              target, PTX_PARTS(minimum.ptx), llc, target);
}

// Without a pointer into a state space, the short-pointer flag does not change
// the PTX that ptxas sees.
static bool has_pointer_into_space(TestCases cases) {
  VEC_EACH(TestCase, test, cases) {
    VEC_EACH_REF(const Operand *, operand, test.variant->operands) {
      if (operand->type.space)
        return true;
    }
    for (uint32_t i = 0;
         test.binding && i < test.binding->intrinsic->parameters.count; i++)
      if (bound_type(test.binding, i)->space)
        return true;
  }
  return false;
}

// Whether the flag may change a pointer of the calls, which all have a binding.
static bool has_pointer_to_shorten(TestCases cases) {
  VEC_EACH(TestCase, test, cases) {
    const Intrinsic *intrinsic = test.binding->intrinsic;
    uint32_t inputs = intrinsic->parameters.count;
    for (uint32_t i = 0; i < inputs + intrinsic->results.count; i++) {
      const Type *type = i < inputs ? bound_type(test.binding, i)
                                    : &test.binding->results[i - inputs].type;
      if (type->space && !is_global_pointer(type))
        return true;
    }
  }
  return false;
}

static bool has_space(TestCases cases) {
  VEC_EACH(TestCase, test, cases) {
    VEC_EACH(Operand, operand, test.variant->operands) {
      if (operand.type.space)
        return true;
    }
  }
  return false;
}

// FileCheck refuses a prefix that no line has.
static void write_check_run(Buffer *out, const char *llc, const char *prefix,
                            const char *functions) {
  bool is_used = strstr(functions, prefix) != NULL;
  buffer_line(out, "; RUN: %s | FileCheck %%s%s%s", llc,
              is_used ? " --check-prefixes=CHECK," : "", is_used ? prefix : "");
}

static void write_passing_runs(Buffer *out, const Emission *emission,
                               const TestFile *file, const char *functions) {
  const LlvmRelease *llvm = emission->llvm;
  Clause minimum = file->plan.minimum;
  bool runs_long = file->plan.pointers != POINTERS_SHORT;
  bool runs_short = file->plan.pointers != POINTERS_LONG;
  if (runs_long && file->cases.items[0].binding)
    runs_short &= has_pointer_to_shorten(file->cases) ||
                  (!emission->is_for_tree && has_space(file->cases));
  const char *long_llc = llc_command(out->arena, minimum, NULL);
  const char *short_llc =
      llc_command(out->arena, minimum, llvm->short_pointer_flag);
  if (runs_long)
    write_check_run(out, long_llc, LONG_POINTER_PREFIX, functions);
  if (runs_short)
    write_check_run(out, short_llc, SHORT_POINTER_PREFIX, functions);
  if (emission->is_for_tree && strstr(functions, FORMAT_PREFIX))
    buffer_puts(out, "; RUN: llvm-as < %s | llvm-dis | FileCheck %s "
                     "--check-prefixes=" FORMAT_PREFIX "\n");
  if (runs_long)
    write_ptxas_run(out, &file->plan, long_llc);
  if (runs_short && (!runs_long || has_pointer_into_space(file->cases)))
    write_ptxas_run(out, &file->plan, short_llc);
}

static void write_refusal_run(Buffer *out, const char *llc, bool is_crash) {
  const char *check = "FileCheck %s --check-prefix=REFUSED";
  if (is_crash)
    buffer_line(out, "; RUN: not --crash %s 2>&1 | %s", llc, check);
  else
    buffer_line(out, "; RUN: %s 2> %%t || true\n; RUN: %s < %%t", llc, check);
}

// llc stops at the first function that it cannot select, so these lines show
// only that the first one is rejected.
static void write_refusal_runs(Buffer *out, const LlvmRelease *llvm,
                               const TestFile *file) {
  const TestPlan *plan = &file->plan;
  const Clause pairs[] = {plan->older_version, plan->older_target,
                          plan->withdrawn};
  const char *flag =
      plan->pointers == POINTERS_SHORT ? llvm->short_pointer_flag : NULL;
  size_t size = out->size;
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    if (pairs[i].target)
      write_refusal_run(out, llc_command(out->arena, pairs[i], flag),
                        file->refusal_crashes);
  if (out->size > size)
    buffer_puts(out, "\n; REFUSED: {{Cannot select|not supported}}\n");
}

static void write_declarations(Buffer *out, Arena *arena, TestCases cases) {
  Buffer lines = {.arena = arena};
  Strings callees = {0};
  VEC_EACH(TestCase, test, cases) {
    if (!test.binding)
      return;
    uint32_t known = callees.count;
    strings_add(arena, &callees, ir_callee(arena, test.binding));
    if (callees.count > known)
      buffer_line(&lines, "%s", ir_declaration(arena, test.binding));
  }
  buffer_printf(out, "\n%s", buffer_text(&lines));
}

static void write_test_file(Emission *emission, const TestFile *file) {
  const Spec *spec = file->form->spec;
  Buffer *out =
      emit_file(emission, spec, ";", "test/%s/%s", spec->name, file->name);
  Arena pieces = {0};
  Buffer functions = {.arena = &pieces};
  VEC_EACH(TestCase, test, file->cases) {
    // Building a function takes many times the memory of its text.
    Arena passing = {0};
    Buffer text = {.arena = &passing};
    write_test_functions(&text, emission, test);
    buffer_append(&functions, text.data, text.size);
    arena_release(&passing);
  }
  write_passing_runs(out, emission, file, buffer_text(&functions));
  // Upstream's tests have neither RUN lines for rejection nor declarations.
  if (!emission->is_for_tree) {
    write_refusal_runs(out, emission->llvm, file);
    write_declarations(out, &pieces, file->cases);
  }
  buffer_append(out, functions.data, functions.size);
  arena_release(&pieces);
}

void emit_tests(Emission *emission, const Spec *spec) {
  TestFiles files = emission->is_for_tree
                        ? tree_test_files_of(emission, spec)
                        : test_files_of(emission->arena, &emission->model->isa,
                                        emission->llvm, spec);
  VEC_EACH_REF(const TestFile *, file, files) {
    if (!test_file_lacks_declaration(file, emission->inexpressible))
      write_test_file(emission, file);
  }
}

void emit_tests_shared(Emission *emission) {
  Arena *arena = emission->arena;
  Strings successors = {0};
  VEC_EACH(const Target *, target, emission->model->isa.targets) {
    if (target->successor)
      VEC_PUSH(arena, &successors,
               text_format(arena, "\"%s\": \"%s\"", target->name,
                           target->successor->name));
  }
  const char *text = embedded_file("gen/emit/tests/data/lit.cfg.py")->text;
  text =
      text_replace(arena, text, "RELEASE = 0",
                   text_format(arena, "RELEASE = %d", emission->llvm->release));
  text = text_replace(arena, text, "SUCCESSORS: dict[str, str] = {}",
                      text_format(arena, "SUCCESSORS: dict[str, str] = {%s}",
                                  text_join(arena, successors, ", ")));
  buffer_puts(emit_file(emission, NULL, "#", "test/lit.cfg.py"), text);
}
