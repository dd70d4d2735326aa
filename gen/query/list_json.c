// Prints variants as JSON, one a line. docs/lookup.md gives the format: fields
// may be added to it, and none changed.
#include "query/list.h"

#include "base/json.h"
#include "emit/c/signature.h"
#include "lower/ir.h"

enum { JSON_FORMAT = 1, VARIANTS_A_SCRATCH = 128 };

static json_t *operands_json(Arena *arena, const Variant *variant) {
  json_t *operands = json_array();
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    const Type *type = &operand->type;
    json_array_append_new(
        operands,
        json_pack("{ss ss sb ss* ss*}", "name", operand->name, "type",
                  type_name(arena, type), "result", operand_is_output(operand),
                  "points_to", type->points_to ? type->points_to->name : NULL,
                  "values",
                  type->values ? integer_set_text(arena, type->values) : NULL));
  }
  return operands;
}

static json_t *targets_json(const Isa *isa, const Availability *availability) {
  json_t *targets = json_object();
  VEC_EACH(const Target *, target, isa->targets) {
    PtxVersion floor = availability->floors[target->index];
    if (floor)
      json_object_set_new(targets, target->name,
                          json_sprintf(PTX_FORMAT, PTX_PARTS(floor)));
  }
  return targets;
}

static json_t *binding_json(Arena *arena, const Binding *binding) {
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
  return json_pack("{ss so ss ss ss ss* so*}",
      "name", intrinsic->name,
      "constants", constants,
      "callee", ir_callee(arena, binding),
      "call", ir_call(arena, binding),
      "record", intrinsic->record,
      "builtin", intrinsic->builtin,
      "old_names", old_names.count ? json_of_strings(old_names) : NULL);
  // clang-format on
}

static json_t *intrinsics_json(Arena *arena, const Variant *variant) {
  json_t *intrinsics = json_array();
  VEC_EACH(const Binding *, binding, variant->bindings) {
    json_array_append_new(intrinsics, binding_json(arena, binding));
  }
  return intrinsics;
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

static json_t *variant_json(Arena *arena, const Variant *variant,
                            json_t *targets) {
  const Form *form = variant->form;
  Signature signature = signature_of(arena, variant);
  // clang-format off
  return json_pack(
      "{ss ss so sI ss ss so sO so ss? ss ss ss so ss ss ss so ss?}",
      "c", variant->c_name,
      "form", form->name,
      "file", json_of_text(arena, form->spec->source->path),
      "line", (json_int_t)span_line(form->span),
      "mnemonic", variant->mnemonic,
      "syntax", variant->syntax,
      "operands", operands_json(arena, variant),
      "targets", targets,
      "intrinsics", intrinsics_json(arena, variant),
      "ir", variant->ir,
      "spec", form->spec->name,
      "section", form->spec->section,
      "pattern", form->pattern,
      "variables", variables_json(variant),
      "signature", signature_text(arena, &signature),
      "requires", variant->availability->requirement,
      "effects", variant_effects_text(arena, variant),
      "doc", docs_json(variant),
      "see", variant->see);
  // clang-format on
}

static int append_json(const char *bytes, size_t size, void *out) {
  buffer_append(out, bytes, size);
  return 0;
}

void list_write_json(FILE *stream, const Isa *isa, Variants variants) {
  Arena scratch = {0};
  const Availability *availability = NULL;
  json_t *targets = NULL;
  fprintf(stream, "{\"format\": %d, \"variants\": [", JSON_FORMAT);
  VEC_EACH(const Variant *, variant, variants) {
    if (ferror(stream))
      break;
    if (!targets || variant->availability != availability) {
      availability = variant->availability;
      json_decref(targets);
      targets = targets_json(isa, availability);
    }
    Buffer line = {.arena = &scratch};
    buffer_puts(&line, variant_index ? ",\n" : "\n");
    json_t *json = variant_json(&scratch, variant, targets);
    json_dump_callback(json, append_json, &line, 0);
    json_decref(json);
    fwrite(line.data, 1, line.size, stream);
    if ((variant_index + 1) % VARIANTS_A_SCRATCH == 0)
      arena_release(&scratch);
  }
  arena_release(&scratch);
  json_decref(targets);
  fputs("\n]}\n", stream);
}
