// Says what an LLVM release has in place of each instruction of inline asm.
#include "scan/scan.h"

#include "base/text.h"
#include "model/spellings.h"

LlvmSupport scan_llvm_support(Arena *arena, const Variant *variant,
                              const LlvmRelease *llvm) {
  Strings shipped = {0}, proposed = {0}, others = {0};
  Bindings bindings = variant_all_bindings(arena, variant);
  VEC_EACH(const Binding *, binding, bindings) {
    const Intrinsic *intrinsic = binding->intrinsic;
    Strings *names = intrinsic->releases.is_proposed ? &proposed : &others;
    strings_add(arena,
                claim_includes(intrinsic->releases, llvm->release) ? &shipped
                                                                   : names,
                intrinsic->name);
  }
  const Variant *with_ir = variant_with_ir(variant);
  if (shipped.count > 0)
    return (LlvmSupport){.kind = SUPPORT_INTRINSIC, .intrinsics = shipped};
  if (with_ir)
    return (LlvmSupport){.kind = SUPPORT_IR, .ir = with_ir->ir};
  if (proposed.count > 0)
    return (LlvmSupport){.kind = SUPPORT_PROPOSED, .intrinsics = proposed};
  return (LlvmSupport){.kind = SUPPORT_NONE, .intrinsics = others};
}

typedef struct ReportSection {
  Buffer lines;
  uint32_t count;
} ReportSection;

static void add_line(ReportSection *section,
                     const ScannedInstruction *instruction,
                     LlvmSupport support) {
  Buffer *out = &section->lines;
  section->count++;
  scan_write_place(out, instruction, instruction->variant->mnemonic);
  const char *names = text_join(out->arena, support.intrinsics, ", ");
  if (support.kind != SUPPORT_NONE)
    buffer_printf(out, " -> %s%s", support.ir ? support.ir : names,
                  variant_has_chosen_options(instruction->variant)
                      ? " (without its options)"
                      : "");
  else if (*names)
    buffer_printf(out, " (another release has %s)", names);
  buffer_putc(out, '\n');
}

void scan_write_llvm_report(Buffer *out, const Scan *scan,
                            const LlvmRelease *llvm, const char *specs) {
  static const char *const headings[] = {
      [SUPPORT_INTRINSIC] = "has an intrinsic",
      [SUPPORT_IR] = "has plain IR",
      [SUPPORT_PROPOSED] = "has only a proposed intrinsic",
      [SUPPORT_NONE] = "has no intrinsic"};
  Arena *arena = out->arena;
  ReportSection sections[COUNT_OF(headings)] = {0};
  Strings proposed = {0};
  VEC_EACH_REF(const ScannedInstruction *, instruction, scan->instructions) {
    if (!instruction->is_inline_asm || !instruction->variant ||
        instruction->status == SCAN_INCOMPLETE)
      continue;
    LlvmSupport support = scan_llvm_support(arena, instruction->variant, llvm);
    sections[support.kind].lines.arena = arena;
    add_line(&sections[support.kind], instruction, support);
    if (support.kind == SUPPORT_PROPOSED)
      strings_add(arena, &proposed, support.intrinsics.items[0]);
  }
  for (size_t kind = 0; kind < COUNT_OF(headings); kind++) {
    if (sections[kind].count == 0)
      continue;
    buffer_line(out, "Inline asm that %s in LLVM %s (%u):", headings[kind],
                llvm->name, sections[kind].count);
    buffer_puts(out, buffer_text(&sections[kind].lines));
    if (kind == SUPPORT_PROPOSED)
      buffer_line(
          out, "To add them: ptxspec patch --tree llvm-project --only %s%s%s",
          text_join(arena, proposed, ","), specs ? " " : "",
          specs ? specs : "");
    buffer_putc(out, '\n');
  }
}
