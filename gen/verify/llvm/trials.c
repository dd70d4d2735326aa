// Chooses, writes and judges the trials. They follow from the variant's effects
// alone, and never from the properties that were derived from those.
#include "verify/llvm/trials.h"

#include "base/text.h"
#include "lower/ir.h"

// No operand can have these names, since theirs have no dot.
#define RESULT "%call.result"
#define SET_HIDDEN "@set.hidden"
#define GET_HIDDEN "@get.hidden"
#define SINK "@the.sink"

const char trial_declarations[] =
    "@any = external global i32\n" SINK " = external global i8\n"
    "declare void " SET_HIDDEN
    "() nounwind willreturn memory(inaccessiblemem: write)\n"
    "declare i32 " GET_HIDDEN
    "() nounwind willreturn memory(inaccessiblemem: read)\n";

static bool has_results(const EffectTrial *trial) {
  if (trial->binding)
    return trial->binding->intrinsic->results.count > 0;
  VEC_EACH_REF(const Operand *, operand, trial->variant->operands) {
    if (operand_is_output(operand))
      return true;
  }
  return false;
}

// A variant that only reads may be deleted when nothing uses its results.
static bool only_reads(const Variant *variant) {
  return !(variant->effects &
           ~(unsigned)(EFFECT_READS | EFFECT_READS_CARRY |
                       EFFECT_BEHIND_HANDLE | EFFECT_CONVERGENT));
}

// Whether two such calls in a row have the same effect as one, as two equal
// loads, stores or copies do.
static bool is_idempotent(const Variant *variant) {
  unsigned carry = EFFECT_READS_CARRY | EFFECT_WRITES_CARRY;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->is_read && operand->is_written)
      return false;
  }
  return !(variant->effects & (EFFECT_FENCE | EFFECT_STATE)) &&
         (variant->effects & carry) != carry;
}

// A spec may say so with IntrNoReturn alone, without the effect.
static bool never_returns(const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  return binding->variant->effects & EFFECT_NORETURN ||
         (intrinsic->properties_span.source &&
          properties_have(intrinsic->properties, PROPERTY_NO_RETURN, 0));
}

static void add_if(Arena *arena, EffectTrials *trials, EffectTrial trial,
                   TrialKind kind, bool is_wanted) {
  trial.kind = kind;
  if (is_wanted)
    VEC_PUSH(arena, trials, trial);
}

// opt understands plain IR, and may legitimately forward a stored value to a
// load.
static void add_plain_trials(Arena *arena, EffectTrials *trials,
                             EffectTrial trial) {
  add_if(arena, trials, trial, TRIAL_KEPT,
         !effects_are_pure(trial.variant->effects));
  VEC_EACH_REF(const Operand *, operand, trial.variant->operands) {
    if (operand->type.kind != TYPE_POINTER)
      continue;
    trial.memory = operand;
    add_if(arena, trials, trial, TRIAL_PLAIN_READS, operand->is_read);
    add_if(arena, trials, trial, TRIAL_PLAIN_WRITES, operand->is_written);
  }
}

void add_trials(Arena *arena, EffectTrials *trials, const Variant *variant,
                const Binding *binding) {
  EffectTrial trial = {.variant = variant, .binding = binding};
  unsigned effects = variant->effects;
  if (!binding) {
    add_plain_trials(arena, trials, trial);
    return;
  }
  add_if(arena, trials, trial, TRIAL_CONVERGENT, effects & EFFECT_CONVERGENT);
  if (effects_are_pure(effects))
    return;
  bool returns = !never_returns(binding);
  bool is_fence = effects & EFFECT_FENCE;
  add_if(arena, trials, trial, TRIAL_ENDS, !returns);
  add_if(arena, trials, trial,
         is_idempotent(variant) ? TRIAL_KEPT : TRIAL_TWICE, returns);
  add_if(arena, trials, trial, TRIAL_READS, is_fence);
  add_if(arena, trials, trial, TRIAL_WRITES, is_fence && returns);
  add_if(arena, trials, trial, TRIAL_SYNCHRONISES, is_fence);
  add_if(arena, trials, trial, TRIAL_READS_HIDDEN,
         returns && effects & EFFECT_READS_CARRY && has_results(&trial));
  add_if(arena, trials, trial, TRIAL_WRITES_HIDDEN,
         returns && effects & (EFFECT_WRITES_CARRY | EFFECT_STATE));
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    trial.memory = operand;
    add_if(arena, trials, trial, TRIAL_READS, operand->is_read);
    add_if(arena, trials, trial, TRIAL_WRITES, operand->is_written && returns);
  }
}

// Unless the call is given a pointer to it, the memory may be anywhere.
static const char *watched_pointer(Arena *arena, const EffectTrial *trial) {
  const Binding *binding = trial->binding;
  for (uint32_t i = 0;
       trial->memory && i < binding->intrinsic->parameters.count; i++) {
    const Argument *argument = &binding->arguments[i];
    if (argument->operand && argument->type.kind == TYPE_POINTER &&
        text_equal(argument->operand->name, trial->memory->name))
      return ir_argument(arena, binding, i);
  }
  return "ptr @any";
}

static void write_use(Buffer *out, const char *type, const char *value) {
  buffer_line(out, "  store volatile %s %s, ptr " SINK, type, value);
}

static void write_plain_body(Buffer *out, const EffectTrial *trial) {
  Arena *arena = out->arena;
  const Variant *variant = trial->variant;
  buffer_line(out, "  %s",
              text_replace(arena, variant->ir, IR_SEPARATOR, "\n  "));
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    Type type = type_in_llvm(operand->type);
    if (operand_is_output(operand) &&
        (trial->kind != TRIAL_KEPT || only_reads(variant)))
      write_use(out, ir_type(arena, &type),
                text_concat(arena, "%", operand->name));
  }
}

// The result is used only if opt could otherwise legitimately delete the call.
static void write_call(Buffer *out, const EffectTrial *trial, const char *call,
                       int number) {
  if (!has_results(trial) ||
      !(only_reads(trial->variant) || trial->kind == TRIAL_READS_HIDDEN)) {
    buffer_line(out, "  %s", call);
    return;
  }
  const char *value = text_format(out->arena, "%s%d", RESULT, number);
  buffer_line(out, "  %s = %s", value, call);
  write_use(out, ir_result_type(out->arena, trial->binding), value);
}

static void write_body(Buffer *out, const EffectTrial *trial,
                       const char *call) {
  const char *pointer = watched_pointer(out->arena, trial);
  if (trial->kind == TRIAL_READS || trial->kind == TRIAL_WRITES)
    buffer_line(out, "  store i32 1, %s", pointer);
  if (trial->kind == TRIAL_WRITES_HIDDEN)
    buffer_line(out, "  %%the.first = call i32 " GET_HIDDEN "()");
  write_call(out, trial, call, 1);
  if (trial->kind == TRIAL_READS_HIDDEN)
    buffer_line(out, "  call void " SET_HIDDEN "()");
  if (trial->kind == TRIAL_TWICE || trial->kind == TRIAL_READS_HIDDEN)
    write_call(out, trial, call, 2);
  if (trial->kind == TRIAL_READS)
    buffer_line(out, "  store i32 2, %s", pointer);
  if (trial->kind == TRIAL_WRITES)
    buffer_line(out, "  %%the.value = load i32, %s", pointer);
  if (trial->kind == TRIAL_WRITES_HIDDEN)
    buffer_line(out, "  %%the.second = call i32 " GET_HIDDEN "()\n"
                     "  %%the.value = sub i32 %%the.second, %%the.first");
}

void write_trial(Buffer *out, const char *name, const EffectTrial *trial,
                 const char *call) {
  Arena *arena = out->arena;
  Strings inputs = trial->binding ? ir_inputs(arena, trial->binding)
                                  : ir_plain_inputs(arena, trial->variant);
  // Without noalias, a call could reach the watched memory through any of its
  // pointers.
  VEC_EACH_REF(const char **, input, inputs) {
    if (text_starts_with(*input, "ptr"))
      *input = text_replace(arena, *input, " %", " noalias %");
  }
  buffer_line(out, "define i32 @%s(%s)%s {", name,
              text_join(arena, inputs, ", "),
              trial->kind == TRIAL_CONVERGENT ? " convergent" : "");
  if (trial->binding)
    write_body(out, trial, call);
  else
    write_plain_body(out, trial);
  if (trial->kind == TRIAL_ENDS)
    buffer_line(out, "  unreachable\n}");
  else if (trial->kind == TRIAL_WRITES || trial->kind == TRIAL_WRITES_HIDDEN)
    buffer_line(out, "  ret i32 %%the.value\n}");
  else
    buffer_line(out, "  ret i32 0\n}");
}

// A letter for each instruction that matters: h for one on the hidden state, c
// for another call, s for a store, l for a load, and ? for the rest of plain
// IR.
static const char *instruction_letters(Arena *arena, const EffectTrial *trial,
                                       const char *function) {
  Strings lines = text_split(arena, function, '\n');
  Buffer letters = {.arena = arena};
  VEC_EACH(const char *, line, lines) {
    if (!text_starts_with(line, "  ") || text_starts_with(line, "  ret ") ||
        strstr(line, SINK))
      continue;
    if (strstr(line, SET_HIDDEN "(") || strstr(line, GET_HIDDEN "("))
      buffer_putc(&letters, 'h');
    else if (strstr(line, " call "))
      buffer_putc(&letters, 'c');
    else if (strstr(line, " = load "))
      buffer_putc(&letters, 'l');
    else if (text_starts_with(line, "  store "))
      buffer_putc(&letters, 's');
    else if (!trial->binding)
      buffer_putc(&letters, '?');
  }
  return buffer_text(&letters);
}

// opt lists the function's attributes in the comment above it.
static bool function_is(Arena *arena, const char *function,
                        const char *attribute) {
  const char *line =
      text_format(arena, "%.*s ", (int)strcspn(function, "\n"), function);
  return line[0] == ';' && strstr(line, text_format(arena, " %s ", attribute));
}

// Whether opt found that the function does not access the parameter's memory in
// one way. `only` is the attribute for the other way alone.
static bool is_never_accessed(Arena *arena, const char *function,
                              const Operand *operand, const char *only) {
  const char *define = strstr(function, "define ");
  const char *line = text_copy(arena, define, strcspn(define, "\n"));
  char *name = strstr(line, text_format(arena, " %%%s,", operand->name));
  if (!name)
    name = strstr(line, text_format(arena, " %%%s)", operand->name));
  if (!name)
    return false;
  name[1] = '\0';
  const char *earlier = strrchr(line, '%');
  const char *own = earlier ? earlier : line;
  return strstr(own, " readnone ") ||
         strstr(own, text_format(arena, " %s ", only));
}

static const char *harm_unless(Arena *arena, const EffectTrial *trial,
                               bool is_unharmed, const char *start,
                               const char *end) {
  if (is_unharmed)
    return NULL;
  return trial->memory ? text_format(arena, "%s through '%s'%s", start,
                                     trial->memory->name, end)
                       : text_concat(arena, start, end);
}

const char *trial_harm(Arena *arena, const EffectTrial *trial,
                       const char *function) {
  const char *letters = instruction_letters(arena, trial, function);
  const char *hidden = trial->variant->effects & EFFECT_STATE
                           ? "hidden state"
                           : "the carry flag";
  if (trial->binding ? !strchr(letters, 'c') : !*letters)
    return "deletes it";
  switch (trial->kind) {
  case TRIAL_KEPT:
  case TRIAL_ENDS:
    break;
  case TRIAL_TWICE:
    if (text_starts_with(letters, "cc"))
      break;
    return strstr(function, "  unreachable") ? "deletes the code after it"
                                             : "merges two calls of it";
  case TRIAL_READS:
    return harm_unless(arena, trial, text_starts_with(letters, "sc"),
                       "moves a store", " across it");
  case TRIAL_WRITES:
    return harm_unless(arena, trial, text_starts_with(letters, "scl"),
                       "moves a load", " across it");
  case TRIAL_READS_HIDDEN:
    return harm_unless(arena, trial, text_starts_with(letters, "chc"),
                       "merges two calls across a change of ",
                       "the carry flag");
  case TRIAL_WRITES_HIDDEN:
    return harm_unless(arena, trial, text_starts_with(letters, "hch"),
                       "assumes that it does not change ", hidden);
  case TRIAL_CONVERGENT:
    return function_is(arena, function, "convergent")
               ? NULL
               : "assumes that it is not convergent";
  case TRIAL_SYNCHRONISES:
    return function_is(arena, function, "nosync")
               ? "takes it not to synchronise"
               : NULL;
  case TRIAL_PLAIN_READS:
    return harm_unless(
        arena, trial,
        !is_never_accessed(arena, function, trial->memory, "writeonly"),
        "finds that it reads nothing", "");
  case TRIAL_PLAIN_WRITES:
    return harm_unless(
        arena, trial,
        !is_never_accessed(arena, function, trial->memory, "readonly"),
        "finds that it writes nothing", "");
  }
  return NULL;
}
