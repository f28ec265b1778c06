#include "batch/shared_bytes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "batch/error.hpp"
#include "batch/inlining.hpp"

namespace volley::batch {
namespace {

/// The addresses from an array's lowest byte to one past its highest.
struct Hull {
  std::uintptr_t begin;
  std::uintptr_t end;

  bool overlaps(Hull other) const { return begin < other.end && other.begin < end; }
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

/// Whether two runs are different members of one array of structs.
bool are_members_apart(const Run& a, const Run& b) {
  const auto gap = static_cast<std::ptrdiff_t>(reinterpret_cast<std::uintptr_t>(b.first) -
                                               reinterpret_cast<std::uintptr_t>(a.first));
  const std::ptrdiff_t offset = gap < 0 && a.stride > 0 ? gap + a.stride : gap;
  return a.stride == b.stride && offset >= static_cast<std::ptrdiff_t>(a.row_bytes) &&
         offset <= a.stride - static_cast<std::ptrdiff_t>(b.row_bytes);
}

/// Compares each output with each other array.
class Comparison {
 public:
  Comparison(const Call& call, Sources& sources) : call_(call), sources_(sources) {}

  std::int32_t check(std::span<const Run> inputs, std::span<const Run> outputs) {
    for (const Run& output : outputs) {
      if (call_.count > 1 &&
          std::abs(output.stride) < static_cast<std::ptrdiff_t>(output.row_bytes)) {
        return fail(call_.error, VOLLEY_ERROR_SHARED_BYTES, name(call_.kernel.outputs, output),
                    "with a stride of %td bytes, its rows share bytes", output.stride);
      }
      const Hull hull = hull_of(output, call_.count);
      for (const Run& input : inputs) {
        const bool is_indexed = (input.columns & sources_.indexed_inputs) != 0;
        const std::size_t length = is_indexed ? sources_.target_count : call_.count;
        if (length == 0 || !hull.overlaps(hull_of(input, length)) ||
            are_members_apart(output, input))
          continue;
        if (const std::int32_t code =
                look_closer(output, input, length, is_indexed ? Other::target : Other::input))
          return code;
      }
      for (const Run* other = outputs.data(); other != &output; ++other) {
        if (are_members_apart(output, *other) || !hull.overlaps(hull_of(*other, call_.count)))
          continue;
        if (const std::int32_t code = look_closer(output, *other, call_.count, Other::output))
          return code;
      }
    }
    return VOLLEY_OK;
  }

  /// The same with a run for each contiguous array too.
  VOLLEY_NEVER_INLINE std::int32_t check_all() {
    Run inputs[max_input_columns];
    Run outputs[max_output_columns];
    return check(list(sources_.inputs, inputs), list(sources_.outputs, outputs));
  }

 private:
  enum class Other { input, target, output };

  template <std::size_t Columns>
  std::span<const Run> list(const Arrays<Columns>& arrays, Run* runs) const {
    Run* end = runs;
    const Run* strided = arrays.runs;
    for (ColumnSet left = arrays.contiguous | arrays.strided; left != 0; left &= ~end++->columns) {
      const ColumnSet bit = left & (~left + 1);
      const auto bytes =
          static_cast<std::uint32_t>((arrays.of_bytes & bit) != 0    ? 1
                                     : (arrays.of_int32s & bit) != 0 ? 4
                                                                     : call_.real_bytes);
      *end = (arrays.strided & bit) != 0
                 ? *strided++
                 : Run{arrays.starts[std::countr_zero(bit)], static_cast<std::ptrdiff_t>(bytes),
                       bit, bytes, bytes};
    }
    return {runs, end};
  }

  VOLLEY_NEVER_INLINE std::int32_t look_closer(const Run& output, const Run& other,
                                               std::size_t length, Other kind) {
    if (kind == Other::input && same_elements(output, other)) {
      sources_.in_place_outputs |= output.columns;
      return VOLLEY_OK;
    }
    if (!share_bytes(extent_of(output, call_.count), extent_of(other, length))) return VOLLEY_OK;

    for (Run outputs = output; outputs.columns != 0;) {
      const Run written = take_column(outputs);
      for (Run others = other; others.columns != 0;) {
        const Run column = take_column(others);
        if (kind == Other::input && same_elements(written, column)) {
          sources_.in_place_outputs |= written.columns;
        } else if (share_bytes(extent_of(written, call_.count), extent_of(column, length))) {
          const bool is_output = kind == Other::output;
          return fail(call_.error, VOLLEY_ERROR_SHARED_BYTES, name(call_.kernel.outputs, written),
                      "this output shares bytes with the %s %s", is_output ? "output" : "input",
                      name(is_output ? call_.kernel.outputs : call_.kernel.inputs, column));
        }
      }
    }
    return VOLLEY_OK;
  }

  static const char* name(const schema::Table& table, const Run& run) {
    auto slot = static_cast<std::size_t>(std::countr_zero(run.columns));
    const schema::Field* field = table.begin();
    for (; slot >= field->width(); ++field) slot -= field->width();
    return field->name;
  }

  bool same_elements(const Run& a, const Run& b) const {
    return a.first == b.first && a.row_bytes == b.row_bytes && a.element_bytes == b.element_bytes &&
           (a.stride == b.stride || call_.count == 1);
  }

  const Call& call_;
  Sources& sources_;
};

}  // namespace

std::int32_t check_shared_bytes(const Call& call, Sources& sources, const Contiguous& contiguous) {
  sources.in_place_outputs = 0;
  if (call.count == 0) return VOLLEY_OK;
  Comparison comparison(call, sources);
  if (contiguous.all == 0) {
    return comparison.check({sources.inputs.runs, sources.inputs.runs_end},
                            {sources.outputs.runs, sources.outputs.runs_end});
  }
  const bool are_apart = (sources.inputs.strided | sources.outputs.strided) == 0 &&
                         call.count <= Footprints::longest / sizeof(double) &&
                         contiguous.footprints.are_apart(contiguous.inputs, contiguous.all);
  return are_apart ? VOLLEY_OK : comparison.check_all();
}

}  // namespace volley::batch
