// Prints variants as JSON, one per line. docs/list-json.md has the format:
// fields may be added to it, but none may be changed.
#include "query/list.h"

#include "base/json.h"
#include "base/text.h"
#include "emit/c/signature.h"
#include "lower/ir.h"
#include "model/spellings.h"
#include "query/list_asm.h"
#include "query/list_isa.h"
#include "query/list_operands.h"
#include "llvm/release.h"

enum { JSON_FORMAT = 1, ELEMENTS_PER_SCRATCH = 128 };

static json_t *accepted_json(const Variant *variant) {
  if (!variant->accepted_because)
    return json_null();
  // clang-format off
  return json_pack("{ss ss? ss}",
      "requires", variant->accepted->requirement,
      "withdrawn", list_withdrawn_text(variant->accepted),
      "because", variant->accepted_because);
  // clang-format on
}

static json_t *releases_json(Arena *arena, ReleaseClaim claim) {
  return claim_is_made(claim) ? json_of_strings(releases_claimed(arena, claim))
                              : json_null();
}

// `prints` is the syntax that llc prints, if that is a synonym's; else NULL.
static json_t *binding_json(Arena *arena, const Binding *binding,
                            const char *prints) {
  const Intrinsic *intrinsic = binding->intrinsic;
  json_t *constants = json_object();
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (parameter->is_constant)
      json_object_set_new(
          constants, parameter->name,
          json_integer(binding->arguments[parameter_index].constant));
  }
  Strings old_names = intrinsic->old_names;
  // clang-format off
  return json_pack("{ss so ss ss ss ss* so* so ss*}",
      "name", intrinsic->name,
      "constants", constants,
      "callee", ir_callee(arena, binding),
      "call", ir_call(arena, binding),
      "record", intrinsic->record,
      "builtin", intrinsic->builtin,
      "old_names", old_names.count ? json_of_strings(old_names) : NULL,
      "releases", releases_json(arena, intrinsic->releases),
      "prints", prints);
  // clang-format on
}

static const char *synonym_syntax(const Variant *variant,
                                  const Variant *printed) {
  return printed && printed != variant ? printed->syntax : NULL;
}

static json_t *intrinsics_json(Arena *arena, const Variant *variant) {
  json_t *intrinsics = json_array();
  Bindings bindings = variant_all_bindings(arena, variant);
  VEC_EACH(const Binding *, binding, bindings) {
    const char *prints = synonym_syntax(variant, binding->variant);
    json_array_append_new(intrinsics, binding_json(arena, binding, prints));
  }
  return intrinsics;
}

static json_t *synonyms_json(const Variant *variant) {
  json_t *synonyms = json_array();
  if (!variant->synonyms)
    return synonyms;
  VEC_EACH(const Variant *, synonym, *variant->synonyms) {
    if (synonym != variant)
      json_array_append_new(synonyms, json_string(synonym->syntax));
  }
  return synonyms;
}

static json_t *option_json(const OptionTable *table, uint32_t index) {
  json_t *excludes = json_array();
  VEC_EACH(ModifierOption, other, table->list) {
    if (!options_need(table, index, other_index))
      json_array_append_new(excludes, json_string(other.modifier));
  }
  const Availability *need = options_need(table, index, index);
  // clang-format off
  return json_pack("{ss ss ss ss? so}",
      "name", table->list.items[index].name,
      "modifier", table->list.items[index].modifier,
      "requires", need->requirement,
      "withdrawn", list_withdrawn_text(need),
      "excludes", excludes);
  // clang-format on
}

static json_t *options_json(const OptionTable *table) {
  json_t *options = json_array();
  for (uint32_t i = 0; table && i < table->list.count; i++)
    json_array_append_new(options, option_json(table, i));
  return options;
}

static json_t *variables_json(const Variant *variant) {
  json_t *variables = json_object();
  VEC_EACH(Variable, variable, variant->form->variables) {
    const char *value = variant->values[variable_index];
    if (!variable.is_derived)
      json_object_set_new(variables, variable.name,
                          value ? json_string(value) : json_null());
  }
  return variables;
}

static json_t *docs_json(const Variant *variant) {
  json_t *docs = json_array();
  VEC_EACH(const Doc *, doc, variant->docs) {
    json_array_append_new(docs, json_string(doc->text));
  }
  return docs;
}

static const char *wrapper_prototype(Arena *arena, const Variant *variant) {
  if (!variant->has_wrapper)
    return NULL;
  Signature signature = signature_of(arena, variant);
  return signature_text(arena, &signature);
}

static json_t *variant_json(Arena *arena, const Isa *isa,
                            const Variant *variant, json_t *targets) {
  const Form *form = variant->form;
  const Variant *with_ir = variant_with_ir(variant);
  const char *ir =
      with_ir ? text_replace(arena, with_ir->ir, IR_SEPARATOR, "\n") : NULL;
  // clang-format off
  return json_pack(
      "{ss? ss so sI ss ss so sO so ss? ss* ss ss ss so ss? ss ss so ss?"
      " ss? so so so so so so}",
      "c", variant->has_wrapper ? variant->c_name : NULL,
      "form", form->name,
      "file", json_of_text(arena, form->spec->source->path),
      "line", (json_int_t)span_line(form->span),
      "mnemonic", variant->mnemonic,
      "syntax", variant->syntax,
      "operands", list_operands_json(arena, variant),
      "targets", targets,
      "intrinsics", intrinsics_json(arena, variant),
      "ir", ir,
      "ir_prints", synonym_syntax(variant, with_ir),
      "spec", form->spec->name,
      "section", form->spec->section,
      "pattern", form->pattern,
      "variables", variables_json(variant),
      "signature", wrapper_prototype(arena, variant),
      "requires", variant->availability->requirement,
      "effects", variant_effects_text(arena, variant),
      "doc", docs_json(variant),
      "see", variant->see,
      "withdrawn", list_withdrawn_text(variant->availability),
      "last_versions", list_last_versions_json(isa, variant->availability),
      "accepted", accepted_json(variant),
      "synonyms", synonyms_json(variant),
      "options", options_json(variant->options),
      "asm", list_asm_json(arena, variant),
      "effect_set", list_effects_json(variant));
  // clang-format on
}

// The fields of an entry of `intrinsics`, and those of its stand-in variant.
static json_t *declared_json(Arena *arena, const Binding *binding) {
  const Variant *variant = binding->variant;
  const Form *form = variant->form;
  json_t *json = binding_json(arena, binding, NULL);
  // clang-format off
  json_object_update_new(json, json_pack("{ss ss so sI ss ss so ss so ss? so}",
      "because", form->declared_because,
      "form", form->name,
      "file", json_of_text(arena, form->spec->source->path),
      "line", (json_int_t)span_line(form->span),
      "spec", form->spec->name,
      "section", form->spec->section,
      "operands", list_operands_json(arena, variant),
      "effects", variant_effects_text(arena, variant),
      "doc", docs_json(variant),
      "see", variant->see,
      "effect_set", list_effects_json(variant)));
  // clang-format on
  return json;
}

static int append_json(const char *bytes, size_t size, void *out) {
  buffer_append(out, bytes, size);
  return 0;
}

// Writes an array's element on a line of its own, and frees it.
static void write_element(FILE *stream, Arena *scratch, json_t *json,
                          uint32_t index) {
  Buffer line = {.arena = scratch};
  buffer_puts(&line, index ? ",\n" : "\n");
  json_dump_callback(json, append_json, &line, 0);
  json_decref(json);
  fwrite(line.data, 1, line.size, stream);
  if ((index + 1) % ELEMENTS_PER_SCRATCH == 0)
    arena_release(scratch);
}

static void write_variants(FILE *stream, Arena *scratch, const Isa *isa,
                           Variants variants) {
  const Availability *availability = NULL;
  json_t *targets = NULL;
  VEC_EACH(const Variant *, variant, variants) {
    if (ferror(stream))
      break;
    if (!targets || variant->availability != availability) {
      availability = variant->availability;
      json_decref(targets);
      targets = list_targets_json(isa, availability);
    }
    write_element(stream, scratch, variant_json(scratch, isa, variant, targets),
                  variant_index);
  }
  json_decref(targets);
}

static void write_requirements(FILE *stream, Arena *scratch, const Isa *isa,
                               Variants variants) {
  Arena arena = {0};
  ListedRequirements requirements = list_requirements(&arena, variants);
  VEC_EACH(const Availability *, requirement, requirements) {
    write_element(stream, scratch, list_requirement_json(isa, requirement),
                  requirement_index);
  }
  fputs(requirements.count ? "\n]" : "]", stream);
  arena_release(&arena);
}

void list_write_json(FILE *stream, const Isa *isa, Listing listing) {
  Arena scratch = {0};
  fprintf(stream, "{\"format\": %d, \"variants\": [", JSON_FORMAT);
  write_variants(stream, &scratch, isa, listing.variants);
  fputs("\n], \"declared\": [", stream);
  uint32_t count = 0;
  VEC_EACH(const Intrinsic *, intrinsic, listing.declared) {
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      write_element(stream, &scratch, declared_json(&scratch, binding),
                    count++);
    }
  }
  fputs(count ? "\n]" : "]", stream);
  fputs(", \"requirements\": [", stream);
  write_requirements(stream, &scratch, isa, listing.variants);
  fputs(", \"isa\":", stream);
  write_element(stream, &scratch, list_isa_json(isa), 0);
  fputs("}\n", stream);
  arena_release(&scratch);
}
