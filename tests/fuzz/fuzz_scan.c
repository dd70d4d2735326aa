// Scans arbitrary bytes as PTX, as C and as LLVM IR, and gives them to the
// reader of `explain`. Run it from the root of the repository.
#include "compile/compile.h"
#include "query/explain.h"
#include "scan/scan.h"
#include "syntax/parse.h"

#include <stdlib.h>

// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// The spec has every kind of operand, and few enough variants to be quick.
static const Model *compile_once(void) {
  static Arena arena;
  static Diagnostics diagnostics = {.arena = &arena};
  static const Model *model;
  const char *path = "tests/inputs/lookup_operands.ptxspec";
  if (!model)
    model = compile_specs(&diagnostics, (Strings){.items = &path, .count = 1});
  diagnostics_flush(&diagnostics, stderr);
  if (!model)
    abort();
  return model;
}

static void check_span(Span span) {
  if (span.source && (span.begin > span.end || span.begin > span.source->size))
    abort();
}

static void scan_source(Diagnostics *diagnostics, const Source *source,
                        FILE *nowhere) {
  Arena *arena = diagnostics->arena;
  const Model *model = compile_once();
  ScanInput each[] = {
      {.source = source, .is_ptx = true},
      {.source = source, .found = find_asm_in_c(arena, source->text)},
      {.source = source, .found = find_asm_in_ir(arena, source->text)}};
  ScanInputs inputs = {.list = {.items = each, .count = COUNT_OF(each)}};
  ScanSetting setting = {
      .target = source->size % 2 ? VEC_LAST(model->isa.targets) : NULL};
  Scan scan = scan_judge(diagnostics, ptx_matcher(arena, model, MATCH_STRICT),
                         inputs, setting);
  VEC_EACH(ScannedInstruction, instruction, scan.instructions) {
    check_span(instruction.span);
    if ((instruction.status == SCAN_LEGAL) != !instruction.reason)
      abort(); // A refusal must give a reason.
  }
  Buffer out = {.arena = arena};
  scan_write_llvm_report(&out, &scan, default_release(), NULL);
  scan_write_summary(&out, &scan);
  scan_write_json(nowhere, &scan, default_release());
  explain_beginnings(arena, source->text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  FILE *nowhere = fopen("/dev/null", "w");
  if (!nowhere)
    abort();
  Arena arena = {0};
  Diagnostics diagnostics = {.arena = &arena};
  const Source *source =
      decode_text(&diagnostics, "fuzz", (const char *)bytes, size, INT32_MAX);
  if (source)
    scan_source(&diagnostics, source, nowhere);
  VEC_EACH(const Diagnostic *, diagnostic, diagnostics.list) {
    check_span(diagnostic->span);
  }
  diagnostics_flush(&diagnostics, nowhere);
  fclose(nowhere);
  arena_release(&arena);
  return 0;
}
