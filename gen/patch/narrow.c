#include "patch/narrow.h"

#include <string.h>

typedef struct ModelCopy {
  Arena *arena;
  Model *model;
  Spec *spec;
  Map copies; // By the original's address.
} ModelCopy;

static void *copy_of(const ModelCopy *narrowing, const void *original) {
  return map_get_bytes(&narrowing->copies, (const void *)&original,
                       sizeof original);
}

static void *make_copy(ModelCopy *narrowing, const void *original,
                       size_t size) {
  const void **key = NEW(narrowing->arena, const void *);
  void *copy = memcpy(arena_alloc(narrowing->arena, size), original, size);
  *key = original;
  map_add_bytes(&narrowing->copies, (const void *)key, sizeof *key, copy);
  return copy;
}

#define CLEAR(vec) ((vec).items = NULL, (vec).count = (vec).capacity = 0)

static void copy_intrinsic(ModelCopy *narrowing, const Intrinsic *original) {
  Arena *arena = narrowing->arena;
  Intrinsic *intrinsic = make_copy(narrowing, original, sizeof *original);
  intrinsic->spec = narrowing->spec;
  // Whichever releases have the intrinsic, in this checkout only the generated
  // patterns select it.
  intrinsic->releases = (ReleaseClaim){.is_proposed = true};
  CLEAR(intrinsic->bindings);
  VEC_EACH(const Binding *, old, original->bindings) {
    Binding *binding = make_copy(narrowing, old, sizeof *old);
    binding->intrinsic = intrinsic;
    VEC_PUSH(arena, &intrinsic->bindings, binding);
  }
  VEC_PUSH(arena, &narrowing->spec->intrinsics, intrinsic);
  map_add(&narrowing->model->intrinsics_by_name, intrinsic->name, intrinsic);
}

static Bindings copied_bindings(const ModelCopy *narrowing, Bindings all) {
  Bindings copies = {0};
  VEC_EACH(const Binding *, original, all) {
    const Binding *binding = copy_of(narrowing, original);
    if (binding)
      VEC_PUSH(narrowing->arena, &copies, binding);
  }
  return copies;
}

static void copy_variant(ModelCopy *narrowing, Form *form,
                         const Variant *original) {
  Bindings bindings = copied_bindings(narrowing, original->bindings);
  if (bindings.count == 0)
    return;
  Variant *variant = NEW(narrowing->arena, Variant);
  *variant = *original;
  variant->form = form;
  variant->bindings = bindings;
  variant->ir = NULL;
  variant->synonyms = NULL;
  variant->options = NULL;
  VEC_EACH(const Binding *, old, original->bindings) {
    Binding *binding = copy_of(narrowing, old);
    if (binding)
      binding->variant = variant;
  }
  if (form->declared_because)
    return;
  VEC_PUSH(narrowing->arena, &form->variants, variant);
  VEC_PUSH(narrowing->arena, &narrowing->spec->variants, variant);
}

static void copy_rule(ModelCopy *narrowing, Form *form,
                      const BindingRule *original) {
  BindingRule *rule = NEW(narrowing->arena, BindingRule);
  *rule = *original;
  rule->form = form;
  rule->bindings = copied_bindings(narrowing, original->bindings);
  CLEAR(rule->intrinsics);
  VEC_EACH(const Intrinsic *, old, original->intrinsics) {
    const Intrinsic *intrinsic = copy_of(narrowing, old);
    if (intrinsic)
      VEC_PUSH(narrowing->arena, &rule->intrinsics, intrinsic);
  }
  VEC_EACH(const Binding *, old, original->bindings) {
    Binding *binding = copy_of(narrowing, old);
    if (binding)
      binding->rule = rule;
  }
  if (rule->bindings.count > 0)
    VEC_PUSH(narrowing->arena, &form->rules, rule);
}

static bool has_doc(const Form *form, const Doc *doc) {
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Binding *, binding, rule->bindings) {
      VEC_EACH(const Doc *, other, binding->variant->docs) {
        if (other == doc)
          return true;
      }
    }
  }
  return false;
}

static void copy_form(ModelCopy *narrowing, const Form *original) {
  Form *form = NEW(narrowing->arena, Form);
  *form = *original;
  form->spec = narrowing->spec;
  CLEAR(form->variants);
  CLEAR(form->rules);
  CLEAR(form->docs);
  Variants variants = form_variants_or_stand_ins(narrowing->arena, original);
  VEC_EACH(const Variant *, variant, variants) {
    copy_variant(narrowing, form, variant);
  }
  VEC_EACH(const BindingRule *, rule, original->rules) {
    copy_rule(narrowing, form, rule);
  }
  VEC_EACH(const Doc *, doc, original->docs) {
    if (has_doc(form, doc))
      VEC_PUSH(narrowing->arena, &form->docs, doc);
  }
  if (form->rules.count > 0)
    VEC_PUSH(narrowing->arena, &narrowing->spec->forms, form);
}

const Model *narrow_model(const Model *model, const Spec *spec,
                          Intrinsics wanted) {
  Arena *arena = model->isa.arena;
  ModelCopy narrowing = {
      arena, NEW(arena, Model), NEW(arena, Spec), {.arena = arena}};
  *narrowing.spec = *spec;
  CLEAR(narrowing.spec->forms);
  CLEAR(narrowing.spec->variants);
  CLEAR(narrowing.spec->intrinsics);
  *narrowing.model = *model;
  CLEAR(narrowing.model->specs);
  narrowing.model->intrinsics_by_name = (Map){.arena = arena};

  VEC_EACH(const Intrinsic *, intrinsic, wanted) {
    copy_intrinsic(&narrowing, intrinsic);
  }
  VEC_EACH(const Form *, form, spec->forms) { copy_form(&narrowing, form); }
  VEC_PUSH(arena, &narrowing.model->specs, narrowing.spec);
  narrowing.model->variants = narrowing.spec->variants;
  narrowing.model->intrinsics = narrowing.spec->intrinsics;
  return narrowing.model;
}
