#include "emit/c/support.h"

#include "base/text.h"

const char *target_macro(Arena *arena, const Target *target) {
  return text_format(arena, "PTXSPEC_%s", text_upper(arena, target->name));
}

const char *exact_target_test(Arena *arena, const Target *target) {
  static const char *const suffixes[] = {
      [TARGET_PLAIN] = "0", [TARGET_ARCH] = "'a'", [TARGET_FAMILY] = "'f'"};
  return text_format(arena, "PTXSPEC_IS(%d, %s)", target->sm,
                     suffixes[target->kind]);
}

const char *space_function(Arena *arena, const char *verb, const Space *space) {
  return text_concat(arena, "ptxspec_", verb, "_",
                     text_identifier(arena, space->name + 1));
}

bool is_shared_space(const Space *space) {
  return space && space->cvta && text_starts_with(space->cvta, ".shared");
}

void write_list_macros(Buffer *out, uint32_t from, uint32_t to) {
  for (uint32_t n = from; n <= to; n++) {
    buffer_line(out,
                "#define PTXSPEC_AT_%u(a, ...) PTXSPEC_AT_%u(__VA_ARGS__, ~)",
                n, n - 1);
    buffer_line(out,
                "#define PTXSPEC_DROP_%u(a, ...) PTXSPEC_DROP_%u(__VA_ARGS__)",
                n, n - 1);
    if (n == 1)
      continue;
    buffer_line(
        out, "#define PTXSPEC_TAKE_%u(a, ...) a, PTXSPEC_TAKE_%u(__VA_ARGS__)",
        n, n - 1);
    buffer_line(
        out,
        "#define PTXSPEC_ZIP_%u(f, c, p, a) \\\n  PTXSPEC_ZIP_1(f, c, p, a) "
        "PTXSPEC_ZIP_%u(f, c, PTXSPEC_REST p, PTXSPEC_REST a)",
        n, n - 1);
  }
}
