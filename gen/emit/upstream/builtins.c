// Writes clang's entry for each builtin, and its test. The intrinsic's record
// names the builtin, which lets clang emit the call with no code of its own.
#include "emit/upstream/upstream.h"

#include "base/text.h"
#include "lower/ir.h"

#include <stdlib.h>

// Prototypes have a syntax of their own for vectors and address spaces.
typedef enum Dialect { IN_PROTOTYPE, IN_C } Dialect;

static const char *integer_type(Arena *arena, long bits, bool is_signed,
                                Dialect dialect) {
  if (bits == 1)
    return dialect == IN_C ? "_Bool" : "bool";
  if (bits > 64)
    return "__int128_t";
  const char *name = bits == 8    ? "char"
                     : bits == 16 ? "short"
                     : bits == 32 ? "int"
                                  : "long long int";
  return is_signed ? name : text_format(arena, "unsigned %s", name);
}

static const char *float_type(const char *element) {
  if (text_equal(element, "bf16"))
    return "__bf16";
  if (text_equal(element, "f16"))
    return "_Float16";
  return text_equal(element, "f32") ? "float" : "double";
}

static const char *register_type(Arena *arena, const Type *type,
                                 Dialect dialect) {
  Lanes lanes = lanes_of(type);
  const char *element =
      lanes_are_integers(lanes)
          ? integer_type(arena, strtol(lanes.element + 1, NULL, 10),
                         type->scalar->is_signed, dialect)
          : float_type(lanes.element);
  if (lanes.count == 1)
    return element;
  if (dialect == IN_PROTOTYPE)
    return text_format(arena, "_Vector<%lu, %s>", lanes.count, element);
  return text_format(arena, "%s __attribute__((vector_size(%lu * sizeof(%s))))",
                     element, lanes.count, element);
}

static const char *c_type(Arena *arena, const Type *type, bool is_read_only,
                          Dialect dialect) {
  if (type->kind != TYPE_POINTER)
    return register_type(arena, type, dialect);
  const char *pointee = is_read_only ? "void const" : "void";
  if (!type->space)
    return text_format(arena, "%s *", pointee);
  return text_format(arena,
                     dialect == IN_C ? "%s __attribute__((address_space(%d))) *"
                                     : "%s address_space<%d> *",
                     pointee, type->space->addrspace);
}

static const char *parameter_type(Arena *arena, const Intrinsic *intrinsic,
                                  uint32_t index, Dialect dialect) {
  return c_type(
      arena, &intrinsic->parameters.items[index].type,
      properties_have(intrinsic->properties, PROPERTY_READ_ONLY, index),
      dialect);
}

static const char *prototype(Arena *arena, const Intrinsic *intrinsic) {
  Strings parameters = {0};
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    VEC_PUSH(
        arena, &parameters,
        text_format(
            arena, "%s%s",
            parameter->type.kind == TYPE_IMMEDIATE ? "_Constant " : "",
            parameter_type(arena, intrinsic, parameter_index, IN_PROTOTYPE)));
  }
  return text_format(arena, "%s(%s)",
                     intrinsic->results.count
                         ? c_type(arena, &intrinsic->results.items[0].type,
                                  false, IN_PROTOTYPE)
                         : "void",
                     text_join(arena, parameters, ", "));
}

// The state for writing a builtin's required features. clang has no "or later",
// so BuiltinsNVPTX.td has a record for each version and target that lists the
// later ones too. An entry that uses those records gains a new version or
// target when they do.
typedef struct Requirement {
  const Emission *emission;
  const Availability *availability;
  const Map *records;
} Requirement;

// Returns a reference to the record's features, to be spliced into the string
// arguments of a !strconcat. `#` cannot be used, because TableGen would treat
// the record's name after it as text.
static const char *pasted(Arena *arena, const char *record) {
  return text_format(arena, "\", %s.Features, \"", record);
}

// The name if the file has such a record, or else NULL.
static const char *existing(const Requirement *requirement, const char *name) {
  return map_get(requirement->records, name) ? name : NULL;
}

static const char *version_record(const Requirement *requirement,
                                  PtxVersion version) {
  return existing(requirement,
                  text_format(requirement->emission->arena, "PTX%d", version));
}

static const char *target_record(const Requirement *requirement,
                                 const Target *target) {
  return existing(requirement, text_format(requirement->emission->arena, "SM%s",
                                           strchr(target->name, '_')));
}

// The features of the versions from `lowest` on, and before `end` unless that
// is 0.
static Strings version_features(const Requirement *requirement,
                                PtxVersion lowest, PtxVersion end) {
  const Emission *emission = requirement->emission;
  Arena *arena = emission->arena;
  Strings features = {0};
  VEC_EACH(IsaVersion, known, emission->model->isa.versions) {
    if (known.version < lowest || (end && known.version >= end))
      continue;
    const char *record =
        end ? NULL : version_record(requirement, known.version);
    if (record) {
      VEC_PUSH(arena, &features, pasted(arena, record));
      break;
    }
    if (release_has(emission->llvm, known.first_llvm))
      VEC_PUSH(arena, &features, text_format(arena, "ptx%d", known.version));
  }
  return features;
}

// Whether the target's record lists exactly the targets that satisfy it, and
// the instruction is removed at version `end` on each of them.
static bool has_exact_record(const Requirement *requirement,
                             const Target *required, PtxVersion end) {
  const char *record = target_record(requirement, required);
  if (!record)
    return false;
  const Emission *emission = requirement->emission;
  Strings listed =
      text_split(emission->arena, map_get(requirement->records, record), '|');
  VEC_EACH(const Target *, target, emission->model->isa.targets) {
    bool meets = target_meets(target, required);
    // A plain target's record is upstream's own way to say "or later".
    bool must_agree = required->kind != TARGET_PLAIN &&
                      release_has(emission->llvm, target->first_llvm);
    if ((must_agree && meets != strings_contain(listed, target->name)) ||
        (meets && requirement->availability->ends[target->index] != end))
      return false;
  }
  return true;
}

// Returns the features of the clause's targets on which the instruction is
// removed at version `end`, or is never removed if `end` is 0.
static Strings target_features(const Requirement *requirement,
                               const Target *required, PtxVersion end) {
  const Emission *emission = requirement->emission;
  const Availability *availability = requirement->availability;
  Arena *arena = emission->arena;
  Strings features = {0};
  if (has_exact_record(requirement, required, end)) {
    VEC_PUSH(arena, &features,
             pasted(arena, target_record(requirement, required)));
    return features;
  }
  VEC_EACH(const Target *, target, emission->model->isa.targets) {
    if (!release_has(emission->llvm, target->first_llvm) ||
        !target_meets(target, required) ||
        !availability->floors[target->index] ||
        availability->ends[target->index] != end)
      continue;
    if (target->kind == TARGET_PLAIN &&
        has_exact_record(requirement, target, end)) {
      VEC_PUSH(arena, &features,
               pasted(arena, target_record(requirement, target)));
      break;
    }
    VEC_PUSH(arena, &features, target->name);
  }
  return features;
}

static void add_choice(const Requirement *requirement, Strings *choices,
                       Clause clause, PtxVersion end) {
  Arena *arena = requirement->emission->arena;
  Strings targets = target_features(requirement, clause.target, end);
  Strings versions = version_features(requirement, clause.ptx, end);
  if (targets.count > 0 && versions.count > 0)
    VEC_PUSH(arena, choices,
             text_format(arena, "(%s),(%s)", text_join(arena, targets, "|"),
                         text_join(arena, versions, "|")));
}

// The availability in clang's syntax, where `,` is and, and `|` is or. Each
// choice has a line.
static void write_features(Buffer *out, const Requirement *requirement) {
  Arena *arena = requirement->emission->arena;
  Strings choices = {0};
  VEC_EACH(Clause, clause, requirement->availability->clauses) {
    add_choice(requirement, &choices, clause, 0);
    VEC_EACH(IsaVersion, end, requirement->emission->model->isa.versions) {
      if (requirement->availability->withdrawn)
        add_choice(requirement, &choices, clause, end.version);
    }
  }
  const char *text =
      choices.count == 1
          ? choices.items[0]
          : text_format(arena, "(%s)",
                        text_join(arena, choices, ")|\",\n    \"("));
  if (strchr(text, '"'))
    buffer_line(out, "let Features = !strconcat(\n    \"%s\") in", text);
  else
    buffer_line(out, "let Features = \"%s\" in", text);
}

// Whether the release has a target, or a version, that the clause rules out.
static bool limits_targets(const Emission *emission, Clause clause) {
  VEC_EACH(const Target *, target, emission->model->isa.targets) {
    if (release_has(emission->llvm, target->first_llvm) &&
        !target_meets(target, clause.target))
      return true;
  }
  return false;
}

static bool limits_versions(const Emission *emission, Clause clause) {
  VEC_EACH(IsaVersion, known, emission->model->isa.versions) {
    if (release_has(emission->llvm, known.first_llvm))
      return known.version < clause.ptx;
  }
  return false;
}

// Returns the entry written with one of the file's own classes, or NULL if none
// of them can express it.
static const char *usual_entry(const Requirement *requirement,
                               const char *signature) {
  const Availability *availability = requirement->availability;
  if (availability->clauses.count != 1 || availability->withdrawn)
    return NULL;
  Clause clause = availability->clauses.items[0];
  bool needs_target = limits_targets(requirement->emission, clause);
  bool needs_version = limits_versions(requirement->emission, clause);
  const char *sm =
      needs_target ? target_record(requirement, clause.target) : "";
  const char *ptx =
      needs_version ? version_record(requirement, clause.ptx) : "";
  if (!sm || !ptx ||
      (needs_target && !has_exact_record(requirement, clause.target, 0)))
    return NULL;
  return text_format(
      requirement->emission->arena, "NVPTXBuiltin%s%s%s<\"%s\"%s%s%s%s>",
      needs_target ? "SM" : "", needs_target && needs_version ? "And" : "",
      needs_version ? "PTX" : "", signature, needs_target ? ", " : "", sm,
      needs_version ? ", " : "", ptx);
}

static Clause test_floor(const Emission *emission, const Variant *variant) {
  return llc_floor(&emission->model->isa, emission->llvm,
                   variant->availability);
}

static const char *obstacle(const Emission *emission,
                            const Intrinsic *intrinsic) {
  if (intrinsic->results.count > 1)
    return "has several results";
  if (intrinsic_is_overloaded(intrinsic))
    return "is overloaded";
  if (!test_floor(emission, intrinsic->bindings.items[0]->variant).target)
    return "needs a target or version that this LLVM lacks";
  return NULL;
}

void write_builtins(Emission *emission, Buffer *out, Intrinsics intrinsics,
                    const Map *records) {
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    const char *why = obstacle(emission, intrinsic);
    if (why) {
      add_note(report_error(emission->diagnostics, intrinsic->span,
                            "builtin-needs-code",
                            "clang cannot call %s by itself, since it %s",
                            intrinsic->name, why),
               NO_SPAN, "remove `builtin`, and write its clang code by hand");
      continue;
    }
    Requirement requirement = {
        emission, intrinsic_availability(&emission->model->isa, intrinsic),
        records};
    const char *signature = prototype(out->arena, intrinsic);
    const char *entry = usual_entry(&requirement, signature);
    if (properties_have(intrinsic->properties, PROPERTY_NO_RETURN, 0))
      buffer_line(out, "let Attributes = [NoReturn] in");
    if (!entry) {
      write_features(out, &requirement);
      entry = text_format(out->arena, "NVPTXBuiltin<\"%s\">", signature);
    }
    bool fits =
        strlen("def  : ;") + strlen(intrinsic->builtin) + strlen(entry) <=
        LINE_WIDTH;
    buffer_line(out, "def %s :%s%s;", intrinsic->builtin, fits ? " " : "\n  ",
                entry);
  }
}

static void write_test_function(Buffer *out, const Binding *binding) {
  Arena *arena = out->arena;
  const Intrinsic *intrinsic = binding->intrinsic;
  Strings declared = {0};
  Strings arguments = {0};
  Strings checks = {0};
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    const char *ir = ir_parameter_type(arena, binding, parameter_index);
    if (parameter->type.kind == TYPE_IMMEDIATE) {
      int64_t value = ir_sample_number(binding, parameter_index);
      VEC_PUSH(arena, &arguments, text_format(arena, "%lld", (long long)value));
      VEC_PUSH(arena, &checks,
               text_format(arena, "%s %s", ir,
                           ir_integer(arena, parameter->type.scalar, value)));
      continue;
    }
    // A parameter's own name may be a keyword of C.
    const char *name = text_format(arena, "a%u", parameter_index);
    const char *type = parameter_type(arena, intrinsic, parameter_index, IN_C);
    VEC_PUSH(arena, &declared,
             text_format(arena, "%s%s%s", type,
                         text_ends_with(type, "*") ? "" : " ", name));
    VEC_PUSH(arena, &arguments, name);
    VEC_PUSH(arena, &checks, text_format(arena, "%s %%{{[^,]+}}", ir));
  }
  const char *name = intrinsic->builtin + strspn(intrinsic->builtin, "_");
  buffer_line(out, "\n// CHECK-LABEL: @test_%s(", name);
  buffer_line(out, "// CHECK: call {{.*}}%s @%s(%s)",
              ir_result_type(arena, binding), intrinsic->name,
              text_join(arena, checks, ", "));
  buffer_printf(out, "void test_%s(%s", name, declared.count ? "" : "void");
  buffer_list(out, declared, ", ", ") {", 4);
  buffer_printf(out, "\n  %s%s(", intrinsic->results.count ? "(void)" : "",
                intrinsic->builtin);
  buffer_list(out, arguments, ", ", ");", 6);
  buffer_line(out, "\n}");
}

static Buffer *test_at(Arena *arena, BuiltinTests *tests, Clause floor) {
  VEC_EACH_REF(BuiltinTest *, test, *tests) {
    if (test->floor.target == floor.target && test->floor.ptx == floor.ptx)
      return &test->text;
  }
  VEC_PUSH(arena, tests, (BuiltinTest){floor, {.arena = arena}});
  Buffer *out = &VEC_LAST(*tests).text;
  buffer_line(
      out,
      "// REQUIRES: nvptx-registered-target\n"
      "// RUN: %%clang_cc1 -triple nvptx64-nvidia-cuda -target-cpu %s \\\n"
      "// RUN:   -target-feature +ptx%d -emit-llvm -o - %%s | FileCheck "
      "%%s",
      floor.target->name, floor.ptx);
  return out;
}

BuiltinTests write_builtin_tests(Emission *emission, Intrinsics intrinsics) {
  BuiltinTests tests = {0};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    const Binding *binding = intrinsic->bindings.items[0];
    if (!obstacle(emission, intrinsic))
      write_test_function(test_at(emission->arena, &tests,
                                  test_floor(emission, binding->variant)),
                          binding);
  }
  return tests;
}
