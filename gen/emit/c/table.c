// The `table` output: a spec's variants as data, for a program on the host.
#include "base/text.h"
#include "emit/c/c_text.h"
#include "emit/c/requirements.h"
#include "emit/emitters.h"

// Below include/ptx/table. No spec's stem has a slash.
#define HOST_SUPPORT "support/host.h"

static void write_enum(Buffer *out, const Spec *spec, const char *count_name) {
  buffer_line(out, "\n// Indexes of ptxspec_%s_variants.", spec->identifier);
  buffer_line(out, "typedef enum ptxspec_%s_id {", spec->identifier);
  VEC_EACH(const Variant *, variant, spec->variants) {
    buffer_line(out, "  %s,", text_upper(out->arena, variant->c_name));
  }
  buffer_line(out, "  %s\n} ptxspec_%s_id;", count_name, spec->identifier);
}

// Tables share an array of floors, as headers share a guard.
static void write_floors(Buffer *out, const Isa *isa,
                         const NamedRequirement *requirement) {
  Strings entries = {0};
  VEC_EACH(const Target *, target, isa->targets) {
    PtxVersion floor = requirement->availability->floors[target->index];
    if (floor)
      VEC_PUSH(out->arena, &entries,
               text_format(out->arena, "{\"%s\", %d}", target->name, floor));
  }
  VEC_PUSH(out->arena, &entries, "{NULL, 0}");
  buffer_line(out, "\n#ifndef PTXSPEC_FLOORS_%s", requirement->upper_name);
  buffer_line(out, "#define PTXSPEC_FLOORS_%s", requirement->upper_name);
  buffer_printf(out, "static const ptxspec_floor ptxspec_floors_%s[] = {\n    ",
                requirement->name);
  buffer_list(out, entries, ", ", "};", 4);
  buffer_puts(out, "\n#endif\n");
}

static void write_row(Buffer *out, const Variant *variant,
                      const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  const char *first = NULL;
  Strings others = {0};
  VEC_EACH(const Binding *, binding, variant->bindings) {
    if (first)
      VEC_PUSH(arena, &others, binding->intrinsic->name);
    else
      first = binding->intrinsic->name;
  }
  const char *fields[] = {
      c_string(arena, variant->c_name),
      c_string(arena, variant->syntax),
      text_format(arena, "ptxspec_floors_%s", requirement->name),
      c_string(arena, first),
      c_string(arena, others.count ? text_join(arena, others, " ") : NULL),
      c_string(arena, variant->ir),
  };
  buffer_puts(out, "    {");
  buffer_list(out, (Strings){.items = fields, .count = COUNT_OF(fields)}, ", ",
              "},", 5);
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

void emit_table(Emission *emission, const Spec *spec) {
  Arena *arena = emission->arena;
  Buffer *out =
      emit_file(emission, spec, "//", "include/ptx/table/%s.h", spec->name);
  c_comment(out, text_format(arena, "%s: the instructions as a host table.",
                             spec->section));
  c_open_guard(out, "TABLE", spec->identifier);
  buffer_puts(out, "#include \"" HOST_SUPPORT "\"\n");
  const char *count_name = text_format(arena, "PTXSPEC_%s_COUNT",
                                       text_upper(arena, spec->identifier));
  write_enum(out, spec, count_name);

  NamedRequirements requirements = name_requirements(arena, spec);
  VEC_EACH(const NamedRequirement *, requirement, requirements.list) {
    write_floors(out, &emission->model->isa, requirement);
  }
  buffer_line(out, "\nstatic const ptxspec_variant ptxspec_%s_variants[] = {",
              spec->identifier);
  VEC_EACH(const Variant *, variant, spec->variants) {
    write_row(out, variant, named_requirement(&requirements, variant));
  }
  buffer_puts(out, "};\n");
  write_builtin_names(out, spec);
  write_find(out, spec->identifier, count_name);
  buffer_puts(out, "\n#endif\n");
}

void emit_table_shared(Emission *emission) {
  Buffer *out =
      emit_file(emission, NULL, "//", "include/ptx/table/" HOST_SUPPORT);
  c_comment(out, "The types and functions that the host tables share.");
  c_open_guard(out, "SUPPORT", "host");
  c_copy_data(out, "host.h");
  buffer_puts(out, "\n#endif\n");
}
