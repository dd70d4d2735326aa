// Writes a test that a call by each old name of an intrinsic is upgraded.
#include "emit/upstream/upstream.h"

#include "base/text.h"
#include "lower/ir.h"

static void write_test_function(Buffer *out, const char *old_name,
                                const Binding *binding) {
  Arena *arena = out->arena;
  const char *callee = ir_callee(arena, binding);
  const char *old = old_callee(arena, old_name, binding);
  const char *name =
      text_identifier(arena, text_format(arena, "test_%s", short_name(old)));
  Buffer function = {.arena = arena};
  buffer_line(&function, "%s\n", ir_declaration(arena, binding));
  buffer_line(&function, "; CHECK-LABEL: @%s(", name);
  size_t check_at = function.size;
  ir_define(&function, name, binding);

  const char *from = text_format(arena, "@%s(", callee);
  const char *to = text_format(arena, "@%s(", old);
  const char *text = buffer_text(&function);
  buffer_printf(out, "\n%s; CHECK: call %s @%s(\n%s",
                text_replace(arena, text_copy(arena, text, check_at), from, to),
                ir_result_type(arena, binding), callee,
                text_replace(arena, text + check_at, from, to));
}

void write_upgrade_test(Buffer *out, Intrinsics renamed) {
  buffer_line(out, "; Calls of renamed NVVM intrinsics get the current names.");
  buffer_line(out, "; RUN: llvm-as < %%s | llvm-dis | FileCheck %%s");
  VEC_EACH(const Intrinsic *, intrinsic, renamed) {
    Bindings overloads = ir_overloads(out->arena, intrinsic);
    VEC_EACH(const char *, old_name, intrinsic->old_names) {
      VEC_EACH(const Binding *, binding, overloads) {
        write_test_function(out, old_name, binding);
      }
    }
  }
}
