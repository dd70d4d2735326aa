// The end of an entry: effects, requirements, other names, and the link.
#include "emit/docs/entry.h"

#include "base/text.h"

static void add_access(Arena *arena, Strings *phrases, const Variant *variant,
                       bool is_read, bool is_written) {
  Strings pointers = {0}, handles = {0};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    Strings *names = operand->type.is_handle ? &handles : &pointers;
    if (operand->is_read == is_read && operand->is_written == is_written)
      VEC_PUSH(arena, names, prose_code(arena, operand->name));
  }
  const char *verb = !is_written ? "reads" : is_read ? "updates" : "writes";
  if (pointers.count > 0)
    VEC_PUSH(arena, phrases,
             text_format(arena, "%s the memory at %s", verb,
                         text_series(arena, pointers, "and")));
  if (handles.count > 0)
    VEC_PUSH(arena, phrases,
             text_format(arena, "%s the memory behind the handle%s %s", verb,
                         plural(handles.count),
                         text_series(arena, handles, "and")));
}

static void add_carry(Arena *arena, Strings *phrases, unsigned effects) {
  bool is_read = effects & EFFECT_READS_CARRY;
  if (effects & EFFECT_WRITES_CARRY)
    VEC_PUSH(arena, phrases,
             is_read ? "reads and sets the carry flag" : "sets the carry flag");
  else if (is_read)
    VEC_PUSH(arena, phrases, "reads the carry flag");
}

// This only states what a compiler must assume, which LLVM's NVPTXUsage leaves
// to the declarations.
static const char fence_prose[] = "may order or access any memory";

static const char *effects_prose(const Entry *entry, const Variant *variant) {
  Arena *arena = entry->arena;
  Strings phrases = {0};
  add_access(arena, &phrases, variant, true, false);
  add_access(arena, &phrases, variant, false, true);
  add_access(arena, &phrases, variant, true, true);
  add_carry(arena, &phrases, variant->effects);
  if (variant->effects & EFFECT_FENCE && !entry->placement.is_in_tree)
    VEC_PUSH(arena, &phrases, fence_prose);
  if (variant->effects & EFFECT_STATE)
    VEC_PUSH(arena, &phrases, "uses state that no pointer reaches");
  if (effects_are_pure(variant->effects))
    VEC_PUSH(arena, &phrases, "accesses no memory");
  if (variant->effects & EFFECT_CONVERGENT)
    VEC_PUSH(arena, &phrases, "is convergent");
  if (variant->effects & EFFECT_NORETURN)
    VEC_PUSH(arena, &phrases, "does not return");
  if (phrases.count > 1)
    VEC_LAST(phrases) = text_format(arena, "and %s", VEC_LAST(phrases));
  return phrases.count > 0 ? text_join(arena, phrases, ", ") : fence_prose;
}

static bool has_same_effects(const Variant *a, const Variant *b) {
  if (a->effects != b->effects || a->operands.count != b->operands.count)
    return false;
  VEC_EACH_REF(const Operand *, operand, a->operands) {
    const Operand *other = &b->operands.items[operand_index];
    if (operand->is_read != other->is_read ||
        operand->is_written != other->is_written ||
        operand->type.is_handle != other->type.is_handle ||
        !text_equal(operand->name, other->name))
      return false;
  }
  return true;
}

// If all variants agree, writes one sentence that begins with `start`.
// Otherwise writes `lead` and a bullet per case.
static void write_cases(const Entry *entry, const char *start, const char *lead,
                        const char *const *outcomes) {
  Arena *arena = entry->arena;
  Cases cases = cases_of(&entry->axes, outcomes);
  if (cases.count == 1) {
    markup_paragraphs(entry->markup, text_format(arena, "%s %s.", start,
                                                 cases.items[0].outcome));
    return;
  }
  Strings bullets = {0};
  VEC_EACH(Case, it, cases) {
    VEC_PUSH(
        arena, &bullets,
        case_sentence(arena, cases, it, text_concat(arena, it.outcome, ".")));
  }
  markup_paragraphs(entry->markup, lead);
  markup_bullets(entry->markup, bullets);
}

static void write_old_names(const Entry *entry, const Intrinsic *intrinsic) {
  Arena *arena = entry->arena;
  Strings names = {0};
  VEC_EACH(const char *, name, intrinsic->old_names) {
    VEC_PUSH(arena, &names, prose_code(arena, name));
  }
  if (names.count > 0)
    markup_paragraphs(
        entry->markup,
        text_format(arena, "%s was formerly named %s. %s",
                    prose_code(arena, intrinsic->name),
                    text_series(arena, names, "or"),
                    entry->placement.has_upgrade
                        ? "Older IR is upgraded automatically."
                        : "Older IR works only if AutoUpgrade.cpp has a case "
                          "for that name."));
}

static void write_builtins(const Entry *entry) {
  Arena *arena = entry->arena;
  Strings builtins = {0};
  VEC_EACH(const Intrinsic *, intrinsic, entry->intrinsics) {
    if (intrinsic->builtin && builtins.count <= MOST_ENTRY_ROWS)
      VEC_PUSH(arena, &builtins,
               builtins.count < MOST_ENTRY_ROWS
                   ? prose_code(arena, intrinsic->builtin)
                   : "more");
  }
  if (builtins.count > 0)
    markup_paragraphs(entry->markup,
                      text_format(arena, "Clang has the builtin%s %s.",
                                  plural(builtins.count),
                                  text_series(arena, builtins, "and")));
}

static void write_links(const Entry *entry) {
  Map written = {.arena = entry->arena};
  VEC_EACH(const Variant *, variant, entry->variants) {
    const char *lead =
        written.count ? "See also the" : "For more information, see the";
    if (variant->see && !map_add(&written, variant->see, variant))
      markup_link(entry->markup, lead, "PTX ISA", variant->see);
  }
}

static void write_effects(const Entry *entry) {
  const char **effects = entry_outcomes(entry);
  bool has_news = false;
  VEC_EACH(const Variant *, variant, entry->variants) {
    uint32_t at = variant_index;
    effects[at] = at && has_same_effects(variant, entry->variants.items[at - 1])
                      ? effects[at - 1]
                      : effects_prose(entry, variant);
    has_news |= effects[at] != fence_prose;
  }
  if (has_news)
    write_cases(entry,
                entry->form->declared_because ? "A call" : "The instruction",
                "The effects differ by variant:", effects);
}

static const char *withdrawal_text(Arena *arena, const Variant *variant) {
  const char *when = variant->availability->withdrawal_prose;
  return when ? text_format(arena, "It was removed %s.", when) : "";
}

static const char *acceptance_text(Arena *arena, const Variant *variant) {
  if (!variant->accepted_because)
    return "";
  return text_format(arena,
                     "Although the PTX ISA does not promise it, ptxas accepts "
                     "the instruction with %s. %s",
                     variant->accepted->prose,
                     prose_of_doc(arena, variant->accepted_because));
}

static void write_requirements(const Entry *entry) {
  const Availability *anywhere =
      availability_of_clause(entry->isa, (Clause){0});
  const char **requirements = entry_outcomes(entry);
  const char **withdrawals = entry_outcomes(entry);
  const char **acceptances = entry_outcomes(entry);
  bool is_limited = false;
  VEC_EACH(const Variant *, variant, entry->variants) {
    is_limited |= variant->availability != anywhere;
    requirements[variant_index] = variant->availability->requirement_prose;
    withdrawals[variant_index] = withdrawal_text(entry->arena, variant);
    acceptances[variant_index] = acceptance_text(entry->arena, variant);
  }
  if (is_limited || !entry->form->declared_because)
    write_cases(entry, "It requires", "The requirements are:", requirements);
  write_case_sentences(entry, withdrawals);
  write_case_sentences(entry, acceptances);
}

void write_semantics(const Entry *entry) {
  write_operands(entry);
  write_effects(entry);
  write_requirements(entry);
  if (!entry->placement.is_in_tree)
    write_releases(entry);
  write_builtins(entry);
  VEC_EACH(const Intrinsic *, intrinsic, entry->intrinsics) {
    write_old_names(entry, intrinsic);
  }
  write_links(entry);
}
