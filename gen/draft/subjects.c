// Adds each intrinsic's sketches to the draft. Calls that print the same
// instruction, of one intrinsic or of several, share a spelling.
#include "draft/steps.h"

#include "base/text.h"
#include "draft/names.h"
#include "draft/sketch.h"
#include "survey/signature.h"

#include <stdlib.h>

// The sketch's layout, with texts[N] for its operand N.
static const char *fill_layout(Arena *arena, const Sketch *sketch,
                               const char *const *texts) {
  Buffer out = {.arena = arena};
  for (const char *at = sketch->layout; *at; at++) {
    char *end = NULL;
    if (*at != OPERAND_MARK) {
      buffer_putc(&out, *at);
      continue;
    }
    buffer_puts(&out, texts[strtoul(at + 1, &end, 10)]);
    at = end;
  }
  return buffer_text(&out);
}

// The key holds only what ptxas sees: each operand's kind and width, but not
// its type.
static const char *spelling_key(Arena *arena, const Sketch *sketch) {
  const char **classes =
      NEW_ARRAY(arena, const char *, sketch->operands.count + 1);
  VEC_EACH_REF(const Operand *, operand, sketch->operands) {
    const Type *type = &operand->type;
    classes[operand_index] =
        text_format(arena, "<%u %d %d %u>", operand_index, type->kind,
                    type->scalar ? type->scalar->bits : 0, type->length);
  }
  return text_format(arena, "%s %s %s", sketch->instruction->mnemonic,
                     fill_layout(arena, sketch, classes),
                     text_join(arena, sketch->literals, " "));
}

// Returns where the name of the operand's value is stored, or NULL if the
// operand is a dropped result.
static const char **name_slot(const DraftSubject *subject, const Sketch *sketch,
                              uint32_t operand) {
  for (uint32_t at = 0; at < value_count(sketch->call); at++) {
    ValueUse use = sketch->uses[at];
    if (use.operand == operand &&
        (use.role == ROLE_OPERAND || use.role == ROLE_FIRST_ELEMENT))
      return &subject->names[at];
  }
  return NULL;
}

static Strings taken_names(Arena *arena, const DraftSubject *subject,
                           const Call *call) {
  Strings taken = {0};
  for (uint32_t at = 0; at < value_count(call); at++)
    if (subject->names[at])
      VEC_PUSH(arena, &taken, subject->names[at]);
  return taken;
}

static Spelling *new_spelling(Draft *draft, const DraftSubject *subject,
                              const Sketch *sketch) {
  Arena *arena = draft->arena;
  Spelling *spelling = NEW(arena, Spelling);
  Strings taken = taken_names(arena, subject, sketch->call);
  const char **names =
      NEW_ARRAY(arena, const char *, sketch->operands.count + 1);
  VEC_EACH(Operand, operand, sketch->operands) {
    const char **slot = name_slot(subject, sketch, operand_index);
    operand.name =
        slot && *slot ? *slot : fresh_operand_name(arena, &taken, &operand);
    names[operand_index] = operand.name;
    VEC_PUSH(arena, &spelling->variant.operands, operand);
  }
  spelling->variant.mnemonic = sketch->instruction->mnemonic;
  spelling->layout = fill_layout(arena, sketch, names);
  spelling->literals = sketch->literals;
  VEC_PUSH(arena, &draft->spellings, spelling);
  return spelling;
}

// A value has one name in all of its intrinsic's spellings.
static bool adopt_names(Arena *arena, DraftSubject *subject,
                        const Sketch *sketch, const Spelling *spelling) {
  Strings taken = taken_names(arena, subject, sketch->call);
  VEC_EACH_REF(const Operand *, operand, spelling->variant.operands) {
    const char **slot = name_slot(subject, sketch, operand_index);
    if (slot && (*slot ? !text_equal(*slot, operand->name)
                       : strings_contain(taken, operand->name)))
      return false;
    if (slot)
      *slot = operand->name;
  }
  return true;
}

// An instruction that serves several types is declared with plain bits.
static void prefer_bits(Spelling *spelling, const Sketch *sketch) {
  VEC_EACH_REF(const Operand *, operand, sketch->operands) {
    const ScalarType *scalar = operand->type.scalar;
    if (scalar && scalar->is_integer)
      spelling->variant.operands.items[operand_index].type.scalar = scalar;
  }
}

static void add_usage(Draft *draft, DraftSubject *subject,
                      const Sketch *sketch) {
  Arena *arena = draft->arena;
  const char *key = spelling_key(arena, sketch);
  Spelling *spelling = map_get(&draft->spellings_by_key, key);
  if (!spelling) {
    spelling = new_spelling(draft, subject, sketch);
    map_add(&draft->spellings_by_key, key, spelling);
  }
  if (spelling->usages.count > 0 &&
      VEC_LAST(spelling->usages)->subject == subject)
    return;
  if (!adopt_names(arena, subject, sketch, spelling)) {
    subject->obstacle = text_format(
        arena, "it shares `%s` with an intrinsic that has other operands there",
        instruction_text(arena, sketch->instruction));
    return;
  }
  prefer_bits(spelling, sketch);
  Usage *usage = NEW(arena, Usage);
  *usage = (Usage){subject, spelling, sketch->call, sketch->instruction,
                   sketch->uses};
  VEC_PUSH(arena, &spelling->usages, usage);
  VEC_PUSH(arena, &subject->usages, usage);
  guess_effects(draft, usage);
}

// llc often prints the same instruction for an overloaded pointer in any space.
// The instruction is meant for the space that its mnemonic names, or for a
// generic pointer if it names none.
static bool has_fitting_spaces(const Draft *draft, const Sketch *sketch) {
  const Call *call = sketch->call;
  for (uint32_t at = 0; at < value_count(call); at++) {
    Type type;
    if (!text_equal(record_type_at(call->record, at), "anyptr") ||
        !type_of_ir(draft->arena, draft->isa, value_at(call, at).ir_type,
                    &type))
      continue;
    bool names_any = false, names_own = false;
    VEC_EACH(const Space *, space, draft->isa->spaces) {
      bool is_named = spells_modifier(
          draft->arena, sketch->instruction->mnemonic, space->name);
      names_any |= is_named;
      names_own |= is_named && space->addrspace == type_addrspace(&type);
    }
    // The space in a mnemonic never refers to a result.
    if (at < call->results.count ? type.space != NULL
                                 : !names_own && (names_any || type.space))
      return false;
  }
  return true;
}

// The sketch with the most operands comes first, so that the operands are named
// in order.
static int compare_sketches(const void *left, const void *right) {
  const Sketch *a = *(const Sketch *const *)left;
  const Sketch *b = *(const Sketch *const *)right;
  if (a->operands.count != b->operands.count)
    return a->operands.count > b->operands.count ? -1 : 1;
  return (a > b) - (a < b);
}

static void add_usages(Draft *draft, DraftSubject *subject, Sketches sketches) {
  VEC(const Sketch *) readable = {0}, fitting = {0};
  VEC_EACH_REF(const Sketch *, sketch, sketches) {
    if (!subject->obstacle)
      subject->obstacle = sketch->obstacle;
    if (sketch->obstacle)
      continue;
    VEC_PUSH(draft->arena, &readable, sketch);
    if (has_fitting_spaces(draft, sketch))
      VEC_PUSH(draft->arena, &fitting, sketch);
  }
  if (readable.count == 0)
    return;
  if (fitting.count == 0)
    fitting = readable;
  subject->obstacle = NULL;
  qsort((void *)fitting.items, fitting.count, sizeof *fitting.items,
        compare_sketches);
  VEC_EACH(const Sketch *, sketch, fitting) {
    add_usage(draft, subject, sketch);
  }
}

// Names the parameters that are not operands in any spelling.
static void name_the_rest(Arena *arena, DraftSubject *subject) {
  const Usage *first = subject->usages.items[0];
  Strings taken = taken_names(arena, subject, first->call);
  for (uint32_t at = 0; at < value_count(first->call); at++)
    if (!subject->names[at] && first->uses[at].role != ROLE_LATER_ELEMENT)
      subject->names[at] = fresh_name(
          arena, &taken,
          first->uses[at].role == ROLE_CONSTANT ? "flag" : "ignored");
}

// The subjects come in the order of their names.
static bool extends_overloaded_name(const Draft *draft, const char *name) {
  VEC_EACH(const DraftSubject *, earlier, draft->subjects) {
    const Record *record = earlier->record;
    if (record->is_overloaded && text_starts_with(name, record->name) &&
        name[strlen(record->name)] == '.')
      return true;
  }
  return false;
}

void add_subject(Draft *draft, const Callee *callee) {
  Arena *arena = draft->arena;
  const Record *record = callee->record;
  uint32_t results = record->results.count;
  DraftSubject *subject = NEW(arena, DraftSubject);
  *subject =
      (DraftSubject){.record = record,
                     .names = NEW_ARRAY(arena, const char *,
                                        results + record->parameters.count + 1),
                     .obstacle = callee->obstacle};
  if (extends_overloaded_name(draft, record->name))
    subject->since = draft->survey->llvm.release;
  VEC_PUSH(arena, &draft->subjects, subject);
  if (subject->obstacle)
    return;
  for (uint32_t i = 0; i < record->parameters.count; i++) {
    RecordProperty info = record_find_property(
        arena, record,
        (RecordProperty){PROPERTY_ARG_INFO, ON_PARAMETER, i, NULL});
    subject->names[results + i] =
        property_string(arena, info.details, "ArgName");
  }
  Sketches sketches = sketch_calls(arena, draft->isa, callee);
  if (sketches.count == 0)
    subject->obstacle = "llc selects it on no target";
  add_usages(draft, subject, sketches);
  if (subject->usages.count > 0)
    name_the_rest(arena, subject);
}

static void remove_usage(Usages *usages, const Usage *usage) {
  uint32_t count = 0;
  VEC_EACH(Usage *, other, *usages) {
    if (other != usage)
      usages->items[count++] = other;
  }
  usages->count = count;
}

void drop_usage(Usage *usage, const char *reason) {
  DraftSubject *subject = usage->subject;
  remove_usage(&usage->spelling->usages, usage);
  remove_usage(&subject->usages, usage);
  subject->is_checked = false;
  if (!subject->obstacle)
    subject->obstacle = reason;
}

void drop_subject(DraftSubject *subject, const char *reason) {
  while (subject->usages.count > 0)
    drop_usage(VEC_LAST(subject->usages), reason);
}

Spellings spellings_in_use(const Draft *draft) {
  Arena *arena = draft->arena;
  Spellings used = {0};
  VEC_EACH(Spelling *, spelling, draft->spellings) {
    if (spelling->usages.count > 0)
      VEC_PUSH(arena, &used, spelling);
  }
  Map counts = {.arena = arena};
  VEC_EACH(Spelling *, spelling, used) {
    const char *name = text_upper(
        arena,
        text_identifier(
            arena, text_format(arena, "%s.%s", spelling->variant.mnemonic,
                               text_join(arena, spelling->literals, "."))));
    map_add(&counts, name, NEW(arena, uint32_t));
    spelling->namesakes = (*(uint32_t *)map_get(&counts, name))++;
  }
  return used;
}
