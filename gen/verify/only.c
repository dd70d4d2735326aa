// Decides which specs, variants and intrinsics are checked, by applying --only.
#include "verify/verify.h"

#include "base/text.h"

#include <fnmatch.h>

static bool glob_matches(const char *glob, const Variant *variant) {
  VEC_EACH(const Binding *, binding, variant->bindings) {
    if (fnmatch(glob, binding->intrinsic->name, 0) == 0)
      return true;
  }
  return fnmatch(glob, variant->form->name, 0) == 0 ||
         fnmatch(glob, variant->mnemonic, 0) == 0 ||
         fnmatch(glob, variant->c_name, 0) == 0;
}

static bool cover_in_form(Verification *verification, const char *glob,
                          const Form *form) {
  Variants variants = form_variants_or_stand_ins(verification->arena, form);
  bool has_match = false;
  VEC_EACH(const Variant *, variant, variants) {
    if (glob_matches(glob, variant)) {
      map_add(&verification->covered, variant->c_name, variant);
      has_match = true;
    }
  }
  return has_match;
}

// A glob that matches nothing is probably a typo, which would make the run pass
// by proving less.
static bool cover_glob(Verification *verification, const char *glob) {
  Strings forms = {0};
  bool has_match = false;
  VEC_EACH(const Spec *, spec, verification->model->specs) {
    VEC_EACH(const Form *, form, spec->forms) {
      VEC_PUSH(verification->arena, &forms, form->name);
      has_match |= cover_in_form(verification, glob, form);
    }
  }
  if (!has_match)
    add_suggestion(report_unusable(verification->diagnostics, "no-match",
                                   "--only '%s' matches no form, mnemonic, C "
                                   "name or intrinsic",
                                   glob),
                   glob, forms);
  return has_match;
}

bool verify_covers(const Verification *verification, const Variant *variant) {
  return !verification->options->only ||
         map_get(&verification->covered, variant->c_name);
}

bool verify_covers_intrinsic(const Verification *verification,
                             const Intrinsic *intrinsic) {
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    if (verify_covers(verification, binding->variant))
      return true;
  }
  return false;
}

bool verify_choose_work(Verification *verification) {
  Arena *arena = verification->arena;
  const char *only = verification->options->only;
  Strings globs = text_split(arena, only ? only : "", ',');
  VEC_EACH(const char *, glob, globs) {
    if (!cover_glob(verification, glob))
      return false;
  }
  VEC_EACH(const Spec *, spec, verification->model->specs) {
    bool has_work = false;
    VEC_EACH(const Variant *, variant, spec->variants) {
      if (!verify_covers(verification, variant))
        continue;
      VEC_PUSH(arena, &verification->variants, variant);
      has_work = true;
    }
    VEC_EACH(const Intrinsic *, intrinsic, spec->intrinsics) {
      if (!verify_covers_intrinsic(verification, intrinsic))
        continue;
      VEC_PUSH(arena, &verification->intrinsics, intrinsic);
      has_work = true;
    }
    if (has_work)
      VEC_PUSH(arena, &verification->specs, spec);
  }
  if (verification->specs.count == 0)
    report_unusable(verification->diagnostics, "nothing-ran",
                    "there is no variant to verify");
  return verification->specs.count > 0;
}
