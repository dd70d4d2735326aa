// Runs the ptxas inside NVRTC, with the command line and the messages of a real
// ptxas. NVRTC reads only CUDA, so the module becomes the inline asm of a
// kernel. NVRTC writes `.version` itself, so only that version can be
// assembled.
//
//   nvrtc_ptxas --help
//   nvrtc_ptxas [-arch=ARCH] [--output-file=CUBIN] FILE
#include "nvrtc.h"

#include <stdbool.h>

enum { PTXAS_FAILURE = 255, MOST_ARCHS = 256 };

#define VERSION ".version "
#define OUTPUT "--output-file="
#define FRONT_END "-arch=compute_"
// With FRONT_END, this word is put at the end of the module. It is a syntax
// error, which stops ptxas after its front end.
#define STOP "stop_after_the_front_end"
#define CLOSING_MESSAGE "Ptx assembly aborted due to errors"

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// NVRTC lists only SM numbers. The caller knows which of them really have an
// `a` or `f` target.
static void list_archs(void) {
  int count = 0, numbers[MOST_ARCHS];
  if (nvrtcGetNumSupportedArchs(&count) != 0 || count > MOST_ARCHS ||
      nvrtcGetSupportedArchs(numbers) != 0)
    fail("cannot list the targets");
  for (int i = 0; i < count; i++)
    printf("'sm_%d' 'sm_%da' 'sm_%df'\n", numbers[i], numbers[i], numbers[i]);
}

// Prints the PTX version in the error that ptxas gives for a newer one.
static int tell_version(void) {
  Program program = new_program("", "empty.cu");
  char *ptx = nvrtcCompileProgram(program, 0, NULL) ? NULL : ptx_of(program);
  const char *version = ptx ? strstr(ptx, VERSION) : NULL;
  if (!version)
    fail("cannot compile an empty program");
  version += strlen(VERSION);
  fprintf(stderr, "ptxas fatal   : current version is '%.*s'\n",
          (int)strcspn(version, "\n"), version);
  free(ptx);
  return PTXAS_FAILURE;
}

// The asm statement closes its own kernel, inserts the module, and opens
// another kernel to match the closing brace. A line marker preserves the
// module's line numbers.
static char *as_cuda(const char *module, const char *name, bool stops) {
  int line = 1;
  for (; starts_with(module, VERSION) || starts_with(module, ".target ") ||
         starts_with(module, ".address_size ");
       line++) {
    module += strcspn(module, "\n");
    module += *module == '\n';
  }
  char *source = NULL;
  FILE *out = open_memstream(&source, &(size_t){0});
  if (!out)
    fail("out of memory");
  fprintf(out,
          "__global__ void before() { asm volatile(R\"ptx(}\n"
          "# %d \"%s\"\n%s\n.entry after() { %s)ptx\"); }\n",
          line, name, module, stops ? STOP ";" : "");
  fclose(out);
  return source;
}

// Prints every message except the one for STOP, and returns whether that was
// the only error.
static bool print_log(char *log) {
  bool has_stopped = false, has_failed = false;
  for (char *line = strtok(log, "\n"); line; line = strtok(NULL, "\n")) {
    if (strstr(line, STOP)) {
      has_stopped = true;
    } else if (!strstr(line, CLOSING_MESSAGE)) {
      fprintf(stderr, "%s\n", line);
      has_failed |= strstr(line, "error   :") || strstr(line, "fatal   :");
    }
  }
  return has_stopped && !has_failed;
}

static int assemble(const char *module, const char *name, const char *arch,
                    const char *output) {
  bool stops = starts_with(arch, FRONT_END);
  char option[64];
  snprintf(option, sizeof option, "-arch=sm%s", strrchr(arch, '_'));
  char *source = as_cuda(module, name, stops);
  Program program = new_program(source, name);
  free(source);
  int error = nvrtcCompileProgram(program, 1, (char *[]){option});
  char *log = log_of(program);
  bool has_passed = print_log(log) || !error;
  free(log);
  if (!error && output) {
    size_t size = 0;
    char *cubin = fetch(program, nvrtcGetCUBINSize, nvrtcGetCUBIN, &size);
    write_file(output, cubin, size);
    free(cubin);
  }
  return has_passed ? 0 : PTXAS_FAILURE;
}

int main(int count, char **words) {
  const char *arch = NULL, *output = NULL, *name = NULL;
  for (int i = 1; i < count; i++) {
    if (strcmp(words[i], "--help") == 0) {
      list_archs();
      return 0;
    }
    if (starts_with(words[i], "-arch=") && strchr(words[i], '_'))
      arch = words[i];
    else if (starts_with(words[i], OUTPUT))
      output = words[i] + strlen(OUTPUT);
    else
      name = words[i];
  }
  // Without a target, the caller only wants to learn the version.
  if (!arch || !name)
    return tell_version();
  char *module = read_text(strcmp(name, "-") ? fopen(name, "rb") : stdin);
  int status = assemble(module, name, arch, output);
  free(module);
  return status;
}
