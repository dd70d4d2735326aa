// Filters the variants and prints them as text.
#include "query/list.h"

#include "base/text.h"
#include "model/spellings.h"

#include <fnmatch.h>

// One long spelling must not push every requirement off the screen.
enum { WIDEST_ALIGNED_SYNTAX = 72 };

static bool name_matches(const char *pattern, const char *name) {
  if (strpbrk(pattern, "*?["))
    return fnmatch(pattern, name, 0) == 0;
  return strstr(name, pattern) != NULL;
}

static bool intrinsic_has_name(const Intrinsic *intrinsic,
                               const char *pattern) {
  VEC_EACH(const char *, old_name, intrinsic->old_names) {
    if (name_matches(pattern, old_name))
      return true;
  }
  return name_matches(pattern, intrinsic->name);
}

static bool has_name(Arena *arena, const Variant *variant,
                     const char *pattern) {
  if (name_matches(pattern, variant->mnemonic) ||
      (variant->has_wrapper && name_matches(pattern, variant->c_name)))
    return true;
  Bindings bindings = variant_all_bindings(arena, variant);
  VEC_EACH(const Binding *, binding, bindings) {
    if (intrinsic_has_name(binding->intrinsic, pattern))
      return true;
  }
  return false;
}

Listing list_select(Arena *arena, const Model *model, ListFilter filter) {
  Listing listing = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    if (availability_has(&model->isa, variant->availability, filter.target,
                         filter.ptx) &&
        (!filter.name || has_name(arena, variant, filter.name)))
      VEC_PUSH(arena, &listing.variants, variant);
  }
  if (filter.target || filter.ptx)
    return listing;
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    if (intrinsic_is_only_declared(intrinsic) &&
        (!filter.name || intrinsic_has_name(intrinsic, filter.name)))
      VEC_PUSH(arena, &listing.declared, intrinsic);
  }
  return listing;
}

void list_write_text(Buffer *out, Variants variants) {
  size_t width = 0;
  VEC_EACH(const Variant *, variant, variants) {
    size_t size = strlen(variant->syntax);
    if (size > width && size <= WIDEST_ALIGNED_SYNTAX)
      width = size;
  }
  VEC_EACH(const Variant *, variant, variants) {
    buffer_line(out, "%-*s  // %s", (int)width, variant->syntax,
                variant->availability->summary);
  }
}
