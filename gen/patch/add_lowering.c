// Adds the C++ that vectors, b128 values and overloaded pointers need. The
// first such patch brings the helpers and the calls of them, and later ones
// only add to the tables.
#include "patch/plan.h"

#include "base/embedded.h"
#include "base/text.h"
#include "emit/upstream/lowering.h"
#include "patch/cpp_text.h"

#define CLASS "NVPTXTargetLowering::"
#define CONSTRUCTOR CLASS "NVPTXTargetLowering"
#define MEMORY_HOOK CLASS "getTgtMemIntrinsic"
#define ACTION "\n  setOperationAction("
#define LAST_CASE "\n  default:"

// A call of the helpers that is inserted at the start of an existing function.
typedef struct Hook {
  const char *function;
  uint32_t parameter_count;
  const char *text; // $1 and so on are the function's own parameters.
} Hook;

#define LOWERING_HOOK(function)                                                \
  {function, 2,                                                                \
   "  if (SmallVector<SDValue> Values; splitIntrinsic($1.getNode(), $2, "      \
   "Values))\n    return $2.getMergeValues(Values, SDLoc($1));\n"}

// These functions lower illegal operands, and results of a legal type.
static const Hook lowering_hooks[CALL_KIND_COUNT] = {
    [CALL_VOID] = LOWERING_HOOK("lowerIntrinsicVoid"),
    [CALL_WITH_CHAIN] = LOWERING_HOOK("lowerIntrinsicWChain"),
    [CALL_WITHOUT_CHAIN] = LOWERING_HOOK("lowerIntrinsicWOChain"),
};

// These functions replace results of an illegal type.
static const Hook result_hooks[CALL_KIND_COUNT] = {
    [CALL_WITH_CHAIN] = {"ReplaceINTRINSIC_W_CHAIN", 3,
                         "  if (splitIntrinsic($1, $2, $3))\n    return;\n"},
    [CALL_WITHOUT_CHAIN] = {CLASS "ReplaceNodeResults", 3,
                            "  if ($1->getOpcode() == ISD::INTRINSIC_WO_CHAIN "
                            "&&\n      splitIntrinsic($1, $3, $2))\n"
                            "    return;\n"},
};

// getTgtMemIntrinsic fills in one IntrinsicInfo until LLVM 22, and a list of
// them after that.
#define MEMORY_HOOK_WITH(statements)                                           \
  {MEMORY_HOOK, 4,                                                             \
   "  if (const auto PointerInfo = getOverloadedPointerInfo($2, $4)) "         \
   "{\n" statements "  }\n"}

static const Hook single_memory_hook =
    MEMORY_HOOK_WITH("    $1 = *PointerInfo;\n    return true;\n");
static const Hook listed_memory_hook =
    MEMORY_HOOK_WITH("    $1.push_back(*PointerInfo);\n    return;\n");

typedef struct Editor {
  PatchPlan *plan;
  Arena *arena;
  const Spec *spec;
  TreeChange *file;
  const char *text; // The tree's own.
  Lowering lowering;
} Editor;

static void explain_by_hand(const PatchPlan *plan, const Lowering *lowering,
                            Diagnostic *diagnostic) {
  if (lowering->split.count > 0)
    add_note(diagnostic, lowering->split.items[0]->span,
             "%s needs C++: mark its vector and i128 types Custom, and lower "
             "each call to the node that the selection defines, with an "
             "operand or a result for each register",
             lowering->split.items[0]->name);
  if (lowering->spaced.count > 0)
    add_note(diagnostic, lowering->spaced.items[0]->span,
             "%s needs C++: give it a case in getTgtMemIntrinsic that passes "
             "on its pointer's address space",
             lowering->spaced.items[0]->name);
  if (diagnostic && diagnostic->severity != SEVERITY_WARNING)
    add_note(diagnostic, NO_SPAN,
             "to write that by hand in %s, name the other kinds with --emit "
             "intrinsics,isel,docs,tests",
             tree_path(plan->tree, TREE_LOWERING));
}

static void report_no_anchor(const Editor *editor, const char *what) {
  explain_by_hand(
      editor->plan, &editor->lowering,
      report_missing_anchor(&editor->plan->changes, editor->file, what));
}

static bool find_anchor(const Editor *editor, const char *name,
                        CppFunction *function) {
  if (find_function(editor->arena, editor->text, name, function))
    return true;
  report_no_anchor(editor, text_format(editor->arena, "function `%s`", name));
  return false;
}

// Whether this is the first time that the patch asks for `what`.
static bool is_first_request(const Editor *editor, const char *what) {
  if (strings_contain(editor->plan->shared_code, what))
    return false;
  VEC_PUSH(editor->arena, &editor->plan->shared_code, what);
  return true;
}

static void add_hook(const Editor *editor, const Hook *hook,
                     const char *helper) {
  Arena *arena = editor->arena;
  CppFunction function;
  if (!find_anchor(editor, hook->function, &function) ||
      find_in_body(editor->text, &function, helper) ||
      !is_first_request(editor, hook->function))
    return;
  const char *text = hook->text;
  VEC_EACH(const char *, parameter, function.parameters) {
    const char *name = declared_name(arena, parameter);
    if (*name)
      text = text_replace(arena, text,
                          text_format(arena, "$%u", parameter_index + 1), name);
  }
  if (function.parameters.count != hook->parameter_count || strchr(text, '$'))
    report_no_anchor(editor,
                     text_format(arena, "`%s` with %u named parameters",
                                 hook->function, hook->parameter_count));
  else
    change_insert(&editor->plan->changes, editor->file, text,
                  (Place){.offset = function.body});
}

// Returns where the table's next cases go. If the checkout lacks the table,
// this adds it and its helpers at `offset`, in two halves with the cases
// between them.
static Place place_for_cases(const Editor *editor, const LoweringTable *table,
                             size_t offset) {
  enum { FIRST_HALF, CASES, SECOND_HALF };
  CppFunction function;
  if (find_function(editor->arena, editor->text, table->function, &function)) {
    const char *last = find_in_body(editor->text, &function, LAST_CASE);
    if (!last)
      report_no_anchor(editor, text_format(editor->arena, "`default:` in `%s`",
                                           table->function));
    return (Place){.offset = last ? (size_t)(last + 1 - editor->text) : 0,
                   .earliest = function.body,
                   .latest = function.end,
                   .is_tight = true};
  }
  Place place = {.offset = offset, .earliest = SIZE_MAX, .is_tight = true};
  if (is_first_request(editor, table->function)) {
    TreeChanges *changes = &editor->plan->changes;
    const char *helpers = embedded_file(table->helpers_path)->text;
    const char *rest = strstr(helpers, LAST_CASE) + 1;
    place.rank = FIRST_HALF;
    change_insert(changes, editor->file,
                  text_copy(editor->arena, helpers, (size_t)(rest - helpers)),
                  place);
    place.rank = SECOND_HALF;
    change_insert(changes, editor->file, text_concat(editor->arena, rest, "\n"),
                  place);
  }
  place.rank = CASES;
  return place;
}

// Whether a statement of the constructor makes the type Custom for the calls.
static bool is_custom(const Editor *editor, const CppFunction *constructor,
                      CallKind kind, const char *type) {
  Arena *arena = editor->arena;
  const char *opening = text_format(arena, ACTION "%s,", call_opcode(kind));
  const char *end = editor->text + constructor->end;
  for (const char *at = find_in_body(editor->text, constructor, opening);
       at && at < end; at = strstr(at + 1, opening)) {
    const char *statement = text_copy(arena, at, strcspn(at, ";"));
    if (text_ends_with(statement, "Custom)") &&
        (strstr(statement, text_concat(arena, type, ",")) ||
         strstr(statement, text_concat(arena, type, "}"))))
      return true;
  }
  return false;
}

static Strings lacking_types(const Editor *editor,
                             const CppFunction *constructor, CallKind kind) {
  // In a fork, each spec lists all its types, because another spec's text may
  // be gone after the next run.
  if (editor->plan->options->is_fork)
    return editor->lowering.custom_types[kind];
  Strings lacking = {0};
  VEC_EACH(const char *, type, editor->lowering.custom_types[kind]) {
    if (!is_custom(editor, constructor, kind, type) &&
        is_first_request(editor,
                         text_concat(editor->arena, call_opcode(kind), type)))
      VEC_PUSH(editor->arena, &lacking, type);
  }
  return lacking;
}

// Finds the last statement that sets an operation action for intrinsics, or
// else the call of computeRegisterProperties, which every target's constructor
// has.
static const char *action_anchor(const char *text,
                                 const CppFunction *constructor) {
  const char *wanted = ACTION "ISD::INTRINSIC_";
  const char *anchor =
      find_in_body(text, constructor, "\n  computeRegisterProperties(");
  for (const char *at = find_in_body(text, constructor, wanted);
       at && at < text + constructor->end; at = strstr(at + 1, wanted))
    anchor = at;
  return anchor;
}

static void add_actions(const Editor *editor) {
  CppFunction constructor;
  if (!find_anchor(editor, CONSTRUCTOR, &constructor))
    return;
  const char *anchor = action_anchor(editor->text, &constructor);
  if (!anchor) {
    report_no_anchor(editor, "`computeRegisterProperties` in its constructor");
    return;
  }
  Buffer actions = {.arena = editor->arena};
  for (CallKind kind = 0; kind < CALL_KIND_COUNT; kind++) {
    Strings types = lacking_types(editor, &constructor, kind);
    if (types.count > 0)
      write_custom_action(&actions, kind, types);
  }
  if (actions.size == 0)
    return;
  change_place(
      &editor->plan->changes, editor->file, editor->spec,
      text_format(editor->arena,
                  "  // Split the wide values of the %s intrinsics.\n%s",
                  editor->spec->identifier, buffer_text(&actions)),
      (Place){.offset = statement_begin(editor->text,
                                        (size_t)(anchor + 1 - editor->text)),
              .earliest = constructor.body,
              .latest = constructor.end});
}

// The helpers go above every function from which this patch or a later one may
// call them.
static size_t split_helpers_offset(const Editor *editor) {
  size_t offset = editor->file->old->size;
  for (CallKind kind = 0; kind < CALL_KIND_COUNT; kind++) {
    const char *names[] = {lowering_hooks[kind].function,
                           result_hooks[kind].function};
    CppFunction function;
    for (size_t i = 0; i < COUNT_OF(names); i++)
      if (names[i] &&
          find_function(editor->arena, editor->text, names[i], &function) &&
          function.begin < offset)
        offset = function.begin;
  }
  return offset;
}

static void add_splitting(const Editor *editor, Emission *emission) {
  // From LLVM 22 on, llvm-tblgen makes the enumerators from the nodes' records.
  if (strstr(tree_text(editor->plan->tree, TREE_BACKEND "/NVPTXISelLowering.h"),
             "enum NodeType")) {
    report_no_anchor(editor, "generated NVPTXISD enumerators: its header "
                             "lists them, and each new node needs one there");
    return;
  }
  add_actions(editor);
  for (CallKind kind = 0; kind < CALL_KIND_COUNT; kind++) {
    if (editor->lowering.custom_types[kind].count > 0)
      add_hook(editor, &lowering_hooks[kind], "splitIntrinsic(");
    if (editor->lowering.splits_results[kind])
      add_hook(editor, &result_hooks[kind], "splitIntrinsic(");
  }
  Buffer cases = {.arena = editor->arena};
  write_split_cases(emission, &cases, editor->lowering.split);
  change_place(
      &editor->plan->changes, editor->file, editor->spec, buffer_text(&cases),
      place_for_cases(editor, &split_table, split_helpers_offset(editor)));
}

static void add_address_spaces(const Editor *editor) {
  CppFunction function;
  if (!find_anchor(editor, MEMORY_HOOK, &function))
    return;
  bool has_list = function.parameters.count > 0 &&
                  strstr(function.parameters.items[0], "SmallVector");
  add_hook(editor, has_list ? &listed_memory_hook : &single_memory_hook,
           "getOverloadedPointerInfo(");
  Buffer cases = {.arena = editor->arena};
  write_space_cases(&cases, editor->lowering.spaced);
  change_place(&editor->plan->changes, editor->file, editor->spec,
               buffer_text(&cases),
               place_for_cases(editor, &space_table, function.begin));
}

static bool is_needed(const Lowering *lowering) {
  return lowering->split.count + lowering->spaced.count > 0;
}

void add_lowering(PatchPlan *plan, const Addition *addition) {
  Editor editor = {.plan = plan,
                   .arena = plan->arena,
                   .spec = addition->spec,
                   .lowering = lowering_of(plan->arena, addition->missing)};
  if (!is_needed(&editor.lowering))
    return;
  size_t errors_before = plan->diagnostics->error_count;
  editor.file = changes_open(&plan->changes, TREE_LOWERING, "//");
  if (plan->diagnostics->error_count > errors_before)
    explain_by_hand(plan, &editor.lowering, VEC_LAST(plan->diagnostics->list));
  if (!editor.file)
    return;
  editor.text = editor.file->own_text;
  Emission emission = plan_emission(plan, addition);
  if (editor.lowering.split.count > 0)
    add_splitting(&editor, &emission);
  if (editor.lowering.spaced.count > 0)
    add_address_spaces(&editor);
}

void warn_of_omitted_lowering(const PatchPlan *plan, const Addition *addition) {
  Lowering lowering = lowering_of(plan->arena, addition->missing);
  if (is_needed(&lowering))
    explain_by_hand(
        plan, &lowering,
        report(plan->diagnostics, SEVERITY_WARNING, NO_SPAN, "lowering-needed",
               "--emit leaves out `lowering`, without which llc cannot select "
               "some intrinsics of %s",
               addition->spec->name));
}
