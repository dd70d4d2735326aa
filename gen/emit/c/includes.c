#include "emit/c/includes.h"

#include "base/embedded.h"
#include "base/text.h"

typedef struct IncludeList {
  const char *header;
  bool is_umbrella;
  Strings families;
} IncludeList;

typedef VEC(IncludeList) IncludeLists;

// Lines for one header follow each other.
static IncludeLists read_lists(Arena *arena) {
  IncludeLists lists = {0};
  Strings lines = text_split(arena, embedded_file("c_headers.txt")->text, '\n');
  VEC_EACH(const char *, line, lines) {
    Strings words = text_split(arena, text_replace(arena, line, "\r", ""), ' ');
    if (words.count < 3 || line[0] == '#')
      continue;
    const char *header = words.items[0];
    if (lists.count == 0 || !text_equal(VEC_LAST(lists).header, header))
      VEC_PUSH(arena, &lists,
               (IncludeList){.header = header,
                             .is_umbrella = text_equal(words.items[1], "=")});
    for (uint32_t i = 2; i < words.count; i++)
      VEC_PUSH(arena, &VEC_LAST(lists).families, words.items[i]);
  }
  return lists;
}

void write_related_includes(Buffer *out, const Spec *spec) {
  IncludeLists lists = read_lists(out->arena);
  VEC_EACH(IncludeList, list, lists) {
    if (list.is_umbrella || !text_equal(list.header, spec->name))
      continue;
    VEC_EACH(const char *, family, list.families) {
      buffer_line(out, "#if __has_include(\"%s.h\")\n#include \"%s.h\"\n#endif",
                  family, family);
    }
  }
}

static bool has_header(const Model *model, const char *name) {
  VEC_EACH(const Spec *, spec, model->specs) {
    if (spec->forms.count > 0 && text_equal(spec->name, name))
      return true;
  }
  return false;
}

void emit_umbrella_headers(Emission *emission) {
  IncludeLists lists = read_lists(emission->arena);
  VEC_EACH(IncludeList, list, lists) {
    bool is_wanted =
        list.is_umbrella && !has_header(emission->model, list.header);
    VEC_EACH(const char *, family, list.families) {
      is_wanted &= has_header(emission->model, family);
    }
    if (!is_wanted)
      continue;
    Buffer *out =
        emit_file(emission, NULL, "//", "include/ptx/%s.h", list.header);
    buffer_puts(out, "// The wrappers of several families at once.\n");
    VEC_EACH(const char *, family, list.families) {
      buffer_line(out, "#include \"%s.h\"", family);
    }
  }
}
