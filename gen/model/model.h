// The model: all that the stages after expansion read. A spec has forms, a form
// has variants, and bindings join variants to intrinsics. Every list is in
// source order.
//
// Expansion has checked that names (of forms, operands, parameters, mnemonics,
// intrinsics, builtins and printers) hold only word characters, dots and
// colons, and that `ir` and `see` cannot break out of a line or a link. Docs,
// sections and reasons are any UTF-8 text without control characters other than
// newline: an emitter must escape them.
#ifndef PTXSPEC_MODEL_MODEL_H
#define PTXSPEC_MODEL_MODEL_H

#include "model/options.h"
#include "model/properties.h"
#include "model/shape.h"

#define INTRINSIC_PREFIX "llvm.nvvm."
#define RECORD_PREFIX "int_nvvm_"
#define BUILTIN_PREFIX "__nvvm_"
#define WRAPPER_PREFIX "ptx_"
#define IR_SEPARATOR "; "

typedef struct Spec Spec;
typedef struct Form Form;
typedef struct Variant Variant;
typedef struct Binding Binding;
typedef struct Intrinsic Intrinsic;

typedef VEC(const Variant *) Variants;
typedef VEC(const Binding *) Bindings;
typedef VEC(const Intrinsic *) Intrinsics;

// Flags. With no flag but EFFECT_CONVERGENT, an instruction is pure.
typedef enum Effect {
  EFFECT_NONE = 0,
  EFFECT_FENCE = 1,
  EFFECT_READS = 2,  // Operand.is_read says through which operand.
  EFFECT_WRITES = 4, // Likewise Operand.is_written.
  EFFECT_STATE = 8,
  EFFECT_CONVERGENT = 16,
  EFFECT_NORETURN = 32,
  EFFECT_READS_CARRY = 64,
  EFFECT_WRITES_CARRY = 128,
  // It reads or writes through a handle, so not only its pointers' memory. This
  // follows from `reads` and `writes`, so no spec writes it.
  EFFECT_BEHIND_HANDLE = 256,
} Effect;

// The effects on memory that a program can address, and those on anything else.
enum {
  EFFECTS_ON_MEMORY = EFFECT_FENCE | EFFECT_READS | EFFECT_WRITES,
  EFFECTS_ON_HIDDEN_STATE =
      EFFECT_STATE | EFFECT_NORETURN | EFFECT_READS_CARRY | EFFECT_WRITES_CARRY,
};

// What `reads` and `writes` call the carry flag.
#define CARRY_FLAG "carry"
// What `despite` calls a warning of ptxas.
#define ADVISORY "advisory"

static inline bool effects_are_pure(unsigned effects) {
  return (effects & ~(unsigned)EFFECT_CONVERGENT) == 0;
}

typedef struct Variable {
  const char *name;
  bool is_operand; // Declared `operand name?`; when present, its value is name.
  bool is_derived; // Defined by `let`, so it is not a dimension of the product.
} Variable;

// One `doc` statement. A blank line ends a paragraph, and `code` stands in
// backquotes, which come in pairs.
typedef struct Doc {
  const char *text;
  bool is_conditional; // It has an `if`, so some variants may lack it.
} Doc;

typedef VEC(const Doc *) Docs;

// One `intrinsic` statement.
typedef struct BindingRule {
  const Form *form;
  const char *pattern; // With its holes: "llvm.nvvm.fence.<scope>".
  Span span;
  Intrinsics intrinsics; // Those that it is the first to bind.
  Bindings bindings;
} BindingRule;

struct Form {
  const char *name;
  const Spec *spec;
  Span span;           // Its name.
  Span syntax_span;    // The whole `syntax` statement.
  const char *pattern; // That statement on one line, with its holes, and `;`.
  VEC(Variable) variables; // Without its options.
  Docs docs;
  VEC(const BindingRule *) rules;
  Variants variants;
  // Why the form has no instruction, or NULL. Such a form has no variants and
  // its pattern is that of its first intrinsic's name. Its bindings lead to
  // stand-in variants, which have only operands, effects and docs.
  const char *declared_because;
};

struct Variant {
  const Form *form;
  // For each of the form's variables, the value as a spec writes it (".cta",
  // "4", a string's text), or NULL if it is absent.
  const char *const *values;
  const char *mnemonic;
  const char *syntax; // With operand names and `;`.
  // Its wrapper's name, which is unique even with case ignored. A variant with
  // no wrapper has one too, for enumerators and tests.
  const char *c_name;
  bool has_wrapper;
  // In the order of the syntax. Variants of a form may share one array, and
  // then have the same shape too.
  VEC(Operand) operands;
  Shape shape;
  unsigned effects;
  const Availability *availability;
  Span requires_span; // The last `requires` that applies, or else the syntax.
  // Where ptxas accepts it. This equals `availability` unless the spec has an
  // `accepted` statement, whose reason is in `accepted_because`.
  const Availability *accepted;
  const char *accepted_because;
  Bindings bindings; // Those for which llc prints this very spelling.
  // Plain LLVM IR that gives this variant, or NULL. Each operand is the value
  // of its name, and IR_SEPARATOR stands between instructions.
  const char *ir;
  // Every spelling of the same instruction, this one too, in order. NULL if
  // there is no other.
  const Variants *synonyms;
  const OptionTable *options; // NULL if it takes none.
  // For each option's position, the offset in the mnemonic where it is
  // inserted.
  const uint16_t *option_offsets;
  Docs docs;
  const char *see; // A link, or NULL.
  // The modifiers and operands whose usual rule `despite` sets aside. Its
  // reasons are among the docs.
  Strings overruled;
};

// A parameter or a result of an intrinsic.
typedef struct Parameter {
  // Unique among the parameters, or among the results; an element of
  // `coords...` is "coords0".
  const char *name;
  // The vector length is 0 or at least 2. An immediate is an ImmArg, and its
  // values are those of every variant. An overloaded type is that of the first
  // binding.
  Type type;
  uint32_t element; // Which one, if `is_element`.
  bool is_element;  // It is one element of the operand's vector.
  bool is_constant; // It selects the variant; its type is an immediate.
  // Its type or pointer space is each binding's own, and is part of the name.
  bool is_overloaded;
  // It has the type of the overloaded result or parameter number `overload`.
  // These count from 0, the results first, as for LLVMMatchType.
  bool is_matched;
  uint32_t overload;
} Parameter;

typedef VEC(Parameter) Parameters;

// What one variant has in the place of a parameter or a result.
typedef struct Argument {
  const Operand *operand; // NULL for a constant, or if the variant ignores it.
  int64_t constant;       // A true `pred` is 1.
  // The type that a call has here. It may differ from the operand's own, but
  // not in width, except that a narrow register is widened.
  Type type;
} Argument;

// The LLVM releases that declare an intrinsic, as far as the spec says.
typedef struct ReleaseClaim {
  int since, until; // The first and the last; 0 if the spec does not say.
  // No release has it. The range then names the releases that the proposal
  // targets.
  bool is_proposed;
} ReleaseClaim;

static inline bool claim_is_made(ReleaseClaim claim) {
  return claim.since || claim.until || claim.is_proposed;
}

static inline bool claim_includes(ReleaseClaim claim, int release) {
  return !claim.is_proposed && release >= claim.since &&
         (!claim.until || release <= claim.until);
}

static inline bool claims_are_disjoint(ReleaseClaim a, ReleaseClaim b) {
  return (a.until && a.until < b.since) || (b.until && b.until < a.since);
}

struct Binding {
  const Variant *variant;
  const Intrinsic *intrinsic;
  const BindingRule *rule;
  const Argument *arguments; // One for each parameter.
  // One for each result. An output of the variant that is not here is dropped.
  const Argument *results;
  // Where shipped LLVM selects it: the variant's availability, unless the spec
  // says `selected`, with its reason.
  const Availability *selected;
  const char *selected_because;
};

struct Intrinsic {
  const char *name;   // llvm.nvvm.fence.sc.cluster
  const char *record; // int_nvvm_fence_sc_cluster, unless the spec names it.
  const Spec *spec;
  Span span; // The first statement that binds it.
  Parameters results, parameters;
  Bindings bindings;      // At least one.
  unsigned effects;       // Of all its variants together.
  Properties properties;  // Written or derived, with every ImmArg.
  bool has_default_attrs; // It is a DefaultAttrsIntrinsic.
  Span properties_span;   // NO_SPAN if they are derived.
  const char *because;    // Why the written ones are as they are, or NULL.
  const char *builtin;    // __nvvm_membar_gl, or NULL.
  ReleaseClaim releases;
  // The next in a circular list of the intrinsics that have this name in
  // different releases. NULL if it is the only one.
  const Intrinsic *namesake;
  Strings old_names; // From `renamed`, each with INTRINSIC_PREFIX.
};

// One file that was named as a SPEC. It may have no forms.
struct Spec {
  const char *name;       // The file's stem.
  const char *identifier; // The stem as word characters; unique ignoring case.
  const char *section;    // The heading of its docs; the stem by default.
  const Source *source;
  VEC(const Form *) forms;
  Variants variants;
  Intrinsics intrinsics;
};

// A row of `required_effects`: a spelling with the modifier has the effect.
typedef struct EffectRule {
  const char *modifier;
  Effect effect;
  const char *because;
  bool only_warns;
  Span span;
} EffectRule;

// A row of `operand_rules`, whose comment in the prelude explains the fields.
typedef struct OperandRule {
  const char *beginning; // With a dot before it.
  bool takes_wider, has_optional_braces, takes_special, takes_names;
  bool takes_constants;
} OperandRule;

typedef struct Model {
  Isa isa;
  VEC(const Spec *) specs;
  Variants variants;
  Intrinsics intrinsics;
  Map intrinsics_by_name;
  VEC(EffectRule) effect_rules;
  VEC(OperandRule) operand_rules;
  Map directives; // The Availability of each in `ptx_directives`, by its word.
  // From the prelude's sets of these names. Each value starts with a dot.
  Strings generic_opcodes, compound_opcodes, constant_reads, unordered_accesses;
  Strings files_read; // Every file on disk that it came from, includes too.
} Model;

// The form's variants, or the stand-ins of one that is only declared.
Variants form_variants_or_stand_ins(Arena *arena, const Form *form);
bool variant_overrules(const Variant *variant, const char *subject);
// Returns the type of an operand that needs a mode in the module's `.target`
// directive, or NULL.
const ScalarType *variant_modal_type(const Variant *variant);
bool intrinsic_is_overloaded(const Intrinsic *intrinsic);
// Whether the intrinsic comes from a `declared` form, and so has no
// instruction.
bool intrinsic_is_only_declared(const Intrinsic *intrinsic);
bool binding_returns(const Binding *binding, const Operand *operand);

// The variant's effects as a spec writes them: "reads src, convergent".
const char *variant_effects_text(Arena *arena, const Variant *variant);
// The words for one effect, as in `effects`.
const char *effect_name(Effect effect);
// The inverse of effect_name. Returns EFFECT_NONE for any other word, including
// `pure`.
Effect effect_named(const char *name);

#endif
