// Reads the always-visible sets into the model's Isa. They are read straight
// from the tree, since evaluating a set's requirements needs the targets.
#include "expand/sets.h"

#include "base/input_limits.h"
#include "base/text.h"

enum { LARGEST_NUMBER = 100000 };

static RowNodes rows_of(Expander *expander, const Unit *unit,
                        const char *name) {
  Span span = {unit->file->source, 0, 0};
  VEC_EACH(const SetNode *, set, unit->file->sets) {
    if (!text_equal(set->name.text, name))
      continue;
    span = set->name.span;
    bool has_modifiers = set->rows.count > 0;
    VEC_EACH(const RowNode *, row, set->rows) {
      has_modifiers &= row->value->kind == EXPR_MODIFIER;
    }
    if (has_modifiers && set->rows.count <= MAX_TARGETS)
      return set->rows;
  }
  add_note(report_error(expander->diagnostics, span, "invalid-prelude",
                        "this file needs a set '%s' of 1 to %d .values", name,
                        MAX_TARGETS),
           NO_SPAN, "a spec with this file name replaces the built-in one");
  return (RowNodes){0};
}

// A column that must be there is looked up with `is_required`.
static const Expr *column_of(Expander *expander, const RowNode *row,
                             const char *name, bool is_required) {
  const Expr *value = row_node_column(row, name);
  if (!value && is_required)
    report_error(expander->diagnostics, row->value->span, "invalid-prelude",
                 "this row needs a column '%s'", name);
  return value;
}

static int number_in(Expander *expander, const RowNode *row, const char *name,
                     bool is_required) {
  const Expr *value = column_of(expander, row, name, is_required);
  if (!value)
    return 0;
  if (value->kind == EXPR_INTEGER && value->number >= 0 &&
      value->number <= LARGEST_NUMBER)
    return (int)value->number;
  report_error(expander->diagnostics, value->span, "invalid-prelude",
               "'%s' must be a number from 0 to %d", name, LARGEST_NUMBER);
  return 0;
}

// Reads a column that is copied unescaped into generated code.
static const char *code_in(Expander *expander, const RowNode *row,
                           const char *name, bool is_required) {
  const Expr *value = column_of(expander, row, name, is_required);
  for (const char *c = value ? value->text : ""; *c; c++)
    if (!is_word_char(*c) && !strchr(" .:<>", *c))
      report_error(expander->diagnostics, value->span, "invalid-prelude",
                   "'%s' must be a name or a type", name);
  return value ? value->text : NULL;
}

static void read_versions(Expander *expander, RowNodes rows) {
  Isa *isa = &expander->model->isa;
  VEC_EACH(const RowNode *, row, rows) {
    PtxVersion version = ptx_version_parse(row->value->text + 1);
    if (version <= (row_index ? VEC_LAST(isa->versions).version : 0))
      report_error(expander->diagnostics, row->value->span, "invalid-prelude",
                   "versions are written like .8.6, oldest first");
    VEC_PUSH(expander->arena, &isa->versions,
             (IsaVersion){version, number_in(expander, row, "llvm", false)});
  }
}

static Target *read_target(Expander *expander, const RowNode *row) {
  const Isa *isa = &expander->model->isa;
  Target *target = NEW(expander->arena, Target);
  target->name = row->value->text + 1;
  target->index = isa->targets.count;
  target->sm = number_in(expander, row, "sm", true);
  target->first_llvm = number_in(expander, row, "llvm", false);
  const char *kind = code_in(expander, row, "kind", false);
  if (kind)
    target->kind = text_equal(kind, "f") ? TARGET_FAMILY : TARGET_ARCH;
  if (row->requirement && row->requirement->kind == EXPR_PTX)
    target->first_ptx = ptx_version_parse(row->requirement->text);
  if (!isa_version(isa, target->first_ptx) ||
      (kind && !text_equal(kind, "a") && !text_equal(kind, "f")) ||
      (target->index > 0 && target->sm < VEC_LAST(isa->targets)->sm))
    report_error(expander->diagnostics, row->value->span, "invalid-prelude",
                 "targets are listed in order of 'sm', each with a kind of "
                 "\"a\", \"f\" or none, and require one listed PTX version");
  return target;
}

static const Target *related_target(Expander *expander, const RowNode *row,
                                    const char *name) {
  const Target *target = isa_target(&expander->model->isa, name);
  if (!target)
    report_error(expander->diagnostics, row->value->span, "unknown-name",
                 "no target named '%s'", name);
  return target;
}

static void read_targets(Expander *expander, RowNodes rows) {
  Arena *arena = expander->arena;
  Target *targets[MAX_TARGETS];
  VEC_EACH(const RowNode *, row, rows) {
    targets[row_index] = read_target(expander, row);
    VEC_PUSH(arena, &expander->model->isa.targets, targets[row_index]);
  }
  VEC_EACH(const RowNode *, row, rows) {
    Target *target = targets[row_index];
    const char *successor = code_in(expander, row, "successor", false);
    if (successor)
      target->successor =
          related_target(expander, row, successor + (*successor == '.'));
    const char *listed = code_in(expander, row, "families", false);
    Strings families = text_split(arena, listed ? listed : "", ' ');
    VEC_EACH(const char *, family, families) {
      VEC_PUSH(arena, &target->covered_by,
               related_target(expander, row, family));
    }
  }
}

static const Space *read_space(Expander *expander, const RowNode *row) {
  Space *space = NEW(expander->arena, Space);
  space->name = row->value->text;
  space->addrspace = number_in(expander, row, "addrspace", true);
  space->llvm_type = code_in(expander, row, "llvm", false);
  space->address_bits = number_in(expander, row, "bits", true);
  space->cvta = code_in(expander, row, "cvta", false);
  space->cuda_test = code_in(expander, row, "cuda", false);
  space->has_absolute_addresses = number_in(expander, row, "absolute", false);
  return space;
}

static const ScalarType *read_type(Expander *expander, const RowNode *row) {
  Arena *arena = expander->arena;
  ScalarType *type = NEW(arena, ScalarType);
  type->name = row->value->text + 1;
  type->bits = number_in(expander, row, "bits", true);
  type->is_signed = number_in(expander, row, "signed", false) != 0;
  type->value_type = code_in(expander, row, "vt", false);
  type->is_integer = !type->value_type;
  if (type->is_integer)
    type->value_type = text_format(arena, "i%d", type->bits);
  type->ir_type = code_in(expander, row, "ir", false);
  if (!type->ir_type)
    type->ir_type = type->value_type;
  type->llvm_type = code_in(expander, row, "llvm", false);
  if (!type->llvm_type)
    type->llvm_type = text_format(arena, "llvm_%s_ty", type->value_type);
  type->c_type = code_in(expander, row, "c", true);
  type->constraint = code_in(expander, row, "asm", true);
  type->module_mode = code_in(expander, row, "mode", false);
  if (type->bits == 0)
    report_error(expander->diagnostics, row->value->span, "invalid-prelude",
                 "a type has at least one bit");
  return type;
}

static void read_types(Expander *expander, RowNodes rows) {
  Isa *isa = &expander->model->isa;
  VEC_EACH(const RowNode *, row, rows) {
    VEC_PUSH(expander->arena, &isa->types, read_type(expander, row));
  }
  VEC_EACH(const RowNode *, row, rows) {
    const char *name = code_in(expander, row, "carrier", false);
    ScalarType *type = (ScalarType *)isa->types.items[row_index];
    type->carrier = name ? isa_type(isa, name + (*name == '.')) : NULL;
    if (name && (!type->carrier || type->carrier->bits <= type->bits))
      report_error(expander->diagnostics, row->value->span, "invalid-prelude",
                   "'carrier' must name a wider type");
  }
}

// Reads a column of PTX, which must be one line because of how probes use it.
static const char *ptx_in(Expander *expander, const RowNode *row,
                          const char *name) {
  const Expr *value = row_node_column(row, name);
  if (value && strchr(value->text, '\n'))
    report_error(expander->diagnostics, value->span, "invalid-prelude",
                 "'%s' must be one line of PTX", name);
  return value ? value->text : NULL;
}

static const SymbolKind *read_symbol(Expander *expander, const RowNode *row) {
  SymbolKind *symbol = NEW(expander->arena, SymbolKind);
  const Expr *prose = row_node_column(row, "prose");
  *symbol = (SymbolKind){row->value->text + 1, ptx_in(expander, row, "inside"),
                         ptx_in(expander, row, "outside"),
                         number_in(expander, row, "list", false) != 0,
                         prose ? prose->text : NULL};
  return symbol;
}

// 1 or 2 if the column has the first or the second word, and 0 if it is absent.
static int choice_in(Expander *expander, const RowNode *row, const char *name,
                     const char *first, const char *second) {
  const Expr *value = row_node_column(row, name);
  if (!value || text_equal(value->text, first))
    return value != NULL;
  if (!text_equal(value->text, second))
    report_error(expander->diagnostics, value->span, "invalid-prelude",
                 "'%s' must be \"%s\" or \"%s\"", name, first, second);
  return 2;
}

static const PropertyType *read_property(Expander *expander, const RowNode *row,
                                         uint32_t index) {
  PropertyType *property = NEW(expander->arena, PropertyType);
  *property = (PropertyType){
      row->value->text + 1,
      index,
      (PropertySubject)choice_in(expander, row, "of", "value", "pointer"),
      (PropertyArgument)choice_in(expander, row, "takes", "number",
                                  "locations"),
      number_in(expander, row, "result", false) != 0,
      number_in(expander, row, "llvm", false),
      number_in(expander, row, "hint", false) != 0};
  return property;
}

// Specs do not see these sets, and a copy of the prelude may leave them out, so
// that neither breaks when ptxspec gains one.
static RowNodes hidden_rows(Expander *expander, Loader *loader,
                            const Unit *prelude, const char *name) {
  VEC_EACH(SetNode *, set, prelude->file->sets) {
    if (text_equal(set->name.text, name)) {
      set->is_hidden = true;
      return rows_of(expander, prelude, name);
    }
  }
  return hidden_rows(expander, loader,
                     load_builtin(loader, "prelude" SPEC_EXTENSION), name);
}

static EffectRule read_effect_rule(Expander *expander, const RowNode *row) {
  const Expr *effect = column_of(expander, row, "effect", true);
  const Expr *because = column_of(expander, row, "because", true);
  EffectRule rule = {
      .modifier = row->value->text,
      .effect = effect ? effect_named(effect->text) : EFFECT_NONE,
      .because = because ? because->text : "",
      .only_warns = number_in(expander, row, "warns", false) != 0,
      .span = row->value->span};
  if (effect && !rule.effect)
    report_error(expander->diagnostics, effect->span, "unknown-name",
                 "no effect named '%s' can be required", effect->text);
  return rule;
}

static Strings hidden_values(Expander *expander, Loader *loader,
                             const Unit *prelude, const char *name) {
  Strings values = {0};
  RowNodes rows = hidden_rows(expander, loader, prelude, name);
  VEC_EACH(const RowNode *, row, rows) {
    VEC_PUSH(expander->arena, &values, row->value->text);
  }
  return values;
}

static void read_opcode_sets(Expander *expander, Loader *loader,
                             const Unit *prelude) {
  Model *model = expander->model;
  model->generic_opcodes =
      hidden_values(expander, loader, prelude, "generic_opcodes");
  model->compound_opcodes =
      hidden_values(expander, loader, prelude, "compound_opcodes");
  model->constant_reads =
      hidden_values(expander, loader, prelude, "constant_reads");
  model->unordered_accesses =
      hidden_values(expander, loader, prelude, "unordered_accesses");
  RowNodes rules = hidden_rows(expander, loader, prelude, "operand_rules");
  VEC_EACH(const RowNode *, row, rules) {
    OperandRule rule = {
        .beginning = row->value->text,
        .takes_wider = number_in(expander, row, "wider", false),
        .has_optional_braces = number_in(expander, row, "braces", false),
        .takes_special = number_in(expander, row, "special", false),
        .takes_names = number_in(expander, row, "names", false),
        .takes_constants = number_in(expander, row, "constants", false)};
    VEC_PUSH(expander->arena, &model->operand_rules, rule);
  }
}

// A user's copy of targets.ptxspec may lack a target that a row names. That row
// is then ignored.
static void read_directives(Expander *expander, RowNodes rows) {
  Diagnostics ignored = {.arena = expander->arena};
  Expander quiet = *expander;
  quiet.diagnostics = &ignored;
  expander->model->directives.arena = expander->arena;
  VEC_EACH(const RowNode *, row, rows) {
    const Availability *needs =
        row->requirement ? evaluate_requirement(&quiet, row->requirement)
                         : NULL;
    if (needs)
      map_add(&expander->model->directives, row->value->text + 1, needs);
  }
}

bool read_isa(Expander *expander, Loader *loader, const Unit *targets,
              const Unit *prelude) {
  Arena *arena = expander->arena;
  Model *model = expander->model;
  size_t errors_before = expander->diagnostics->error_count;
  model->isa.arena = arena;
  model->isa.availabilities = availability_pool_new(arena);
  read_versions(expander, rows_of(expander, targets, "ptx_versions"));
  read_targets(expander, rows_of(expander, targets, "ptx_targets"));
  RowNodes spaces = rows_of(expander, prelude, "state_spaces");
  VEC_EACH(const RowNode *, row, spaces) {
    VEC_PUSH(arena, &model->isa.spaces, read_space(expander, row));
  }
  read_types(expander, rows_of(expander, prelude, "ptx_types"));
  RowNodes symbols = hidden_rows(expander, loader, prelude, "ptx_symbols");
  VEC_EACH(const RowNode *, row, symbols) {
    VEC_PUSH(arena, &model->isa.symbols, read_symbol(expander, row));
  }
  RowNodes properties =
      hidden_rows(expander, loader, prelude, "llvm_properties");
  VEC_EACH(const RowNode *, row, properties) {
    VEC_PUSH(arena, &model->isa.properties,
             read_property(expander, row, row_index));
  }
  read_opcode_sets(expander, loader, prelude);
  RowNodes rules = rows_of(expander, prelude, "required_effects");
  VEC_EACH(const RowNode *, row, rules) {
    VEC_PUSH(arena, &model->effect_rules, read_effect_rule(expander, row));
  }
  RowNodes directives =
      hidden_rows(expander, loader, prelude, "ptx_directives");
  if (expander->diagnostics->error_count > errors_before)
    return false;
  read_directives(expander, directives);
  return true;
}
