// Each command consists of a description, from which its argument parser and
// its --help are derived, and a function that calls the library. main.c lists
// them.
#ifndef PTXSPEC_CLI_COMMAND_H
#define PTXSPEC_CLI_COMMAND_H

#include "base/diagnostics.h"
#include "emit/emit.h"
#include "patch/tree.h"

// In an option's help, this stands for the kinds of output and their default.
#define KINDS_HELP "<kinds>"

typedef struct Option {
  const char *name;  // Without the dashes.
  char letter;       // 0 if it has no short form.
  const char *value; // What --help calls its value; NULL for a plain flag.
  const char *help;
} Option;

typedef struct Command Command;

typedef struct Invocation {
  Arena *arena;
  // After `run`, these are printed and set the exit status.
  Diagnostics *diagnostics;
  const Command *command;
  const char *program; // argv[0]
  const char **values; // One per option. Read them with option_value.
  Strings operands;    // The words that are not options.
  Buffer out;          // Goes to standard output after `run`.
} Invocation;

struct Command {
  const char *name;
  const char *operands; // For the usage line: "NAME [SPEC...]".
  const char *summary;  // One line, as a sentence.
  const char *description;
  const char *example;   // Lines of shell.
  const Option *options; // Ended by an entry with no name.
  // Returns a status for a failure that has no diagnostic, such as a finding.
  ExitStatus (*run)(Invocation *invocation);
};

extern const Command generate_command, list_command, explain_command,
    scan_command, verify_command, coverage_command, draft_command,
    patch_command, audit_command;

// Ended by NULL.
extern const Command *const commands[];

// help.c
extern const char program_summary[], spec_help[];
// "-o, --output DIR"
const char *option_term(Arena *arena, const Option *option);
const char *option_help(Arena *arena, const Option *option);
void write_program_help(Buffer *out);
void write_command_help(Buffer *out, const Command *command);

// manual.c
void write_man_page(Buffer *out);
// completion.c
void write_bash_completion(Buffer *out);

// arguments.c: fills the invocation from the words after the program's name, of
// which the first is the command's. Returns false after an error.
bool parse_arguments(Invocation *invocation, int argc, char **argv,
                     bool *wants_help);

// The option's last value, "" for a flag that was given, or NULL.
const char *option_value(const Invocation *invocation, const char *name);

// Each of these leaves its result alone if the option was not given. If the
// value is wrong, it reports that with a suggestion and returns false.

// Reads a comma-separated list of `choices`, and sets the bit at each one's
// index.
bool option_choices(Invocation *invocation, const char *name, Strings choices,
                    unsigned *chosen);
// --emit
bool option_output_kinds(Invocation *invocation, OutputKinds *kinds);
// --llvm
bool option_llvm_release(Invocation *invocation, const LlvmRelease **llvm);
// --target and --ptx
bool option_target(Invocation *invocation, const Isa *isa,
                   const Target **target);
bool option_ptx(Invocation *invocation, const Isa *isa, PtxVersion *ptx);
// --tree, which is required, and --llvm-bin
bool option_tree(Invocation *invocation, TreeOptions *tree);
// --llvm-bin, and --ptxas
ToolchainOptions option_tools(const Invocation *invocation);
// Returns stderr if a progress line can be drawn there, and NULL otherwise.
FILE *progress_stream(void);

// The values that --emit and --llvm accept.
Strings output_kind_names(Arena *arena);
Strings release_names(Arena *arena);

// Reports wrong usage, with a pointer to the command's --help.
PRINTF_LIKE(2, 3)
Diagnostic *usage_error(Invocation *invocation, const char *format, ...);
// Returns the first diagnostic of that name, or NULL, which add_note ignores.
Diagnostic *first_diagnostic(const Invocation *invocation, const char *name);
// For a word that was taken for a SPEC and is none, says where it may belong.
void advise_on_stray_word(Invocation *invocation, const char *advice);

#endif
