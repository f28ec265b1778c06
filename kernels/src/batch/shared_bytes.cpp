#include "batch/shared_bytes.hpp"

#include <algorithm>
#include <numeric>

#include "batch/column_rules.hpp"
#include "batch/error.hpp"

namespace volley::batch {
namespace {

/// The addresses from an array's lowest byte to one past its highest.
struct Hull {
  std::uintptr_t begin = UINTPTR_MAX;
  std::uintptr_t end = 0;

  bool overlaps(Hull other) const { return begin < other.end && other.begin < end; }
  void include(Hull other) { *this = {std::min(begin, other.begin), std::max(end, other.end)}; }
};

Hull hull_of(const Run& run, std::size_t length) {
  const auto first = reinterpret_cast<std::uintptr_t>(run.first);
  const std::uintptr_t last = first + static_cast<std::uintptr_t>(run.stride) * (length - 1);
  if (run.stride < 0) [[unlikely]]
    return {last, first + run.row_bytes};
  return {first, last + run.row_bytes};
}

/// An array's bytes in ascending order.
struct Extent : Hull {
  std::uintptr_t step;  // between elements; 0 if there is only one
  std::uintptr_t element_bytes;
};

Extent extent_of(const Run& run, std::size_t length) {
  const auto step = static_cast<std::uintptr_t>(run.stride < 0 ? -run.stride : run.stride);
  return {hull_of(run, length), length == 1 ? 0 : step, run.row_bytes};
}

/// For two arrays whose hulls overlap.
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

bool share_bytes(const Extent& a, const Extent& b) { return a.overlaps(b) && elements_meet(a, b); }

/// Takes the first column off a run.
Run take_column(Run& run) {
  const Run column{run.first, run.stride, run.columns & (~run.columns + 1), run.element_bytes,
                   run.element_bytes};
  run.first += run.element_bytes;
  run.columns &= run.columns - 1;
  return column;
}

/// The few runs whose hulls overlap get a closer look.
class Comparison {
 public:
  Comparison(const Call& call, Sources& sources) : call_(call), sources_(sources) {}

  std::int32_t check(const Run& output, const Run& other) {
    const bool is_input = &other < sources_.inputs.end;
    const bool is_indexed = is_input && (other.columns & sources_.indexed_inputs) != 0;
    const std::size_t length = is_indexed ? sources_.target_count : call_.count;
    const bool may_be_in_place = is_input && !is_indexed;
    if (may_be_in_place && same_elements(output, other)) {
      sources_.in_place_outputs |= output.columns;
      return VOLLEY_OK;
    }
    if (!share_bytes(extent_of(output, call_.count), extent_of(other, length))) return VOLLEY_OK;

    for (Run outputs = output; outputs.columns != 0;) {
      const Run written = take_column(outputs);
      for (Run others = other; others.columns != 0;) {
        const Run column = take_column(others);
        if (may_be_in_place && same_elements(written, column)) {
          sources_.in_place_outputs |= written.columns;
        } else if (share_bytes(extent_of(written, call_.count), extent_of(column, length))) {
          return fail(call_.error, VOLLEY_ERROR_SHARED_BYTES, name(call_.kernel.outputs, written),
                      "this output shares bytes with the %s %s", is_input ? "input" : "output",
                      name(is_input ? call_.kernel.inputs : call_.kernel.outputs, column));
        }
      }
    }
    return VOLLEY_OK;
  }

  std::int32_t refuse_own_rows(const Run& output) const {
    return fail(call_.error, VOLLEY_ERROR_SHARED_BYTES, name(call_.kernel.outputs, output),
                "with a stride of %td bytes, its rows share bytes", output.stride);
  }

 private:
  static const char* name(const schema::Table& table, const Run& run) {
    return owner_of(table, static_cast<std::size_t>(std::countr_zero(run.columns))).first->name;
  }

  bool same_elements(const Run& a, const Run& b) const {
    return a.first == b.first && a.row_bytes == b.row_bytes && a.element_bytes == b.element_bytes &&
           (a.stride == b.stride || call_.count == 1);
  }

  const Call& call_;
  Sources& sources_;
};

}  // namespace

std::int32_t check_shared_bytes(const Call& call, Sources& sources) {
  const std::size_t count = call.count;
  if (count == 0) return VOLLEY_OK;
  // The outputs' runs follow the inputs'.
  const Run* const runs = sources.inputs.begin;
  const auto inputs = static_cast<std::size_t>(sources.inputs.end - runs);
  const auto all = static_cast<std::size_t>(sources.outputs.end - runs);
  std::uintptr_t begins[max_input_columns + max_output_columns];
  std::uintptr_t ends[max_input_columns + max_output_columns];

  Hull all_inputs;
  for (std::size_t i = 0; i < inputs; ++i) {
    Hull hull = hull_of(runs[i], count);
    if ((runs[i].columns & sources.indexed_inputs) != 0) [[unlikely]]
      hull = sources.target_count == 0 ? Hull{} : hull_of(runs[i], sources.target_count);
    begins[i] = hull.begin;
    ends[i] = hull.end;
    all_inputs.include(hull);
  }

  Comparison comparison(call, sources);
  Hull earlier_outputs;
  for (std::size_t i = inputs; i < all; ++i) {
    const Run& output = runs[i];
    if (count > 1 && std::abs(output.stride) < static_cast<std::ptrdiff_t>(output.row_bytes))
      return comparison.refuse_own_rows(output);
    const Hull hull = hull_of(output, count);
    const std::size_t end = hull.overlaps(earlier_outputs) ? i : inputs;
    for (std::size_t other = hull.overlaps(all_inputs) ? 0 : inputs; other < end; ++other) {
      if (!hull.overlaps({begins[other], ends[other]})) [[likely]]
        continue;
      if (const std::int32_t code = comparison.check(output, runs[other])) return code;
    }
    begins[i] = hull.begin;
    ends[i] = hull.end;
    earlier_outputs.include(hull);
  }
  return VOLLEY_OK;
}

}  // namespace volley::batch
