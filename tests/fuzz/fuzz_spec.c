// Parses, expands, checks and emits arbitrary bytes as a spec, and matches them
// as PTX against what that spec gives.
#include "base/text.h"
#include "compile/compile.h"
#include "emit/banner.h"
#include "emit/emit.h"
#include "ptx/match.h"

#include <stdlib.h>

// A legal spec of a million variants would only look like a hang.
enum { MOST_COMBINATIONS = 200 };

// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// `choice` picks the LLVM release, and whether the records are flat.
static void emit_everything(Diagnostics *diagnostics, const Model *model,
                            size_t choice) {
  size_t release_count = 1;
  while (llvm_releases[release_count].name)
    release_count++;
  Emission emission = {.arena = diagnostics->arena,
                       .diagnostics = diagnostics,
                       .model = model,
                       .llvm = &llvm_releases[choice % release_count],
                       .is_flat = choice / release_count % 4 == 0};
  emit_outputs(&emission, OUTPUT_BIT(OUTPUT_KIND_COUNT) - 1);
  VEC_EACH(const OutputFile *, file, emission.files) {
    Banner banner;
    if (file->path[0] == '/' || strstr(file->path, "..") ||
        strlen(buffer_text(&file->text)) != file->text.size ||
        !banner_read(emission.arena, buffer_text(&file->text), &banner))
      abort();
  }
}

// Few statements of a spec have a known mnemonic, so their operands are tried
// against the first variant whatever it is.
static void match_text(Arena *arena, PtxMatcher *matcher, const char *text) {
  Variants variants = matcher->model->variants;
  MnemonicMatch first = {
      .matcher = matcher,
      .variants = {.items = variants.items, .count = variants.count > 0}};
  PtxInstructions instructions = ptx_instructions(arena, text);
  VEC_EACH(PtxInstruction, instruction, instructions) {
    ptx_match_mnemonic(matcher, instruction.mnemonic);
    ptx_match_operands(arena, &first, NULL, instruction.operands);
  }
}

// The matcher is the printer's inverse, so it must take a variant's own syntax.
static void match_variants(Arena *arena, PtxMatcher *matcher) {
  VEC_EACH(const Variant *, variant, matcher->model->variants) {
    PtxInstructions read = ptx_instructions(arena, variant->syntax);
    if (read.count != 1)
      continue; // A spec's mnemonic may start with a digit, and PTX's may not.
    const MnemonicMatch *named =
        ptx_match_mnemonic(matcher, read.items->mnemonic);
    if (ptx_match_operands(arena, named, NULL, read.items->operands).fit !=
        FIT_FULL)
      abort();
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Arena arena = {0};
  Diagnostics diagnostics = {.arena = &arena};
  const Model *model =
      compile_small_text(&diagnostics, "fuzz.ptxspec", (const char *)bytes,
                         size, MOST_COMBINATIONS);
  if (model) {
    match_text(&arena, ptx_matcher(&arena, model, MATCH_STRICT),
               text_copy(&arena, (const char *)bytes, size));
    match_variants(&arena, ptx_matcher(&arena, model, MATCH_SKETCH));
    emit_everything(&diagnostics, model, size);
  } else if (diagnostics.list.count == 0) {
    abort(); // A refusal must give a reason.
  }
  FILE *nowhere = fopen("/dev/null", "w");
  if (!nowhere)
    abort();
  diagnostics_flush(&diagnostics, nowhere);
  fclose(nowhere);
  arena_release(&arena);
  return 0;
}
