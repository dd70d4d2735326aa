#include "llvm/release_view.h"

static bool is_replaced_by(const Intrinsic *old, const Intrinsic *later,
                           int release) {
  int last = old->releases.until;
  return last >= release && last < later->releases.since;
}

static bool replaces_namesake(const Intrinsic *intrinsic, int release) {
  const Intrinsic *first = intrinsic->namesake;
  for (const Intrinsic *other = first; other;) {
    if (is_replaced_by(other, intrinsic, release))
      return true;
    other = other->namesake == first ? NULL : other->namesake;
  }
  return false;
}

bool intrinsic_suits_release(const Intrinsic *intrinsic, int release) {
  ReleaseClaim claim = intrinsic->releases;
  if (claim.until && claim.until < release)
    return false;
  if (claim.since <= release)
    return true;
  if (claim.is_proposed || replaces_namesake(intrinsic, release))
    return false;
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    VEC_EACH(const Binding *, other, binding->variant->bindings) {
      if (is_replaced_by(other->intrinsic, intrinsic, release))
        return false;
    }
  }
  return true;
}

// `dropped` is keyed by the intrinsics' addresses.
static bool is_dropped(const Map *dropped, const Intrinsic *intrinsic) {
  return map_get_bytes(dropped, (const void *)&intrinsic, sizeof(const void *));
}

static void drop_intrinsics(const Map *dropped, Intrinsics *list) {
  uint32_t count = 0;
  VEC_EACH(const Intrinsic *, intrinsic, *list) {
    if (!is_dropped(dropped, intrinsic))
      list->items[count++] = intrinsic;
  }
  list->count = count;
}

static void drop_bindings(const Map *dropped, Bindings *list) {
  uint32_t count = 0;
  VEC_EACH(const Binding *, binding, *list) {
    if (!is_dropped(dropped, binding->intrinsic))
      list->items[count++] = binding;
  }
  list->count = count;
}

// The casts are safe: the model owns its parts, though it exposes them as
// const.
static void drop_from_form(const Map *dropped, Form *form) {
  uint32_t count = 0;
  VEC_EACH(const BindingRule *, shown, form->rules) {
    BindingRule *rule = (BindingRule *)shown;
    bool had_bindings = rule->bindings.count > 0;
    VEC_EACH(const Binding *, binding, rule->bindings) {
      drop_bindings(dropped, &((Variant *)binding->variant)->bindings);
    }
    drop_bindings(dropped, &rule->bindings);
    drop_intrinsics(dropped, &rule->intrinsics);
    if (rule->bindings.count > 0 || !had_bindings)
      form->rules.items[count++] = rule;
  }
  form->rules.count = count;
}

bool intrinsic_is_superseded(const Intrinsic *intrinsic, int release) {
  return (intrinsic->namesake || intrinsic->releases.is_proposed) &&
         !intrinsic_suits_release(intrinsic, release);
}

Intrinsics keep_release(Model *model, int release) {
  Arena *arena = model->isa.arena;
  Intrinsics others = {0};
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    if (!intrinsic_suits_release(intrinsic, release))
      VEC_PUSH(arena, &others, intrinsic);
  }
  if (others.count == 0)
    return others;
  Map dropped = {.arena = arena};
  VEC_EACH_REF(const Intrinsic **, other, others) {
    map_add_bytes(&dropped, (const void *)other, sizeof(const void *), *other);
  }
  VEC_EACH(const Spec *, spec, model->specs) {
    VEC_EACH(const Form *, form, spec->forms) {
      drop_from_form(&dropped, (Form *)form);
    }
    drop_intrinsics(&dropped, &((Spec *)spec)->intrinsics);
  }
  drop_intrinsics(&dropped, &model->intrinsics);
  model->intrinsics_by_name = (Map){.arena = arena};
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    map_add(&model->intrinsics_by_name, intrinsic->name, intrinsic);
  }
  return others;
}
