// The C ABI of target sets and select_target.
#include <volley/volley.h>

#include <algorithm>
#include <cstdlib>

#include "batch/error.hpp"
#include "batch/float_mode.hpp"
#include "batch/threads.hpp"
#include "index/build.hpp"
#include "schema/select_target.hpp"

struct volley_target_set {
  volley::index::Storage storage;
  std::size_t real_bytes;  // of the last build; 0 before the first
  volley::index::Tree<float> f32;
  volley::index::Tree<double> f64;
};

namespace {

namespace batch = volley::batch;
namespace schema = volley::schema;
using batch::fail;

template <class T, class Set>
auto& tree_of(Set& set) {
  if constexpr (sizeof(T) == sizeof(float)) {
    return set.f32;
  } else {
    return set.f64;
  }
}

const char* precision_name(std::size_t real_bytes) {
  return real_bytes == sizeof(float) ? "float" : "double";
}

template <class T>
int32_t build(size_t count, volley_target_set* set, const void* inputs,
              const volley_options* options, volley_error* error) {
  using Builder = volley::index::Builder<T>;
  if (set == nullptr) {
    return fail(error, VOLLEY_ERROR_MISSING_INPUT, "set",
                "is a null pointer, as from volley_target_set_create when memory is short");
  }
  const batch::StandardFloatMode mode;
  batch::Plan plan;
  if (const int32_t code = batch::make_plan(
          {schema::target_set, sizeof(T), count, inputs, nullptr, options, error}, plan))
    return code;
  if (plan.has_rows) {
    return fail(error, VOLLEY_ERROR_BAD_OPTION, "rows",
                "a target set is built whole, so it takes no row range");
  }
  // The second limit keeps every size in bytes from overflowing on a 32-bit machine.
  if (count > std::min(volley::index::max_targets, std::size_t{SIZE_MAX} / 1024)) {
    return fail(error, VOLLEY_ERROR_OUT_OF_MEMORY, "count", "%zu targets are more than a set holds",
                count);
  }

  if (Builder::reserve(set->storage, count)) {
    batch::run_plan(plan, Builder::copy_targets, &set->storage);
    if (Builder::build(set->storage, count, tree_of<T>(*set))) {
      set->real_bytes = sizeof(T);
      return VOLLEY_OK;
    }
  }
  return fail(error, VOLLEY_ERROR_OUT_OF_MEMORY, "set", "no memory for %zu targets", count);
}

template <class T>
int32_t select_target(size_t count, const volley_target_set* set, const void* inputs,
                      const void* outputs, const volley_options* options, volley_error* error) {
  if (set == nullptr || set->real_bytes == 0)
    return fail(error, VOLLEY_ERROR_MISSING_INPUT, "set", "the target set has not been built");
  if (set->real_bytes != sizeof(T)) {
    return fail(error, VOLLEY_ERROR_BAD_OPTION, "set", "was built in %s, but this call is in %s",
                precision_name(set->real_bytes), precision_name(sizeof(T)));
  }
  const batch::StandardFloatMode mode;
  batch::Plan plan;
  const int32_t code = batch::make_plan(
      {schema::select_target, sizeof(T), count, inputs, outputs, options, error}, plan);
  volley::index::Tree<T> tree = tree_of<T>(*set);
  if (code == VOLLEY_OK) batch::run_plan(plan, plan.entry_points->select_target, &tree);
  return code;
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

int32_t volley_select_target_f32(size_t count, const volley_target_set* set,
                                 const volley_select_target_inputs* inputs,
                                 const volley_select_target_outputs* outputs,
                                 const volley_options* options, volley_error* error) {
  return select_target<float>(count, set, inputs, outputs, options, error);
}

int32_t volley_select_target_f64(size_t count, const volley_target_set* set,
                                 const volley_select_target_inputs* inputs,
                                 const volley_select_target_outputs* outputs,
                                 const volley_options* options, volley_error* error) {
  return select_target<double>(count, set, inputs, outputs, options, error);
}
