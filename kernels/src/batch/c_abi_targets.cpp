// The C ABI of target sets.
#include <volley/volley.h>

#include <algorithm>
#include <cstdlib>

#include "batch/target_set.hpp"
#include "schema/select_target.hpp"

namespace {

namespace batch = volley::batch;
namespace schema = volley::schema;
using batch::fail;

template <class T>
int32_t build(size_t count, volley_target_set* set, const void* inputs,
              const volley_options* options, volley_error* error) {
  using Builder = volley::index::Builder<T>;
  if (set == nullptr) {
    return fail(error, VOLLEY_ERROR_MISSING_INPUT, "set",
                "is a null pointer, as from volley_target_set_create when memory is short");
  }
  const batch::StandardFloatMode mode;
  batch::Plan<schema::target_set, T> plan;
  if (const int32_t code =
          plan.make({schema::target_set, sizeof(T), count, inputs, nullptr, options, error}))
    return code;
  if (plan.settings().has_rows) {
    return fail(error, VOLLEY_ERROR_BAD_OPTION, "rows",
                "a target set is built whole, so it takes no row range");
  }
  // The second limit keeps every size in bytes from overflowing on a 32-bit machine.
  if (count > std::min(volley::index::max_targets, std::size_t{SIZE_MAX} / 1024)) {
    return fail(error, VOLLEY_ERROR_OUT_OF_MEMORY, "count", "%zu targets are more than a set holds",
                count);
  }

  if (Builder::reserve(set->storage, count)) {
    plan.run(Builder::copy_targets, &set->storage);
    if (Builder::build(set->storage, count, batch::tree_of<T>(*set))) {
      set->real_bytes = sizeof(T);
      return VOLLEY_OK;
    }
  }
  return fail(error, VOLLEY_ERROR_OUT_OF_MEMORY, "set", "no memory for %zu targets", count);
}

}  // namespace

volley_target_set* volley_target_set_create(void) {
  auto* set = static_cast<volley_target_set*>(std::malloc(sizeof(volley_target_set)));
  if (set != nullptr) *set = {};
  return set;
}

void volley_target_set_destroy(volley_target_set* set) {
  if (set != nullptr) set->storage.release();
  std::free(set);
}

int32_t volley_target_set_build_f32(size_t count, volley_target_set* set,
                                    const volley_target_set_inputs* inputs,
                                    const volley_options* options, volley_error* error) {
  return build<float>(count, set, inputs, options, error);
}

int32_t volley_target_set_build_f64(size_t count, volley_target_set* set,
                                    const volley_target_set_inputs* inputs,
                                    const volley_options* options, volley_error* error) {
  return build<double>(count, set, inputs, options, error);
}
