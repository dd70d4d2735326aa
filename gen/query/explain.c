// Prints what is known of a variant, a labelled line for each fact.
#include "query/explain.h"

#include "base/text.h"
#include "emit/c/signature.h"
#include "lower/ir.h"
#include "model/spellings.h"
#include "model/target_ranges.h"
#include "llvm/release.h"

// If more variants than this match, the first is explained and all are listed.
enum { MOST_EXPLAINED = 4 };

#define LABEL_FORMAT "  %-11s"
#define NO_LABEL "             "

static void write_fact(Buffer *out, const char *label, const char *text) {
  if (text)
    buffer_line(out, LABEL_FORMAT "%s", label, text);
}

// Returns "flags = 4, use_mask = true", or "" if the intrinsic has no constant.
static const char *constants_text(Arena *arena, const Binding *binding) {
  Strings constants = {0};
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    int64_t value = binding->arguments[parameter_index].constant;
    if (parameter->is_constant)
      VEC_PUSH(arena, &constants,
               text_format(arena, "%s = %s", parameter->name,
                           ir_integer(arena, parameter->type.scalar, value)));
  }
  return text_join(arena, constants, ", ");
}

// Returns NULL if the spec does not say which releases have the intrinsic.
static const char *releases_text(Arena *arena, ReleaseClaim claim) {
  if (!claim_is_made(claim))
    return NULL;
  if (claim.is_proposed)
    return "none, since it is only proposed";
  Strings names = releases_claimed(arena, claim);
  return names.count == 0
             ? "none that ptxspec knows"
             : text_concat(arena, "LLVM ", text_series(arena, names, "and"));
}

// LLVM knows neither synonyms nor options, so llc may print another spelling.
static void write_printed(Buffer *out, const Variant *variant,
                          const Variant *printed) {
  if (printed != variant)
    write_fact(out, "  prints", printed->syntax);
}

static void write_binding(Buffer *out, const Variant *variant,
                          const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  write_fact(out, "intrinsic", ir_declaration(out->arena, binding));
  const char *constants = constants_text(out->arena, binding);
  write_fact(out, "  with", *constants ? constants : NULL);
  write_printed(out, variant, binding->variant);
  write_fact(out, "  releases", releases_text(out->arena, intrinsic->releases));
  write_fact(out, "  record", intrinsic->record);
  write_fact(out, "  builtin", intrinsic->builtin);
  VEC_EACH(const char *, name, intrinsic->old_names) {
    write_fact(out, "  formerly", name);
  }
}

// `plain` is the variant without the options that were typed.
static void write_llvm(Buffer *out, const Variant *variant,
                       const Variant *plain) {
  Arena *arena = out->arena;
  const Variant *with_ir = variant_with_ir(plain);
  if (with_ir) {
    write_fact(out, "IR",
               text_replace(arena, with_ir->ir, IR_SEPARATOR, "\n" NO_LABEL));
    write_printed(out, variant, with_ir);
  }
  Bindings bindings = variant_all_bindings(arena, plain);
  VEC_EACH(const Binding *, binding, bindings) {
    write_binding(out, variant, binding);
  }
  if (!with_ir && bindings.count == 0)
    write_fact(out, "intrinsic", "none");
}

static void write_operands(Buffer *out, const Variant *variant) {
  static const char *const accesses[] = {[ACCESS_IN] = "",
                                         [ACCESS_OUT] = " (result)",
                                         [ACCESS_INOUT] =
                                             " (read and written)"};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    buffer_line(out, LABEL_FORMAT "%s: %s%s", operand_index ? "" : "operands",
                operand->name, operand_declaration_text(out->arena, operand),
                accesses[operand->access]);
  }
}

static void write_wrapper(Buffer *out, const Variant *variant,
                          const Variant *plain) {
  if (!plain->has_wrapper) {
    write_fact(out, "C", "no wrapper");
    return;
  }
  Signature signature = signature_of(out->arena, plain);
  write_fact(out, "C", signature_text(out->arena, &signature));
  write_printed(out, variant, plain);
  if (plain->options)
    buffer_line(out, LABEL_FORMAT "%s" WITH_OPTIONS "(options, ...)",
                "  options", plain->c_name);
  buffer_line(out, LABEL_FORMAT "ptx/%s.h%s", "  header",
              plain->form->spec->name,
              signature.is_macro ? ", as a macro" : "");
}

static void write_synonyms(Buffer *out, const Variant *variant) {
  const char *label = "synonyms";
  if (!variant->synonyms)
    return;
  VEC_EACH(const Variant *, synonym, *variant->synonyms) {
    if (synonym == variant)
      continue;
    write_fact(out, label, synonym->syntax);
    label = "";
  }
}

// Returns the modifiers of other `option` statements that the option excludes.
static Strings excluded_by(Arena *arena, const OptionTable *table,
                           uint32_t index) {
  Strings excluded = {0};
  VEC_EACH(ModifierOption, other, table->list) {
    if (other.position != table->list.items[index].position &&
        !options_need(table, index, other_index))
      VEC_PUSH(arena, &excluded, other.modifier);
  }
  return excluded;
}

// Returns what follows an option's modifier: what it adds to the variant's
// requirement, and what it excludes.
static const char *option_terms(Arena *arena, const Isa *isa,
                                const Variant *variant, uint32_t index) {
  Buffer terms = {.arena = arena};
  const Availability *with = availability_and(
      isa, variant->availability, options_need(variant->options, index, index));
  if (with != variant->availability)
    buffer_printf(&terms, "; requires %s", with->summary);
  Strings excluded = excluded_by(arena, variant->options, index);
  if (excluded.count > 0)
    buffer_printf(&terms, "; not with %s", text_series(arena, excluded, "or"));
  return buffer_text(&terms);
}

// Neighbours with one name and the same terms share a line.
static void write_options(Buffer *out, const Isa *isa, const Variant *variant) {
  Arena *arena = out->arena;
  const OptionTable *table = variant->options;
  for (uint32_t first = 0, end = 0; table && first < table->list.count;
       first = end) {
    const ModifierOption *list = table->list.items;
    const char *terms = option_terms(arena, isa, variant, first);
    Strings modifiers = {0};
    for (; end < table->list.count &&
           list[end].position == list[first].position &&
           text_equal(terms, option_terms(arena, isa, variant, end));
         end++)
      VEC_PUSH(arena, &modifiers, list[end].modifier);
    buffer_wrap(out, text_format(arena, LABEL_FORMAT, first ? "" : "options"),
                NO_LABEL "  ",
                text_format(arena, "%s: %s%s", list[first].name,
                            text_series(arena, modifiers, "or"), terms));
  }
}

static void write_prose(Buffer *out, const char *label, const char *text) {
  buffer_wrap(out, text_format(out->arena, LABEL_FORMAT, label), NO_LABEL,
              text);
}

static void write_availability(Buffer *out, const Isa *isa,
                               const Variant *variant) {
  const Availability *availability = variant->availability;
  if (availability_is_empty(availability)) {
    write_fact(out, "targets", "none has all of these modifiers");
    return;
  }
  write_fact(out, "requires", availability->requirement);
  if (availability->withdrawn)
    write_fact(out, "withdrawn", availability->withdrawn->requirement);
  write_target_ranges(out, isa, availability,
                      text_format(out->arena, LABEL_FORMAT, "targets"),
                      NO_LABEL);
  if (!variant->accepted_because)
    return;
  write_fact(out, "accepted", variant->accepted->summary);
  write_prose(out, "  because", variant->accepted_because);
}

// A copy with options shares its values with the variant that it came from.
static const Variant *without_options(const Variant *variant) {
  VEC_EACH(const Variant *, plain, variant->form->variants) {
    if (plain->values == variant->values)
      return plain;
  }
  return variant;
}

static const char *heading_of(const Variant *variant) {
  return variant->form->declared_because
             ? variant->bindings.items[0]->intrinsic->name
             : variant->syntax;
}

static void write_variant(Buffer *out, const Isa *isa, const Variant *variant) {
  const Form *form = variant->form;
  const Variant *plain = without_options(variant);
  buffer_line(out, "%s", heading_of(variant));
  write_operands(out, variant);
  if (form->declared_because) {
    write_fact(out, "PTX", "none, since the intrinsic is only declared");
    write_prose(out, "  because", form->declared_because);
  } else {
    write_synonyms(out, plain);
    write_options(out, isa, plain);
    write_wrapper(out, variant, plain);
  }
  write_llvm(out, variant, plain);
  write_fact(out, "effects", variant_effects_text(out->arena, variant));
  if (!form->declared_because)
    write_availability(out, isa, variant);
  VEC_EACH(const Doc *, doc, variant->docs) {
    buffer_puts(out, doc_index ? "\n" : "");
    write_prose(out, doc_index ? "" : "doc", doc->text);
  }
  write_fact(out, "see", variant->see);
  buffer_line(out, LABEL_FORMAT "%s:%u, form %s", "spec",
              form->spec->source->path, span_line(form->span), form->name);
}

static void write_others(Buffer *out, Variants variants) {
  buffer_line(out, "\nThat is the first of %u variants:", variants.count);
  VEC_EACH(const Variant *, variant, variants) {
    Strings constants = {0};
    VEC_EACH(const Binding *, binding, variant->bindings) {
      const char *text = constants_text(out->arena, binding);
      if (*text)
        VEC_PUSH(out->arena, &constants, text);
    }
    buffer_line(out, "  %s%s%s", heading_of(variant),
                constants.count ? "  // " : "",
                text_join(out->arena, constants, "; "));
  }
}

static void write_lookup(Buffer *out, const Isa *isa, Lookup lookup) {
  VEC_EACH(const char *, remark, lookup.remarks) {
    buffer_line(out, "%s", remark);
  }
  VEC_EACH(const Variant *, variant, lookup.variants) {
    if (variant_index > 0 || lookup.remarks.count > 0)
      buffer_putc(out, '\n');
    write_variant(out, isa, variant);
    if (lookup.variants.count > MOST_EXPLAINED) {
      write_others(out, lookup.variants);
      break;
    }
  }
}

void explain_write(Buffer *out, const Isa *isa, Lookups lookups) {
  VEC_EACH(Lookup, lookup, lookups) {
    buffer_puts(out, lookup_index ? "\n" : "");
    write_lookup(out, isa, lookup);
  }
}
