// Finds two things that PTX, TableGen or LLVM could not tell apart.
#include "check/check.h"

#include "base/buffer.h"
#include "base/text.h"
#include "check/clashes.h"

static void check_form_names(Diagnostics *diagnostics, const Model *model) {
  Map forms = {.arena = diagnostics->arena};
  VEC_EACH(const Spec *, spec, model->specs) {
    VEC_EACH(const Form *, form, spec->forms) {
      const Form *other = map_add(&forms, form->name, form);
      if (other)
        add_note(report_error(diagnostics, form->span, "duplicate-form",
                              "two forms are named '%s'", form->name),
                 other->span, "the other is here");
    }
  }
}

static void write_class(const ShapeWriter *writer, const Operand *operand) {
  const Type *type = &operand->type;
  switch (type->kind) {
  case TYPE_REGISTER:
    buffer_printf(writer->out, "%%%d*%u", type->scalar->bits, type->length);
    break;
  case TYPE_IMMEDIATE:
    if (type_is_fixed(type))
      buffer_printf(writer->out, "%lld", (long long)type->values->low);
    else
      buffer_puts(writer->out, "%immediate");
    break;
  case TYPE_POINTER:
    buffer_puts(writer->out, "%pointer");
    break;
  case TYPE_SYMBOL:
    buffer_printf(writer->out, "%%%s", type->symbol->name);
    break;
  }
}

// Returns the variant as ptxas sees it: each operand has a class, but no name.
// `endings` keeps what follows the mnemonic, for each shape. Variants that
// share a shape have the same array of parts, so its address is the key.
static const char *spelling_of(Map *endings, const Variant *variant) {
  Arena *arena = endings->arena;
  const void *key = (const void *)&variant->shape.parts.items;
  const char *ending = map_get_bytes(endings, key, sizeof(void *));
  if (!ending) {
    Buffer out = {.arena = arena};
    write_instruction(&(ShapeWriter){.out = &out, .write_operand = write_class},
                      "", &variant->shape);
    ending = buffer_text(&out);
    map_add_bytes(endings, key, sizeof(void *), ending);
  }
  return text_concat(arena, variant->mnemonic, ending);
}

bool variants_are_spelled_alike(const Variant *a, const Variant *b) {
  Arena passing = {0};
  Map endings = {.arena = &passing};
  bool are_alike =
      text_equal(spelling_of(&endings, a), spelling_of(&endings, b));
  arena_release(&passing);
  return are_alike;
}

void note_other_variant(Diagnostic *error, const Variant *variant,
                        const Variant *other) {
  const Form *form = variant->form;
  if (other->form != form) {
    add_note(error, other->form->syntax_span, "the other is '%s'",
             other->syntax);
    return;
  }
  VEC_EACH(Variable, variable, form->variables) {
    if (!variable.is_derived && !text_same(variant->values[variable_index],
                                           other->values[variable_index])) {
      add_note(error, NO_SPAN, "the other is '%s'; they differ in '%s'",
               other->syntax, variable.name);
      return;
    }
  }
}

void report_duplicate_spelling(Diagnostics *diagnostics, const Variant *variant,
                               const Variant *twin) {
  note_other_variant(report_error(diagnostics, variant->form->syntax_span,
                                  "duplicate-spelling",
                                  "two variants are spelled '%s'",
                                  variant->syntax),
                     variant, twin);
}

// Returns false if two variants have the same spelling.
static bool check_spellings(Diagnostics *diagnostics, const Model *model) {
  Arena passing = {0};
  Map spellings = {.arena = &passing}, endings = {.arena = &passing};
  bool spellings_differ = true;
  VEC_EACH(const Variant *, variant, model->variants) {
    const Variant *twin =
        map_add(&spellings, spelling_of(&endings, variant), variant);
    spellings_differ &= !twin;
    if (twin)
      report_duplicate_spelling(diagnostics, variant, twin);
  }
  arena_release(&passing);
  return spellings_differ;
}

// An instruction's record is named after its intrinsic's, in capitals.
static void check_records(Diagnostics *diagnostics, const Model *model) {
  Map records = {.arena = diagnostics->arena};
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    const Intrinsic *other = map_add(
        &records, text_upper(diagnostics->arena, intrinsic->record), intrinsic);
    if (other && !text_equal(other->name, intrinsic->name))
      add_note(report_error(diagnostics, intrinsic->span, "duplicate-record",
                            "'%s' gives the TableGen record '%s', as another "
                            "intrinsic does",
                            intrinsic->name, intrinsic->record),
               other->span, "the other is '%s'", other->name);
  }
}

static void check_old_names(Diagnostics *diagnostics, const Model *model) {
  Map old_names = {.arena = diagnostics->arena};
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    VEC_EACH(const char *, name, intrinsic->old_names) {
      const Intrinsic *other = map_get(&model->intrinsics_by_name, name);
      if (!other)
        other = map_add(&old_names, name, intrinsic);
      if (other)
        add_note(report_error(diagnostics, intrinsic->span,
                              "duplicate-intrinsic",
                              "the old name '%s' is taken", name),
                 other->span, "by '%s'", other->name);
    }
  }
}

// LLVM reads whatever follows an overloaded intrinsic's name as its types.
static void check_captures(Diagnostics *diagnostics, const Model *model) {
  Map overloaded = {.arena = diagnostics->arena};
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    if (intrinsic_is_overloaded(intrinsic))
      map_add(&overloaded, intrinsic->name, intrinsic);
  }
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    const char *name = intrinsic->name;
    // A release that already has both intrinsics matches the longer name.
    if (intrinsic->releases.since && !intrinsic->releases.is_proposed)
      continue;
    for (size_t at = 0; overloaded.count > 0 && name[at]; at++) {
      const Intrinsic *captor =
          name[at] == '.' ? map_get_bytes(&overloaded, name, at) : NULL;
      if (captor && !claims_are_disjoint(captor->releases, intrinsic->releases))
        add_note(report_error(diagnostics, intrinsic->span, "captured-name",
                              "LLVM would take '%s' for an overload of '%s'",
                              name, captor->name),
                 captor->span, "which is overloaded here");
    }
  }
}

static void write_choices(Buffer *key, Parameters parameters,
                          const Argument *arguments) {
  VEC_EACH_REF(const Parameter *, parameter, parameters) {
    const Argument *argument = &arguments[parameter_index];
    uint64_t value = (uint64_t)argument->constant;
    // In eight bits, -1 and 255 are the same constant.
    if (parameter->is_constant && parameter->type.scalar->bits < 64)
      value &= (1ULL << parameter->type.scalar->bits) - 1;
    buffer_printf(
        key, "%llu %d %s,", (unsigned long long)value,
        argument->type.address_bits,
        parameter->is_overloaded ? ir_type(key->arena, &argument->type) : "");
  }
}

// The constants, types and pointer widths by which a call picks this variant.
static const char *selection_of(Arena *arena, const Binding *binding) {
  Buffer key = {.arena = arena};
  write_choices(&key, binding->intrinsic->results, binding->results);
  write_choices(&key, binding->intrinsic->parameters, binding->arguments);
  return buffer_text(&key);
}

static void check_selection(Diagnostics *diagnostics,
                            const Intrinsic *intrinsic) {
  Map selections = {.arena = diagnostics->arena};
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    const Binding *other = map_add(
        &selections, selection_of(diagnostics->arena, binding), binding);
    if (!other)
      continue;
    Diagnostic *error = report_error(
        diagnostics, binding->rule->span, "duplicate-constant",
        "no constant or pointer space of '%s' tells '%s' from '%s'",
        intrinsic->name, binding->variant->syntax, other->variant->syntax);
    if (other->rule != binding->rule)
      add_note(error, other->rule->span, "the other is bound here");
    add_note(error, NO_SPAN,
             "give them different names, or constants after the operands, as "
             "in intrinsic \"name\"(a, b, flag: pred = variable)");
  }
}

void check_clashes(Diagnostics *diagnostics, const Model *model) {
  check_form_names(diagnostics, model);
  bool spellings_differ = check_spellings(diagnostics, model);
  check_records(diagnostics, model);
  check_old_names(diagnostics, model);
  check_captures(diagnostics, model);
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    if (spellings_differ && intrinsic->bindings.count > 1)
      check_selection(diagnostics, intrinsic);
  }
}
