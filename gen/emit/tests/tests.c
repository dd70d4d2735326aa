// Writes the FileCheck tests, in the style of llvm/test/CodeGen/NVPTX, and the
// lit configuration that runs them outside an LLVM checkout.
#include "base/embedded.h"
#include "base/text.h"
#include "emit/emitters.h"
#include "emit/tests/suite.h"
#include "lower/ir.h"

static const char *llc_command(Arena *arena, Clause pair) {
  return text_format(arena, "llc < %%s -mtriple=nvptx64 -mcpu=%s -mattr=+ptx%d",
                     pair.target->name, pair.ptx);
}

static void write_floor_runs(Buffer *out, const LlvmRelease *llvm,
                             Clause floor) {
  const char *llc = llc_command(out->arena, floor);
  const char *target = floor.target->name;
  buffer_line(out, "; RUN: %s | FileCheck %%s", llc);
  buffer_line(out, "; RUN: %s %s | FileCheck %%s", llc,
              llvm->short_pointer_flag);
  buffer_line(out,
              "; RUN: %%if ptxas-%s && ptxas-isa-" PTX_FORMAT
              " %%{ %s | %%ptxas-verify -arch=%s %%}",
              target, PTX_PARTS(floor.ptx), llc, target);
}

static void write_refusal_run(Buffer *out, Clause pair, bool is_crash) {
  if (!pair.target)
    return;
  const char *llc = llc_command(out->arena, pair);
  const char *check = "FileCheck %s --check-prefix=REFUSED";
  if (is_crash)
    buffer_line(out, "; RUN: not --crash %s 2>&1 | %s", llc, check);
  else
    buffer_line(out, "; RUN: %s 2> %%t || true\n; RUN: %s < %%t", llc, check);
}

// llc stops at the first function, so these show the refusal of that one.
static void write_refusal_runs(Buffer *out, const TestFile *file) {
  const Plan *plan = &file->plan;
  if (!plan->older_version.target && !plan->older_target.target)
    return;
  write_refusal_run(out, plan->older_version, file->refusal_crashes);
  write_refusal_run(out, plan->older_target, file->refusal_crashes);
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
  write_floor_runs(out, emission->llvm, file->plan.floor);
  write_refusal_runs(out, file);

  // The pieces of a function take many times the room of its text.
  Arena pieces = {0};
  write_declarations(out, &pieces, file->cases);
  Buffer functions = {.arena = &pieces};
  VEC_EACH(TestCase, test, file->cases) {
    buffer_putc(&functions, '\n');
    write_test_function(&functions, test);
  }
  buffer_append(out, functions.data, functions.size);
  arena_release(&pieces);
}

void emit_tests(Emission *emission, const Spec *spec) {
  TestFiles files = test_files_of(emission->arena, &emission->model->isa,
                                  emission->llvm, spec);
  VEC_EACH_REF(const TestFile *, file, files) {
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
