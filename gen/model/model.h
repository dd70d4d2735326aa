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

#include "model/availability.h"
#include "model/properties.h"
#include "model/shape.h"

#define INTRINSIC_PREFIX "llvm.nvvm."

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
  EFFECT_READS = 2,  // Operand.is_read says through what.
  EFFECT_WRITES = 4, // Likewise Operand.is_written.
  EFFECT_STATE = 8,
  EFFECT_CONVERGENT = 16,
} Effect;

static inline bool effects_are_pure(unsigned effects) {
  return (effects & ~(unsigned)EFFECT_CONVERGENT) == 0;
}

typedef struct Variable {
  const char *name;
  bool is_operand; // Declared `operand name?`; when present, its value is name.
  bool is_derived; // By `let`, so it is no dimension of the product.
} Variable;

// One `doc` statement. A blank line ends a paragraph, and `code` stands in
// backquotes, which come in pairs.
typedef struct Doc {
  const char *text;
  bool is_conditional; // It has an `if`, so some variants may lack it.
} Doc;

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
  VEC(Variable) variables;
  VEC(const Doc *) docs;
  VEC(const BindingRule *) rules;
  Variants variants;
};

struct Variant {
  const Form *form;
  // For each of the form's variables, the value as a spec writes it (".cta",
  // "4", a string's text), or NULL if it is absent.
  const char *const *values;
  const char *mnemonic;
  const char *syntax;    // With operand names and `;`.
  const char *c_name;    // Unique, even with case ignored.
  VEC(Operand) operands; // In the order of the syntax.
  Shape shape;
  unsigned effects;
  const Availability *availability;
  Span requires_span; // The last `requires` that applies, or else the syntax.
  Bindings bindings;
  const char *ir; // Plain LLVM IR that gives this variant, or NULL.
  VEC(const Doc *) docs;
  const char *see; // A link, or NULL.
};

// A parameter or a result of an intrinsic.
typedef struct Parameter {
  const char *name; // Unique; an element of `coords...` is "coords0".
  // A length is 0 or at least 2. An immediate is an ImmArg, and its values are
  // those of every variant.
  Type type;
  uint32_t element;   // Which one, if `is_element`.
  bool is_element;    // It is one element of the operand's vector.
  bool is_constant;   // It selects the variant; its type is an immediate.
  bool is_overloaded; // A pointer whose space selects the variant.
} Parameter;

// What one variant has in a parameter's place.
typedef struct Argument {
  const Operand *operand; // NULL for a constant, or if the variant ignores it.
  int64_t constant;       // A true `pred` is 1.
} Argument;

struct Binding {
  const Variant *variant;
  const Intrinsic *intrinsic;
  const BindingRule *rule;
  const Argument *arguments; // One a parameter.
  // Where shipped LLVM selects it: the variant's availability, unless the spec
  // says `selected`, with its reason.
  const Availability *selected;
  const char *selected_because;
};

struct Intrinsic {
  const char *name;   // llvm.nvvm.fence.sc.cluster
  const char *record; // int_nvvm_fence_sc_cluster
  const Spec *spec;
  Span span;              // The first statement that binds it.
  VEC(Parameter) results; // Each variant's outputs, in order.
  VEC(Parameter) parameters;
  Bindings bindings;      // At least one.
  unsigned effects;       // Of all its variants together.
  Properties properties;  // Written or derived, with every ImmArg.
  bool has_default_attrs; // It is a DefaultAttrsIntrinsic.
  Span properties_span;   // No place if they are derived.
  const char *because;    // Why the written ones are as they are, or NULL.
  const char *builtin;    // __nvvm_membar_gl, or NULL.
  Strings old_names;      // From `renamed`, each with INTRINSIC_PREFIX.
};

// One file that was named as a SPEC. It may have no forms.
struct Spec {
  const char *name;       // The file's stem.
  const char *identifier; // The stem as word characters; unique in any case.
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
  Span span;
} EffectRule;

typedef struct Model {
  Isa isa;
  VEC(const Spec *) specs;
  Variants variants;
  Intrinsics intrinsics;
  Map intrinsics_by_name;
  VEC(EffectRule) effect_rules;
  Strings files_read; // Every file on disk that it came from, includes too.
} Model;

bool intrinsic_is_overloaded(const Intrinsic *intrinsic);

// The variant's effects as a spec writes them: "reads src, convergent".
const char *variant_effects_text(Arena *arena, const Variant *variant);
// The word for one effect, as in `effects`.
const char *effect_name(Effect effect);
// EFFECT_NONE for any other word, `pure` too.
Effect effect_named(const char *name);

#endif
