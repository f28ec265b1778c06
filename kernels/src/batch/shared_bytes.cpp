#include "batch/shared_bytes.hpp"

#include <algorithm>
#include <numeric>

#include "batch/error.hpp"

namespace volley::batch {
namespace {

/// An array's bytes in ascending order.
struct Extent {
  std::uintptr_t begin;
  std::uintptr_t end;
  std::uintptr_t step;  // between elements; 0 if there is only one
  std::uintptr_t element_bytes;
};

inline Extent extent_of(const Array& array) {
  if (array.length == 0) return {};
  const auto first = reinterpret_cast<std::uintptr_t>(array.first);
  const auto step =
      array.length == 1
          ? 0
          : static_cast<std::uintptr_t>(array.stride < 0 ? -array.stride : array.stride);
  const std::uintptr_t span = step * (array.length - 1);
  const std::uintptr_t begin = array.stride < 0 ? first - span : first;
  return {begin, begin + span + array.element_bytes, step, array.element_bytes};
}

/// For two arrays whose extents overlap.
bool elements_meet(const Extent& a, const Extent& b) {
  // Interleaved fields keep their distance modulo the stride.
  const std::uintptr_t period = a.step == b.step ? a.step : std::gcd(a.step, b.step);
  if (period == 0) return true;
  const Extent& lower = a.begin <= b.begin ? a : b;
  const Extent& upper = a.begin <= b.begin ? b : a;
  std::uintptr_t offset = upper.begin - lower.begin;
  if (offset >= period) offset %= period;
  if (offset >= lower.element_bytes && period - offset >= upper.element_bytes) return false;

  // They may still pass between each other, so walk both.
  for (std::uintptr_t in_a = a.begin, in_b = b.begin; in_a < a.end && in_b < b.end;) {
    if (in_a + a.element_bytes <= in_b) {
      if (a.step == 0 || in_a + a.element_bytes == a.end) return false;
      in_a += a.step;
    } else if (in_b + b.element_bytes <= in_a) {
      if (b.step == 0 || in_b + b.element_bytes == b.end) return false;
      in_b += b.step;
    } else {
      return true;
    }
  }
  return false;
}

bool share_bytes(const Extent& a, const Extent& b) {
  return a.begin < b.end && b.begin < a.end && elements_meet(a, b);
}

bool same_elements(const Array& a, const Array& b) {
  return a.first == b.first && a.element_bytes == b.element_bytes &&
         (a.stride == b.stride || a.length == 1);
}

/// The arrays seen so far. Most calls have no two whose extents even overlap, which a loop without
/// branches shows quickly.
class Seen {
 public:
  std::size_t size() const { return size_; }
  const Array& operator[](std::size_t i) const { return *arrays_[i]; }

  void add(const Array& array, const Extent& extent) {
    arrays_[size_] = &array;
    begins_[size_] = extent.begin;
    ends_[size_++] = extent.end;
    lowest_ = std::min(lowest_, extent.begin);
    highest_ = std::max(highest_, extent.end);
  }

  bool any_overlaps(const Extent& extent) const {
    if (extent.end <= lowest_ || extent.begin >= highest_) return false;
    std::uint64_t signs = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size_; ++i)
      signs |= (begins_[i] - extent.end) & (extent.begin - ends_[i]);
    return signs >> 63U != 0;
  }

 private:
  static constexpr std::size_t capacity = max_input_columns + max_output_columns;
  const Array* arrays_[capacity];
  std::uint64_t begins_[capacity];
  std::uint64_t ends_[capacity];
  std::size_t size_ = 0;
  std::uintptr_t lowest_ = UINTPTR_MAX;
  std::uintptr_t highest_ = 0;
};

}  // namespace

std::int32_t check_shared_bytes(Plan& plan, volley_error* error) {
  Seen seen;  // the inputs, then each output once it has passed
  const auto add = [&](const Array& array) { seen.add(array, extent_of(array)); };
  for_each_slot(plan.array_inputs & ~plan.indexed_inputs,
                [&](std::size_t slot) { add(plan.inputs[slot]); });
  const std::size_t unindexed_inputs = seen.size();
  for_each_slot(plan.indexed_inputs, [&](std::size_t slot) { add(plan.inputs[slot]); });
  const std::size_t inputs = seen.size();

  for (ColumnSet slots = plan.wanted_outputs; slots != 0; slots &= slots - 1) {
    const int slot = std::countr_zero(slots);
    const Array& output = plan.outputs[slot];
    const Extent extent = extent_of(output);
    if (output.length > 1 && extent.step < output.element_bytes) {
      return fail(error, VOLLEY_ERROR_SHARED_BYTES, output.field,
                  "with a stride of %td bytes, its rows share bytes", output.stride);
    }
    const std::size_t suspects = seen.any_overlaps(extent) ? seen.size() : 0;
    for (std::size_t other = 0; other < suspects; ++other) {
      if (!share_bytes(extent, extent_of(seen[other]))) continue;
      if (other >= unindexed_inputs || !same_elements(output, seen[other])) {
        return fail(error, VOLLEY_ERROR_SHARED_BYTES, output.field,
                    "this output shares bytes with the %s %s", other < inputs ? "input" : "output",
                    seen[other].field);
      }
      plan.in_place_outputs |= column_bit << slot;
    }
    seen.add(output, extent);
  }
  return VOLLEY_OK;
}

}  // namespace volley::batch
