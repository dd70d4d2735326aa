// The `table` output: a spec's variants as data, for a program on the host.
#include "base/text.h"
#include "emit/c/c_text.h"
#include "emit/c/include_guard.h"
#include "emit/c/requirements.h"
#include "emit/emitters.h"
#include "model/spellings.h"

// Relative to include/ptx/table. A spec's stem has no slash, so no spec's table
// can have this path.
#define HOST_SUPPORT "support/host.h"

static void write_enum(Buffer *out, const Spec *spec, const char *count_name) {
  buffer_concat(out, "\n// Indexes of ptxspec_", spec->identifier,
                "_variants.\n");
  buffer_concat(out, "typedef enum ptxspec_", spec->identifier, "_id {\n");
  VEC_EACH(const Variant *, variant, spec->variants) {
    buffer_concat(out, "  ", text_upper(out->arena, variant->c_name), ",\n");
  }
  buffer_concat(out, "  ", count_name, "\n} ptxspec_", spec->identifier,
                "_id;\n");
}

static const char *floors_name(Arena *arena, const Spec *spec,
                               const NamedRequirement *requirement) {
  return text_concat(arena, "ptxspec_", spec->identifier, "_floors_",
                     requirement->name);
}

static const char *floor_entry(Arena *arena, const char *target, unsigned ptx) {
  return text_format(arena, "{%s, %u}", c_string(arena, target), ptx);
}

// Each table has its own arrays, since another run may know other targets.
// data/host.h says how they hold the last versions.
static void write_floors(Buffer *out, const Isa *isa, const Spec *spec,
                         const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  const Availability *availability = requirement->availability;
  Strings entries = {0}, lasts = {0};
  VEC_EACH(const Target *, target, isa->targets) {
    PtxVersion minimum = availability->min_versions[target->index];
    PtxVersion last = availability_last(isa, availability, target);
    if (minimum)
      VEC_PUSH(arena, &entries, floor_entry(arena, target->name, minimum));
    if (last)
      VEC_PUSH(arena, &lasts, floor_entry(arena, target->name, last));
  }
  VEC_PUSH(arena, &entries, floor_entry(arena, NULL, lasts.count));
  VEC_EACH(const char *, last, lasts) { VEC_PUSH(arena, &entries, last); }
  buffer_printf(out, "\nstatic const ptxspec_floor %s[] = {\n    ",
                floors_name(arena, spec, requirement));
  buffer_list(out, entries, "};", 4);
  buffer_putc(out, '\n');
}

static void write_row(Buffer *out, const Variant *variant,
                      const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  const char *first = NULL;
  Strings others = {0};
  Bindings bindings = variant_all_bindings(arena, variant);
  VEC_EACH(const Binding *, binding, bindings) {
    if (!first)
      first = binding->intrinsic->name;
    else if (!text_equal(first, binding->intrinsic->name))
      strings_add(arena, &others, binding->intrinsic->name);
  }
  const Variant *with_ir = variant_with_ir(variant);
  const char *fields[] = {
      c_string(arena, variant->has_wrapper ? variant->c_name : NULL),
      c_string(arena, variant->syntax),
      floors_name(arena, variant->form->spec, requirement),
      c_string(arena, first),
      c_string(arena, others.count ? text_join(arena, others, " ") : NULL),
      c_string(arena, with_ir ? with_ir->ir : NULL),
  };
  buffer_puts(out, "    {");
  buffer_list(out, (Strings){.items = fields, .count = COUNT_OF(fields)}, "},",
              5);
  buffer_putc(out, '\n');
}

static void write_find(Buffer *out, const char *identifier,
                       const char *count_name) {
  buffer_printf(
      out,
      "\n// The first variant with this wrapper, mnemonic or intrinsic, or "
      "NULL.\n"
      "static inline const ptxspec_variant *\n"
      "ptxspec_%s_find(const char *name) {\n"
      "  return ptxspec_search(ptxspec_%s_variants,\n"
      "                        %s, name);\n"
      "}\n",
      identifier, identifier, count_name);
}

static void write_releases(Buffer *out, const Spec *spec) {
  buffer_line(out, "\nstatic const ptxspec_releases ptxspec_%s_releases[] = {",
              spec->identifier);
  VEC_EACH(const Intrinsic *, intrinsic, spec->intrinsics) {
    ReleaseClaim claim = intrinsic->releases;
    if (claim_is_made(claim))
      buffer_line(out, "    {\"%s\", %d, %d, %s},", intrinsic->name,
                  claim.since, claim.until,
                  claim.is_proposed ? "true" : "false");
  }
  buffer_printf(
      out,
      "    {NULL, 0, 0, false},\n};\n\n"
      "// 1 if that LLVM release has the intrinsic, 0 if not, -1 if unknown.\n"
      "static inline int\n"
      "ptxspec_%s_is_in_llvm(const char *intrinsic, int release) {\n"
      "  return ptxspec_search_releases(ptxspec_%s_releases,\n"
      "                                 intrinsic, release);\n"
      "}\n",
      spec->identifier, spec->identifier);
}

// `generate` reads this back, to warn when one of them vanishes.
static void write_builtin_names(Buffer *out, const Spec *spec) {
  Strings names = {0};
  VEC_EACH(const Intrinsic *, intrinsic, spec->intrinsics) {
    if (intrinsic->builtin)
      VEC_PUSH(out->arena, &names, intrinsic->builtin);
  }
  if (names.count == 0)
    return;
  buffer_putc(out, '\n');
  c_comment(out, text_format(out->arena,
                             "Clang's builtins for these intrinsics: %s.",
                             text_join(out->arena, names, ", ")));
}

// A table that was included earlier may have defined the functions of ptxspec's
// first release. Those would ignore a last version and would dereference a null
// name.
static void write_support_check(Buffer *out, const Spec *spec) {
  VEC_EACH(const Variant *, variant, spec->variants) {
    if (variant->has_wrapper && !variant->availability->withdrawn)
      continue;
    buffer_puts(out, "\n#ifndef PTXSPEC_HAS_LAST_PTX\n"
                     "#error \"include this table before those that an older "
                     "ptxspec wrote\"\n#endif\n");
    return;
  }
}

static void write_table(Buffer *out, const Isa *isa, const Spec *spec) {
  Arena *arena = out->arena;
  buffer_puts(out, "#include \"" HOST_SUPPORT "\"\n");
  write_support_check(out, spec);
  const char *count_name = text_format(arena, "PTXSPEC_%s_COUNT",
                                       text_upper(arena, spec->identifier));
  write_enum(out, spec, count_name);

  NamedRequirements requirements =
      name_requirements(arena, isa, spec->variants);
  VEC_EACH(const NamedRequirement *, requirement, requirements.list) {
    write_floors(out, isa, spec, requirement);
  }
  buffer_line(out, "\nstatic const ptxspec_variant ptxspec_%s_variants[] = {",
              spec->identifier);
  VEC_EACH(const Variant *, variant, spec->variants) {
    write_row(out, variant, named_requirement(&requirements, variant));
  }
  if (spec->variants.count == 0)
    buffer_puts(out, "    // C has no empty array.\n"
                     "    {NULL, NULL, NULL, NULL, NULL, NULL},\n");
  buffer_puts(out, "};\n");
  write_builtin_names(out, spec);
  write_find(out, spec->identifier, count_name);
  write_releases(out, spec);
}

void emit_table(Emission *emission, const Spec *spec) {
  Arena *arena = emission->arena;
  Buffer *out =
      emit_file(emission, spec, "//", "include/ptx/table/%s.h", spec->name);
  c_comment(out, text_format(arena, "%s: the instructions as a host table.",
                             spec->section));
  Buffer body = {.arena = arena};
  write_table(&body, &emission->model->isa, spec);
  write_spec_body(out, "table", spec->identifier, &body);
}

void emit_table_shared(Emission *emission) {
  Buffer *out =
      emit_file(emission, NULL, "//", "include/ptx/table/" HOST_SUPPORT);
  c_comment(out, "The types and functions that the host tables share.");
  c_copy_data(out, "host.h");
}
