/* The field files as the C ABI's columns. An input that has no file is left out. */
#ifndef VOLLEY_TESTS_FIELDS_H
#define VOLLEY_TESTS_FIELDS_H

#include <volley/volley.h>

#include "field_files.h"

static uint32_t real; /* the VOLLEY_ARRAY_ kind of the call's precision */
static size_t count;
static size_t target_count;
static volley_error error = {.size = sizeof error};

static inline int is_f32(void) { return real == VOLLEY_ARRAY_F32; }

static inline int64_t bytes_of(uint32_t kind) {
  if (kind == VOLLEY_ARRAY_U8) return 1;
  return kind == VOLLEY_ARRAY_F64 ? 8 : 4;
}

static inline volley_column column(const char* name, uint32_t kind) {
  const FieldFile file = map_field("in", name);
  if (!file.data) return (volley_column){0};
  return volley_array(kind, file.data, bytes_of(kind), file.bytes / bytes_of(kind));
}

static inline volley_vector vector(const char* name) {
  const FieldFile file = map_field("in", name);
  const int64_t stride = 3 * bytes_of(real);
  if (!file.data) return (volley_vector){0};
  return volley_vectors(real, 3, file.data, stride, file.bytes / stride);
}

static inline volley_quaternion quaternion(const char* name) {
  const FieldFile file = map_field("in", name);
  const int64_t stride = 4 * bytes_of(real);
  return volley_quaternions(real, file.data, stride, file.bytes / stride);
}

static inline uint64_t choice(const char* name) { return *(uint64_t*)map_field("in", name).data; }
static inline double number(const char* name) { return *(double*)map_field("in", name).data; }

static inline volley_output column_output(const char* name, uint32_t kind) {
  return volley_output_array(kind, map_field("out", name).data, bytes_of(kind), count);
}

static inline volley_vector_output vector_output(const char* name) {
  return volley_output_vectors(real, 3, map_field("out", name).data, 3 * bytes_of(real), count);
}

#endif
