#include "tools/cubin.h"

#include "base/files.h"
#include "base/text.h"

#define ELF_MAGIC "\177ELF"
#define CODE_SECTION ".text."

// Byte offsets within the ELF64 file header and within a section header.
enum {
  TABLE_AT = 40,
  SECTION_COUNT_AT = 60,
  NAMES_INDEX_AT = 62,
  HEADER_SIZE = 64,
  SECTION_START_AT = 24,
  SECTION_SIZE_AT = 32,
};

static uint64_t little_endian(const char *at, int size) {
  uint64_t value = 0;
  while (size-- > 0)
    value = value << 8 | (unsigned char)at[size];
  return value;
}

// Empty if the section has no bytes in the file.
static MachineCode section_bytes(MachineCode file, const char *header) {
  uint64_t start = little_endian(header + SECTION_START_AT, 8);
  uint64_t size = little_endian(header + SECTION_SIZE_AT, 8);
  if (start > file.size || size > file.size - start)
    return (MachineCode){file.bytes, 0};
  return (MachineCode){file.bytes + start, size};
}

static void read_sections(Map *kernels, MachineCode file) {
  uint64_t table = little_endian(file.bytes + TABLE_AT, 8);
  uint64_t count = little_endian(file.bytes + SECTION_COUNT_AT, 2);
  uint64_t names_index = little_endian(file.bytes + NAMES_INDEX_AT, 2);
  if (table > file.size || count * HEADER_SIZE > file.size - table ||
      names_index >= count)
    return;
  const char *headers = file.bytes + table;
  MachineCode names =
      section_bytes(file, headers + (names_index * HEADER_SIZE));
  for (uint64_t i = 0; i < count; i++) {
    const char *header = headers + (i * HEADER_SIZE);
    uint64_t name = little_endian(header, 4);
    if (name >= names.size ||
        !text_starts_with(names.bytes + name, CODE_SECTION))
      continue;
    MachineCode *code = NEW(kernels->arena, MachineCode);
    *code = section_bytes(file, header);
    map_add(kernels, names.bytes + name + strlen(CODE_SECTION), code);
  }
}

bool read_cubin(Map *kernels, const char *path) {
  MachineCode file = {0};
  file.bytes = read_file(kernels->arena, path, &file.size);
  if (!file.bytes || !text_starts_with(file.bytes, ELF_MAGIC))
    return false;
  if (file.size >= HEADER_SIZE)
    read_sections(kernels, file);
  return true;
}
