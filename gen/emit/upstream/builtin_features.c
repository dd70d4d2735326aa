// Writes the targets and PTX versions that a clang builtin requires, in terms
// of the feature records and classes of BuiltinsNVPTX.td.
#include "emit/upstream/builtins.h"

#include "base/text.h"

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
    // A plain target's record is upstream's own way to say "or later", so it is
    // trusted.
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
        !availability->min_versions[target->index] ||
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

const char *builtin_entry(const Emission *emission, Buffer *out,
                          const Availability *availability, const Map *records,
                          const char *signature) {
  Requirement requirement = {emission, availability, records};
  const char *entry = usual_entry(&requirement, signature);
  if (entry)
    return entry;
  write_features(out, &requirement);
  return text_format(out->arena, "NVPTXBuiltin<\"%s\">", signature);
}
