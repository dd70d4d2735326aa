// The file system. A function that fails returns false or NULL and leaves the
// cause in errno, for the caller to report.
#ifndef PTXSPEC_BASE_FILES_H
#define PTXSPEC_BASE_FILES_H

#include "base/vec.h"

#include <stdbool.h>

char *path_join(Arena *arena, const char *folder, const char *name);
// Returns "" for a name with no folder, so that path_join gives that name back.
char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
// Returns the absolute path, with symbolic links resolved. The file must exist.
char *path_resolve(Arena *arena, const char *path);
bool is_folder(const char *path);
bool is_file(const char *path);

// Returns the whole file, with a NUL after it. `size` may be NULL.
char *read_file(Arena *arena, const char *path, size_t *size);
// The same, but at most `limit` bytes of it.
char *read_file_start(Arena *arena, const char *path, size_t limit,
                      size_t *size);
// Creates any missing folders. The write is not atomic, so use write/ for files
// that belong to the user.
bool write_file(Arena *arena, const char *path, const char *text, size_t size);
bool make_folders(Arena *arena, const char *path);
// The names in a folder, sorted, without "." and "..".
bool list_folder(Arena *arena, const char *path, Strings *names);

#endif
