#include "base/files.h"

#include "base/buffer.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_join(Arena *arena, const char *folder, const char *name) {
  if (name[0] == '/')
    folder = "";
  bool needs_slash = *folder && !text_ends_with(folder, "/");
  return text_format(arena, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

char *path_folder(Arena *arena, const char *path) {
  size_t size = (size_t)(path_name(path) - path);
  return text_copy(arena, path, size > 1 ? size - 1 : size);
}

char *path_resolve(Arena *arena, const char *path) {
  char *resolved = realpath(path, NULL);
  if (!resolved)
    return NULL;
  char *kept = text_copy(arena, resolved, strlen(resolved));
  free(resolved);
  return kept;
}

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// Closes a file after a failure, and preserves errno.
static void abandon(int file) {
  int cause = errno;
  close(file);
  errno = cause;
}

char *read_file_start(Arena *arena, const char *path, size_t limit,
                      size_t *size) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return NULL;
  Buffer text = {.arena = arena};
  buffer_puts(&text, "");
  while (text.size < limit) {
    char chunk[64 * 1024];
    size_t wanted = limit - text.size;
    ssize_t got =
        read(file, chunk, wanted < sizeof chunk ? wanted : sizeof chunk);
    if (got == 0)
      break;
    if (got > 0) {
      buffer_append(&text, chunk, (size_t)got);
    } else if (errno != EINTR) {
      abandon(file);
      return NULL;
    }
  }
  close(file);
  if (size)
    *size = text.size;
  return text.data;
}

char *read_file(Arena *arena, const char *path, size_t *size) {
  return read_file_start(arena, path, SIZE_MAX, size);
}

bool write_file(Arena *arena, const char *path, const char *text, size_t size) {
  const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
  int file = open(path, flags, 0666);
  if (file < 0 && errno == ENOENT &&
      make_folders(arena, path_folder(arena, path)))
    file = open(path, flags, 0666);
  if (file < 0)
    return false;
  for (size_t done = 0; done < size;) {
    ssize_t written = write(file, text + done, size - done);
    if (written >= 0) {
      done += (size_t)written;
    } else if (errno != EINTR) {
      abandon(file);
      return false;
    }
  }
  return close(file) == 0;
}

bool make_folders(Arena *arena, const char *path) {
  if (!*path || is_folder(path))
    return true;
  if (!make_folders(arena, path_folder(arena, path)))
    return false;
  if (mkdir(path, 0777) == 0)
    return true;
  if (errno != EEXIST)
    return false;
  errno = ENOTDIR;
  return is_folder(path);
}

bool list_folder(Arena *arena, const char *path, Strings *names) {
  *names = (Strings){0};
  DIR *folder = opendir(path);
  if (!folder)
    return false;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    const char *name = entry->d_name;
    if (!text_equal(name, ".") && !text_equal(name, ".."))
      VEC_PUSH(arena, names, text_copy(arena, name, strlen(name)));
  }
  closedir(folder);
  strings_sort(*names);
  return true;
}
