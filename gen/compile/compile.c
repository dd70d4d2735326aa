#include "compile/compile.h"

#include "base/input_limits.h"
#include "base/parallel.h"
#include "check/check.h"

static void (*const model_checks[])(Diagnostics *, const Model *) = {
    check_clashes, settle_c_names, check_effects, check_spaces};

static void check_model(void *model, size_t index, Diagnostics *diagnostics) {
  model_checks[index](diagnostics, model);
}

static Model *expand_and_check(Loader *loader, size_t errors_before,
                               FormFilter filter, uint32_t max_product) {
  Diagnostics *diagnostics = loader->diagnostics;
  Model *model = expand_specs(loader, filter, max_product);
  if (model)
    run_parts(diagnostics, COUNT_OF(model_checks), core_count(), check_model,
              model);
  return diagnostics->error_count == errors_before ? model : NULL;
}

Model *compile_for_lookup(Diagnostics *diagnostics, Strings paths,
                          FormFilter filter) {
  size_t errors_before = diagnostics->error_count;
  Loader loader = {.diagnostics = diagnostics};
  if (paths.count == 0)
    load_builtin_specs(&loader);
  VEC_EACH(const char *, path, paths) { load_path(&loader, path); }
  if (paths.count > 0 || filter.beginnings.count == 0)
    return expand_and_check(&loader, errors_before, filter, MAX_PRODUCT);
  // Skip the other checks: the built-in specs are known to pass them, and they
  // would take a third of the time.
  Model *model = expand_specs(&loader, filter, MAX_PRODUCT);
  if (model)
    settle_c_names(diagnostics, model);
  return diagnostics->error_count == errors_before ? model : NULL;
}

Model *compile_specs(Diagnostics *diagnostics, Strings paths) {
  return compile_for_lookup(diagnostics, paths, (FormFilter){0});
}

const Model *compile_small_text(Diagnostics *diagnostics, const char *path,
                                const char *text, size_t size,
                                uint32_t max_product) {
  size_t errors_before = diagnostics->error_count;
  Loader loader = {.diagnostics = diagnostics};
  load_text(&loader, path, text, size);
  return expand_and_check(&loader, errors_before, (FormFilter){0}, max_product);
}

const Model *compile_text(Diagnostics *diagnostics, const char *path,
                          const char *text, size_t size) {
  return compile_small_text(diagnostics, path, text, size, MAX_PRODUCT);
}

const Model *compile_prelude(Diagnostics *diagnostics) {
  return compile_text(diagnostics, "empty" SPEC_EXTENSION, "", 0);
}
