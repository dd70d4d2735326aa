// Parses, expands, checks and emits arbitrary bytes as a spec.
#include "base/text.h"
#include "compile/compile.h"
#include "emit/emit.h"

#include <stdlib.h>

// A legal spec of a million variants would only look like a hang.
enum { MOST_COMBINATIONS = 200 };

// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void emit_everything(Diagnostics *diagnostics, const Model *model,
                            size_t choice) {
  Emission emission = {.arena = diagnostics->arena,
                       .diagnostics = diagnostics,
                       .model = model,
                       .llvm = &llvm_releases[choice % 3],
                       .is_flat = choice / 3 % 4 == 0};
  emit_outputs(&emission, OUTPUT_BIT(OUTPUT_KIND_COUNT) - 1);
  VEC_EACH(const OutputFile *, file, emission.files) {
    Banner banner;
    if (file->path[0] == '/' || strstr(file->path, "..") ||
        strlen(buffer_text(&file->text)) != file->text.size ||
        !banner_read(emission.arena, buffer_text(&file->text), &banner))
      abort();
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Arena arena = {0};
  Diagnostics diagnostics = {.arena = &arena};
  const Model *model =
      compile_small_text(&diagnostics, "fuzz.ptxspec", (const char *)bytes,
                         size, MOST_COMBINATIONS);
  if (model)
    emit_everything(&diagnostics, model, size);
  else if (diagnostics.list.count == 0)
    abort(); // A refusal must say why.
  FILE *nowhere = fopen("/dev/null", "w");
  if (nowhere) {
    diagnostics_flush(&diagnostics, nowhere);
    fclose(nowhere);
  }
  arena_release(&arena);
  return 0;
}
