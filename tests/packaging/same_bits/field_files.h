/* A call's fields as files: in/NAME and out/NAME under the working directory hold the raw elements
 * of a field, with the components of a vector adjacent. Outputs exist already, at their full size.
 */
#ifndef VOLLEY_TESTS_FIELD_FILES_H
#define VOLLEY_TESTS_FIELD_FILES_H

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  void* data;
  size_t bytes;
} FieldFile;

static inline FieldFile map_field(const char* folder, const char* name) {
  char path[128];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  const int descriptor = open(path, O_RDWR);
  FieldFile file = {NULL, 0}; /* NOLINT(modernize-use-nullptr): this is also C */
  if (descriptor < 0) return file;
  file.bytes = (size_t)lseek(descriptor, 0, SEEK_END);
  /* NOLINTNEXTLINE(modernize-use-nullptr): this is also C */
  file.data = mmap(NULL, file.bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  if (file.data == MAP_FAILED) {
    perror(path);
    exit(1);
  }
  close(descriptor);
  return file;
}

#endif
