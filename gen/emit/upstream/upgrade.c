// Writes the AutoUpgrade.cpp cases that keep IR with an intrinsic's old name
// working. A rename keeps the signature, so LLVM's own UpgradeIntrinsicCall
// moves the calls once it is given the new declaration.
#include "emit/upstream/upstream.h"

#include "base/text.h"
#include "emit/emitters.h"
#include "lower/ir.h"

// The cases that one StringSwitch can serve.
typedef struct CaseGroup {
  const char *guard; // What makes `types` safe to evaluate, or "".
  const char *types; // The overloaded types as C++, or "".
  Buffer cases;
} CaseGroup;

typedef VEC(CaseGroup) CaseGroups;

const char *old_callee(Arena *arena, const char *old_name,
                       const Binding *binding) {
  return text_format(arena, "%s%s", old_name,
                     ir_callee(arena, binding) +
                         strlen(binding->intrinsic->name));
}

static CaseGroup *group_for(Arena *arena, CaseGroups *groups,
                            const Intrinsic *intrinsic) {
  Strings types = {0}, guards = {0};
  uint32_t result_count = intrinsic->results.count;
  VEC_EACH_REF(const Parameter *, result, intrinsic->results) {
    if (!result->is_overloaded)
      continue;
    VEC_PUSH(arena, &types,
             result_count == 1
                 ? "F->getReturnType()"
                 : text_format(arena,
                               "F->getReturnType()->getContainedType(%u)",
                               result_index));
    if (result_count > 1)
      strings_add(
          arena, &guards,
          text_format(arena, "F->getReturnType()->getNumContainedTypes() == %u",
                      result_count));
  }
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (!parameter->is_overloaded)
      continue;
    VEC_PUSH(arena, &types,
             text_format(arena, "F->getArg(%u)->getType()", parameter_index));
    strings_add(
        arena, &guards,
        text_format(arena, "F->arg_size() == %u", intrinsic->parameters.count));
  }
  CaseGroup wanted = {text_join(arena, guards, " && "),
                      text_join(arena, types, ", "),
                      {.arena = arena}};
  VEC_EACH_REF(CaseGroup *, group, *groups) {
    if (text_equal(group->guard, wanted.guard) &&
        text_equal(group->types, wanted.types))
      return group;
  }
  VEC_PUSH(arena, groups, wanted);
  return &VEC_LAST(*groups);
}

// Each line is at most LINE_WIDTH wide where the name allows: a long name is
// split after a dot into literals that C++ joins.
static void write_case(Buffer *out, const char *name, const char *enumerator) {
  enum { INDENT = 18, INNER = INDENT + sizeof(".Case(") - 1 };
  size_t start = out->size;
  buffer_line(out, "%*s.Case(\"%s\", Intrinsic::%s)", INDENT, "", name,
              enumerator);
  if (out->size - start <= LINE_WIDTH + 1)
    return;
  buffer_truncate(out, start);
  buffer_printf(out, "%*s.Case(\"", INDENT, "");
  Strings words = text_split(out->arena, name, '.');
  VEC_EACH(const char *, word, words) {
    if (word_index > 0)
      buffer_putc(out, '.');
    if (word_index > 0 && buffer_column(out) + strlen(word) + 2 > LINE_WIDTH)
      buffer_printf(out, "\"\n%*s\"", INNER, "");
    buffer_puts(out, word);
  }
  buffer_line(out, "\",\n%*sIntrinsic::%s)", INNER, "", enumerator);
}

static void write_group(Buffer *out, const CaseGroup *group) {
  buffer_line(out, "      if (Intrinsic::ID IID =");
  buffer_line(out, "              StringSwitch<Intrinsic::ID>(Name)");
  buffer_puts(out, buffer_text(&group->cases));
  buffer_line(out, "                  .Default(Intrinsic::not_intrinsic);");
  buffer_line(out, "          IID != Intrinsic::not_intrinsic%s%s) {",
              *group->guard ? " && " : "", group->guard);
  if (*group->types)
    buffer_line(out,
                "        NewFn = Intrinsic::getOrInsertDeclaration(\n"
                "            F->getParent(), IID, {%s});",
                group->types);
  else
    buffer_line(out, "        NewFn = Intrinsic::getOrInsertDeclaration("
                     "F->getParent(), IID);");
  buffer_line(out, "        return true;");
  buffer_line(out, "      }");
}

void write_upgrade_cases(Buffer *out, Intrinsics renamed) {
  Arena *arena = out->arena;
  CaseGroups groups = {0};
  VEC_EACH(const Intrinsic *, intrinsic, renamed) {
    Buffer *cases = &group_for(arena, &groups, intrinsic)->cases;
    Bindings overloads = ir_overloads(arena, intrinsic);
    VEC_EACH(const char *, old_name, intrinsic->old_names) {
      VEC_EACH(const Binding *, binding, overloads) {
        write_case(cases, short_name(old_callee(arena, old_name, binding)),
                   intrinsic_enumerator(intrinsic));
      }
    }
  }
  buffer_line(out, "      // Check for nvvm intrinsics that were renamed.");
  VEC_EACH_REF(const CaseGroup *, group, groups) { write_group(out, group); }
}

void emit_upgrade(Emission *emission, const Spec *spec) {
  Intrinsics renamed = {0};
  VEC_EACH(const Intrinsic *, intrinsic, spec->intrinsics) {
    if (intrinsic->old_names.count > 0)
      VEC_PUSH(emission->arena, &renamed, intrinsic);
  }
  if (renamed.count == 0)
    return;
  write_upgrade_cases(
      emit_file(emission, spec, "//", "upgrade/%s.inc", spec->name), renamed);
  write_upgrade_test(
      emit_file(emission, spec, ";", "upgrade/%s.ll", spec->name), renamed);
}
