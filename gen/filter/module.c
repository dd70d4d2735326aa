// The C API cannot give the parser a data layout, so the layout is prepended to
// the text.
#include "filter/module.h"

#include "base/buffer.h"
#include "base/text.h"

#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>

static bool read_input(Diagnostics *diagnostics, const char *path,
                       Buffer *input) {
  LLVMMemoryBufferRef bytes = NULL;
  char *message = NULL;
  if (path ? LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message)
           : LLVMCreateMemoryBufferWithSTDIN(&bytes, &message)) {
    report_unusable(diagnostics, "missing-file", "cannot read %s: %s",
                    path ? path : "standard input", message);
    LLVMDisposeMessage(message);
    return false;
  }
  buffer_append(input, LLVMGetBufferStart(bytes), LLVMGetBufferSize(bytes));
  LLVMDisposeMemoryBuffer(bytes);
  return true;
}

static LLVMModuleRef parse(Diagnostics *diagnostics, LLVMContextRef context,
                           const Buffer *input) {
  LLVMMemoryBufferRef bytes = LLVMCreateMemoryBufferWithMemoryRangeCopy(
      input->data, input->size, "input");
  LLVMModuleRef module = NULL;
  char *message = NULL;
  if (LLVMParseIRInContext(context, bytes, &module, &message))
    report_error(diagnostics, NO_SPAN, "bad-call", "this is no LLVM IR: %.*s",
                 (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
  return module;
}

// Asks the real back end for the data layout, passing on llc's flag for short
// pointers. Returns NULL if it reported that the triple is not NVPTX.
static const char *layout_of(Diagnostics *diagnostics, const char *triple,
                             const char *short_pointer_flag) {
  const char *words[] = {"llc", short_pointer_flag};
  LLVMParseCommandLineOptions(short_pointer_flag ? 2 : 1, words, NULL);
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMTargetRef target = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, NULL)) {
    report_unusable(diagnostics, "usage",
                    "'%s' is not an NVPTX triple; give one with -mtriple",
                    triple);
    return NULL;
  }
  LLVMTargetMachineRef machine =
      LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelDefault,
                              LLVMRelocDefault, LLVMCodeModelDefault);
  LLVMTargetDataRef data = LLVMCreateTargetDataLayout(machine);
  char *text = LLVMCopyStringRepOfTargetData(data);
  const char *layout = text_copy(diagnostics->arena, text, strlen(text));
  LLVMDisposeMessage(text);
  LLVMDisposeTargetData(data);
  LLVMDisposeTargetMachine(machine);
  return layout;
}

// Parses the module in a separate context, so that the types in the real
// context keep their names.
static const char *triple_in(Diagnostics *diagnostics, const Buffer *input) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = parse(diagnostics, context, input);
  const char *triple =
      module ? text_format(diagnostics->arena, "%s", LLVMGetTarget(module))
             : NULL;
  LLVMContextDispose(context);
  return triple;
}

LLVMModuleRef read_module(Diagnostics *diagnostics,
                          const FilterOptions *options,
                          LLVMContextRef context) {
  Buffer input = {.arena = diagnostics->arena};
  Buffer text = input;
  if (!read_input(diagnostics, options->input, &input))
    return NULL;
  const char *triple =
      options->triple ? options->triple : triple_in(diagnostics, &input);
  const char *layout =
      triple ? layout_of(diagnostics, triple, options->short_pointer_flag)
             : NULL;
  if (!layout)
    return NULL;
  // Bitcode needs no layout, since it records every alignment. No newline is
  // added, so that line numbers stay the same.
  if (!text_starts_with(buffer_text(&input), "BC\xc0\xde"))
    buffer_printf(&text, "target datalayout = \"%s\" ", layout);
  buffer_append(&text, input.data, input.size);
  LLVMModuleRef module = parse(diagnostics, context, &text);
  if (module)
    LLVMSetDataLayout(module, layout);
  return module;
}
