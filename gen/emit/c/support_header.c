// Writes the header that all device headers include, from data/device*.h and
// from the targets and state spaces.
#include "base/text.h"
#include "emit/c/c_text.h"
#include "emit/c/include_guard.h"
#include "emit/c/includes.h"
#include "emit/c/support.h"
#include "emit/emitters.h"

#include <ctype.h>

// Only nvcc distinguishes an `f` target from a plain one. Both nvcc and clang
// mark an `a` target with a macro that is named after it, and a header that was
// included earlier may not have known that target.
static void write_target_kind(Buffer *out, const Isa *isa) {
  Strings tests = {0};
  VEC_EACH(const Target *, target, isa->targets) {
    if (target->kind == TARGET_ARCH)
      VEC_PUSH(out->arena, &tests,
               text_format(out->arena, "defined(__CUDA_ARCH_FEAT_SM%d_ALL)",
                           target->sm));
  }
  VEC_PUSH(out->arena, &tests, "defined(__CUDA_ARCH_SPECIFIC__)");
  buffer_puts(out, "// The suffix of the compiler's target.\n");
  c_directive(out, "#if ", tests, "");
  buffer_puts(
      out,
      "#undef PTXSPEC_SUFFIX\n#define PTXSPEC_SUFFIX 'a'\n"
      "#elif defined(__CUDA_ARCH_FAMILY_SPECIFIC__)\n"
      "#define PTXSPEC_SUFFIX 'f'\n"
      "#elif !defined(PTXSPEC_SUFFIX)\n#define PTXSPEC_SUFFIX 0\n#endif\n");
}

// C lets two headers define the same macro if the definitions are identical. A
// family may have gained a member between their runs, which matters only when
// compiling for that member.
static void write_target_macro(Buffer *out, const Isa *isa,
                               const Target *required) {
  Arena *arena = out->arena;
  const char *name = target_macro(arena, required);
  if (required->kind == TARGET_PLAIN) {
    buffer_line(out, "#define %s (PTXSPEC_SM >= %d)", name, required->sm);
    return;
  }
  Strings tests = {0};
  VEC_EACH(const Target *, target, isa->targets) {
    if (target_meets(target, required))
      VEC_PUSH(arena, &tests, exact_target_test(arena, target));
  }
  bool is_family = required->kind == TARGET_FAMILY;
  if (is_family)
    buffer_line(out, "#ifndef %s", name);
  c_directive(out, text_format(arena, "#define %s (", name), tests, ")");
  if (!is_family)
    return;
  c_directive(out, text_format(arena, "#elif %s != (", name), tests, ")");
  buffer_line(out,
              "#error \"two runs of ptxspec disagree on whether this target "
              "is in %s\"\n#endif",
              required->name);
}

// CUDA names a space's conversions after its test: __isShared has
// __cvta_generic_to_shared.
static const char *cuda_space_name(Arena *arena, const Space *space) {
  char *name = text_replace(arena, space->cuda_test, "__is", "");
  name[0] = (char)tolower((unsigned char)name[0]);
  return name;
}

// The compilers can optimize through their own address conversions, but not
// through inline asm. The spaces that CUDA has functions for are also those
// that every clang converts. A CTA's shared memory is a part of its cluster's,
// with the same addresses, so one conversion serves both.
static void write_space(Buffer *out, const Space *space) {
  Arena *arena = out->arena;
  const char *head = text_format(arena, "%s, uint%d_t, \"%s\"",
                                 text_identifier(arena, space->name + 1),
                                 space->address_bits, space->cvta + 1);
  if (space->cuda_test)
    buffer_line(out, "PTXSPEC_BUILTIN_SPACE(%s, %d, %s)", head,
                space->addrspace, cuda_space_name(arena, space));
  else if (is_shared_space(space))
    buffer_line(out, "PTXSPEC_BUILTIN_SPACE(%s, 3, shared)", head);
  else
    buffer_line(out, "PTXSPEC_ASM_SPACE(%s)", head);
}

// Writes the conversion back to a generic pointer. In this direction a cluster
// cannot share the CTA's conversion: the compiler would access the memory with
// instructions that reach only the CTA's own.
static void write_space_return(Buffer *out, const Space *space) {
  Arena *arena = out->arena;
  const char *name = text_identifier(arena, space->name + 1);
  if (space->cuda_test)
    buffer_line(out, "PTXSPEC_BUILTIN_FROM(%s, \"%s\", %d, %s)", name,
                space->cvta + 1, space->addrspace,
                cuda_space_name(arena, space));
  else
    buffer_line(out, "PTXSPEC_ASM_FROM(%s, \"%s\")", name, space->cvta + 1);
}

static void write_spaces(Buffer *out, const Isa *isa, const char *data_file,
                         void (*write_one)(Buffer *, const Space *)) {
  c_copy_data(out, data_file);
  buffer_puts(out, "\n#if PTXSPEC_HAS_WRAPPERS\n");
  VEC_EACH(const Space *, space, isa->spaces) {
    if (space->cvta)
      write_one(out, space);
  }
  buffer_puts(out, "#endif\n");
}

static void write_calls(Buffer *out) {
  buffer_putc(out, '\n');
  c_copy_data(out, "device_lists.h");
  write_list_macros(out, 1, LONGEST_LIST);
  buffer_puts(out, "\n#if PTXSPEC_HAS_WRAPPERS\n");
  c_copy_data(out, "device_calls.h");
  buffer_puts(out, "\n#ifdef __cplusplus\n");
  c_copy_data(out, "device_calls_cxx.h");
  buffer_puts(out, "\n#else // C\n");
  c_copy_data(out, "device_calls_c.h");
  buffer_puts(out, "#endif\n#endif // PTXSPEC_HAS_WRAPPERS\n\n");
  c_copy_data(out, "device_version.h");
}

// The part that ptxspec's first release had keeps its guard, so that the
// headers of that release combine with these in either order.
static void write_definitions(Buffer *out, const Isa *isa) {
  Buffer body = {.arena = out->arena};
  buffer_puts(&body, "#ifndef PTXSPEC_SUPPORT_DEVICE_H\n"
                     "#define PTXSPEC_SUPPORT_DEVICE_H\n\n");
  write_spaces(&body, isa, "device.h", write_space);
  buffer_puts(&body, "#endif // PTXSPEC_SUPPORT_DEVICE_H\n\n");
  write_spaces(&body, isa, "device_values.h", write_space_return);
  write_calls(&body);
  write_exclusively(out, "DEFINITIONS", NULL, DEVICE_SUPPORT, &body);
}

// The last LLVM release that the Isa names is still in development, so no limit
// is written for it.
static void write_clang_versions(Buffer *out, const Isa *isa) {
  buffer_puts(out, "\n// The newest PTX version that clang knows.\n"
                   "#ifdef PTXSPEC_CLANG_PTX\n");
  IsaVersion last = {0};
  VEC_EACH(IsaVersion, next, isa->versions) {
    if (!next.first_llvm)
      continue;
    if (last.first_llvm && next.first_llvm > last.first_llvm)
      buffer_line(out,
                  "#elif defined(__clang__) && __clang_major__ < %d\n"
                  "#define PTXSPEC_CLANG_PTX %d",
                  next.first_llvm, last.version);
    last = next;
  }
  buffer_puts(out, "#else\n#define PTXSPEC_CLANG_PTX 999\n#endif\n");
}

static void write_targets(Buffer *out, const Isa *isa) {
  Buffer body = {.arena = out->arena};
  write_target_kind(&body, isa);
  buffer_puts(&body, "\n// True, also in #if, where the compiler's target "
                     "meets the requirement.\n");
  VEC_EACH(const Target *, target, isa->targets) {
    write_target_macro(&body, isa, target);
  }
  write_clang_versions(&body, isa);
  write_once(out, "TARGETS", &body);
}

void emit_header_shared(Emission *emission) {
  Buffer *out = emit_file(emission, NULL, "//", "include/ptx/" DEVICE_SUPPORT);
  c_comment(out,
            "What the device headers share. The manual's page on C headers "
            "says which names are for users; the rest may change.");
  write_definitions(out, &emission->model->isa);
  buffer_putc(out, '\n');
  write_targets(out, &emission->model->isa);
  emit_umbrella_headers(emission);
}
