#include "emit/emit.h"

#include "base/parallel.h"
#include "base/text.h"
#include "emit/banner.h"
#include "emit/emitters.h"

const Emitter emitters[OUTPUT_KIND_COUNT] = {
    [OUTPUT_INTRINSICS] = {"intrinsics",
                           "td",
                           {{".intrinsics.td", "//"}},
                           true,
                           emit_intrinsics,
                           NULL},
    [OUTPUT_ISEL] = {"isel", "td", {{".isel.td", "//"}}, true, emit_isel, NULL},
    [OUTPUT_HEADER] = {"header",
                       "include/ptx",
                       {{".h", "//"}},
                       true,
                       emit_header,
                       emit_header_shared},
    [OUTPUT_TABLE] = {"table",
                      "include/ptx/table",
                      {{".h", "//"}},
                      true,
                      emit_table,
                      emit_table_shared},
    [OUTPUT_DOCS] =
        {"docs", "docs", {{".rst", ".."}, {".md", "%"}}, true, emit_docs, NULL},
    [OUTPUT_TESTS] =
        {"tests", "test", {{0}}, true, emit_tests, emit_tests_shared},
    [OUTPUT_UPGRADE] = {"upgrade",
                        "upgrade",
                        {{".inc", "//"}, {".ll", ";"}},
                        true,
                        emit_upgrade,
                        NULL},
    [OUTPUT_MLIR] = {"mlir",
                     "mlir",
                     {{".td", "//"}, {".mlir", "//"}},
                     false,
                     emit_mlir,
                     NULL},
};

OutputKinds default_output_kinds(void) {
  OutputKinds kinds = 0;
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++)
    if (emitters[kind].is_default)
      kinds |= OUTPUT_BIT(kind);
  return kinds;
}

static OutputFile *take_file(Arena *arena, const OutputFile *file) {
  OutputFile *copy = NEW(arena, OutputFile);
  *copy = *file;
  copy->path = text_copy(arena, file->path, strlen(file->path));
  copy->text.arena = arena;
  copy->text.data = arena_take(arena, file->text.data, file->text.capacity);
  return copy;
}

// One output kind of one spec.
typedef struct EmitPart {
  Emission emission;
  const Spec *spec; // NULL for the files that all specs share.
} EmitPart;

// An emitter makes many times more temporary text than output, so it works in
// an arena of its own, and only its files are kept.
static void emit_part(void *parts, size_t index, Diagnostics *diagnostics) {
  EmitPart *part = (EmitPart *)parts + index;
  Arena passing = {0};
  Emission emission = part->emission;
  emission.arena = &passing;
  emission.diagnostics = diagnostics;
  if (part->spec)
    emitters[emission.current_kind].emit_spec(&emission, part->spec);
  else
    emitters[emission.current_kind].emit_shared(&emission);
  VEC_EACH(const OutputFile *, file, emission.files) {
    VEC_PUSH(diagnostics->arena, &part->emission.files,
             take_file(diagnostics->arena, file));
  }
  arena_release(&passing);
}

bool emit_outputs(Emission *emission, OutputKinds kinds) {
  size_t errors_before = emission->diagnostics->error_count;
  const Model *model = emission->model;
  bool is_empty = model->variants.count == 0 && model->intrinsics.count == 0;
  VEC(EmitPart) parts = {0};
  Emission start = *emission;
  start.files = (OutputFiles){0};
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
    if (!(kinds & OUTPUT_BIT(kind)) || is_empty)
      continue;
    start.current_kind = kind;
    if (emitters[kind].emit_shared)
      VEC_PUSH(emission->arena, &parts, (EmitPart){start, NULL});
    VEC_EACH(const Spec *, spec, model->specs) {
      if (spec->forms.count > 0)
        VEC_PUSH(emission->arena, &parts, (EmitPart){start, spec});
    }
  }
  // Later kinds read the list of intrinsics that earlier kinds could not
  // express, so with that list the parts must run in order.
  run_parts(emission->diagnostics, parts.count,
            emission->inexpressible ? 1 : core_count(), emit_part, parts.items);
  VEC_EACH(EmitPart, part, parts) {
    VEC_EACH(OutputFile *, file, part.emission.files) {
      VEC_PUSH(emission->arena, &emission->files, file);
    }
  }
  return emission->diagnostics->error_count == errors_before;
}

Buffer *emit_file(Emission *emission, const Spec *spec, const char *comment,
                  const char *path_format, ...) {
  Buffer path = {.arena = emission->arena};
  va_list arguments;
  va_start(arguments, path_format);
  buffer_vprintf(&path, path_format, arguments);
  va_end(arguments);

  OutputFile *file = NEW(emission->arena, OutputFile);
  *file = (OutputFile){.path = buffer_text(&path),
                       .kind = emission->current_kind,
                       .spec = spec,
                       .text = {.arena = emission->arena}};
  VEC_PUSH(emission->arena, &emission->files, file);
  banner_write(&file->text, (Banner){comment, file->kind,
                                     spec ? spec->name : NULL, file->path});
  return &file->text;
}
