// The `llvm` check: the generated declarations, selection and tests, against an
// installed LLVM.
#include "verify/llvm/llvm.h"

#include "base/text.h"
#include "verify/llvm/selection.h"

const char *include_fragments(Verification *verification, const char *suffix) {
  Arena *arena = verification->arena;
  Buffer lines = {.arena = arena};
  VEC_EACH(const Spec *, spec, verification->specs) {
    const char *path = verify_output(
        verification, text_format(arena, "td/%s.%s", spec->name, suffix));
    if (!path)
      return NULL;
    path = text_replace(arena, text_replace(arena, path, "\\", "\\\\"), "\"",
                        "\\\"");
    buffer_line(&lines, "include \"%s\"", path);
  }
  return buffer_text(&lines);
}

void verify_llvm(Verification *verification) {
  LlvmCheck check = {.verification = verification,
                     .llvm = toolchain_llvm(verification->toolchain),
                     .selected_elsewhere = {.arena = verification->arena}};
  check_llvm_records(&check);
  const char *index = verify_selection(verification);
  check_llvm_edges(&check);
  check_llvm_tests(&check, index);
  check_llvm_effects(&check);
}
