// Prints what is known of a variant, a labelled line for each fact.
#include "query/explain.h"

#include "base/text.h"
#include "emit/c/signature.h"
#include "lower/ir.h"

// More variants than this are listed, and only the first is explained.
enum { MOST_EXPLAINED = 4 };

#define LABEL_FORMAT "  %-11s"
#define NO_LABEL "             "

static void write_fact(Buffer *out, const char *label, const char *text) {
  if (text)
    buffer_line(out, LABEL_FORMAT "%s", label, text);
}

// "flags = 4, use_mask = true"; empty if the intrinsic has no constant.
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

static void write_binding(Buffer *out, const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  write_fact(out, "intrinsic", ir_declaration(out->arena, binding));
  const char *constants = constants_text(out->arena, binding);
  write_fact(out, "  with", *constants ? constants : NULL);
  write_fact(out, "  record", intrinsic->record);
  write_fact(out, "  builtin", intrinsic->builtin);
  VEC_EACH(const char *, name, intrinsic->old_names) {
    write_fact(out, "  formerly", name);
  }
}

static void write_operands(Buffer *out, const Variant *variant) {
  const char *label = "operands";
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    const Type *type = &operand->type;
    buffer_printf(out, LABEL_FORMAT "%s: %s", label, operand->name,
                  type_name(out->arena, type));
    if (type->points_to)
      buffer_printf(out, " to %s", type->points_to->name);
    if (type->values)
      buffer_printf(out, " in %s", integer_set_text(out->arena, type->values));
    buffer_puts(out, operand_is_output(operand) ? " (result)\n" : "\n");
    label = "";
  }
}

// A line for each lowest version, with the targets that have it.
static void write_targets(Buffer *out, const Isa *isa,
                          const Availability *availability) {
  const char *label = "targets";
  VEC_EACH(IsaVersion, ptx, isa->versions) {
    Strings names = {0};
    VEC_EACH(const Target *, target, isa->targets) {
      if (availability->floors[target->index] == ptx.version)
        VEC_PUSH(out->arena, &names, target->name);
    }
    if (names.count == 0)
      continue;
    buffer_printf(out, LABEL_FORMAT "from PTX " PTX_FORMAT ": ", label,
                  PTX_PARTS(ptx.version));
    buffer_list(out, names, ", ", "\n", buffer_column(out));
    label = "";
  }
}

static void write_variant(Buffer *out, const Isa *isa, const Variant *variant) {
  Arena *arena = out->arena;
  const Form *form = variant->form;
  buffer_line(out, "%s", variant->syntax);
  write_operands(out, variant);
  Signature signature = signature_of(arena, variant);
  write_fact(out, "C", signature_text(arena, &signature));
  buffer_line(out, LABEL_FORMAT "ptx/%s.h%s", "  header", form->spec->name,
              signature.is_macro ? ", as a macro" : "");
  write_fact(out, "IR", variant->ir);
  VEC_EACH(const Binding *, binding, variant->bindings) {
    write_binding(out, binding);
  }
  if (!variant->ir && variant->bindings.count == 0)
    write_fact(out, "intrinsic", "none");
  write_fact(out, "effects", variant_effects_text(arena, variant));
  write_fact(out, "requires", variant->availability->requirement);
  write_targets(out, isa, variant->availability);
  VEC_EACH(const Doc *, doc, variant->docs) {
    const char *label =
        doc_index ? "\n" NO_LABEL : text_format(arena, LABEL_FORMAT, "doc");
    buffer_wrap(out, label, NO_LABEL, doc->text);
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
    buffer_line(out, "  %s%s%s", variant->syntax,
                constants.count ? "  // " : "",
                text_join(out->arena, constants, "; "));
  }
}

void explain_write(Buffer *out, const Isa *isa, Lookup lookup) {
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
