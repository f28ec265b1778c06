#include "batch/columns.hpp"

#include <cstring>

#include "batch/column_faults.hpp"

namespace volley::batch {
namespace {

std::size_t slot_of(ColumnSet columns) {
  return static_cast<std::size_t>(std::countr_zero(columns));
}

/// `kind` and `reserved` as one number, which is the kind only if `reserved` is 0.
std::uint64_t tag_of(const volley_column& column) {
  return column.kind | std::uint64_t{column.reserved} << 32U;
}

/// Checks arrays, and joins those that are neighbours in an array of structs.
class RunList {
 public:
  explicit RunList(Run* room) : begin_(room), end_(room) {}

  Runs runs() const { return {begin_, end_}; }
  ColumnSet arrays() const { return contiguous_ | strided_; }
  ColumnSet strided() const { return strided_; }

  /// The next array starts a run, wherever it lies.
  void cut() { next_ = 0; }

  bool add(const volley_column& column, const ColumnRule& rule, ColumnSet bit,
           const ArrayLimits& limits) {
    if (!limits.length_fits(column) || !limits.pointer_fits(column) || !limits.stride_fits(column))
        [[unlikely]]
      return false;
    auto* const first = static_cast<std::byte*>(const_cast<void*>(column.source.data));
    const auto stride = static_cast<std::ptrdiff_t>(column.stride);
    const std::uint32_t bytes = rule.element_bytes;
    if (stride == std::ptrdiff_t{rule.element_bytes}) {
      *end_++ = {first, stride, bit, bytes, bytes};
      contiguous_ |= bit;
      cut();
      return true;
    }
    strided_ |= bit;
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(first);
    const bool is_real = rule.element == schema::Element::real;
    if (address == next_ && next_ != 0 && is_real && stride == end_[-1].stride &&
        static_cast<std::ptrdiff_t>(end_[-1].row_bytes) <
            stride - std::ptrdiff_t{rule.element_bytes} + 1) {
      end_[-1].columns |= bit;
      end_[-1].row_bytes += bytes;
    } else {
      *end_++ = {first, stride, bit, bytes, bytes};
    }
    next_ = is_real ? address + bytes : 0;
    return true;
  }

 private:
  Run* begin_;
  Run* end_;
  ColumnSet contiguous_{};
  ColumnSet strided_{};
  std::uintptr_t next_{};  // where an array must start to join the last run
};

/// Takes the inputs that are one value for all rows.
bool read_values(const Call& call, const ColumnRules& rules, const std::byte* c_struct,
                 ColumnSet values, Sources& sources, Block& block) {
  for (; values != 0; values &= values - 1) {
    const std::size_t slot = slot_of(values);
    const ColumnRule& rule = rules.columns[slot];
    const volley_column& column = column_at(c_struct, rule.offset);
    if (!is_value(column) || column.reserved != 0 || !fits(rule.element, value_of(column)))
      return false;
    sources.values[slot] = pattern_of(rule.element, call.real_bytes, value_of(column));
    if (sources.values[slot] == 0) {
      block.inputs[slot] = reinterpret_cast<const std::byte*>(constant_column<0>.words);
      block.zero_inputs |= column_bit << slot;
    } else {
      sources.filled_inputs |= column_bit << slot;
    }
  }
  return true;
}

/// Lets the solve read the column `other` in place of the column `slot`.
void replace(std::size_t slot, std::size_t other, Sources& sources, Block& block) {
  const ColumnSet bit = column_bit << slot;
  sources.replaced_inputs |= bit;
  sources.replacements[slot] = static_cast<std::uint8_t>(other);
  for (ColumnSet* columns : {&block.constant_inputs, &block.zero_inputs})
    *columns = (*columns & ~bit) | (*columns >> other & 1U) << slot;
}

void replace_inputs(const ColumnRules& rules, Sources& sources, Block& block) {
  const ColumnSet given = block.given_inputs;
  for (ColumnSet slots = rules.stood_in_for & ~given; slots != 0; slots &= slots - 1)
    replace(slot_of(slots), slot_of(slots) - 1, sources, block);
  // A 2D call stays 2D: of a spin only z counts, and the rest reads as some vector's unset z.
  if ((given & rules.axial_xys) == 0 || (given & rules.vector_zs) != 0) return;
  const std::size_t zero = slot_of(rules.vector_zs & rules.zero_defaults);
  for (ColumnSet slots = rules.axial_xys & given; slots != 0; slots &= slots - 1)
    replace(slot_of(slots), zero, sources, block);
}

/// The length of the first array among the targets' fields, or 1 if there is none.
std::uint64_t target_count(const ColumnRules& rules, const std::byte* c_struct) {
  for (ColumnSet slots = rules.targets; slots != 0; slots &= slots - 1) {
    const volley_column& column = column_at(c_struct, rules.columns[slot_of(slots)].offset);
    if (column.kind >= VOLLEY_ARRAY_F32) return column.length;
  }
  return 1;
}

template <bool HasIndex>
bool read_inputs(const Call& call, const ColumnRules& rules, const std::byte* c_struct, Run* runs,
                 Sources& sources, Block& block) {
  const ArrayLimits rows(call.count);
  const ArrayLimits targets(HasIndex ? static_cast<std::size_t>(target_count(rules, c_struct)) : 1);
  RunList list(runs);
  ColumnSet values = 0;
  ColumnSet bit = column_bit;
  bool was_target = false;
  const std::byte** pointer = block.inputs;
  for (const ColumnRule& rule : std::span(rules.columns, rules.count)) {
    const volley_column& column = column_at(c_struct, rule.offset);
    if (tag_of(column) == rule.array_kind) {
      const bool is_target = HasIndex && (rules.targets & bit) != 0;
      if (std::exchange(was_target, is_target) != is_target) list.cut();
      if (is_target && column.length == VOLLEY_UNKNOWN_LENGTH) return false;
      if (!list.add(column, rule, bit, is_target ? targets : rows)) return false;
    } else if (tag_of(column) == VOLLEY_UNSET && !has_data(column)) {
      *pointer = static_cast<const std::byte*>(rule.fallback);
    } else {
      values |= bit;
    }
    bit <<= 1U;
    ++pointer;
  }

  const ColumnSet given = list.arrays() | values;
  sources.inputs = list.runs();
  sources.array_inputs = list.arrays();
  sources.strided_inputs = list.strided();
  sources.indexed_inputs = HasIndex ? list.arrays() & rules.targets : 0;
  sources.filled_inputs = sources.replaced_inputs = 0;
  sources.index_input = HasIndex ? rules.target_index : 0;
  sources.target_count = targets.length();
  block.given_inputs = given;
  block.constant_inputs = rules.all & ~list.arrays() & ~sources.index_input;
  block.zero_inputs = rules.zero_defaults & ~given;
  if (!rules.accepts(given)) return false;
  if (values != 0 && !read_values(call, rules, c_struct, values, sources, block)) return false;
  if ((rules.stood_in_for | (rules.axial_xys & given)) != 0) replace_inputs(rules, sources, block);
  return true;
}

}  // namespace

bool read_inputs(const Call& call, const ColumnRules& rules, const std::byte* c_struct, Run* runs,
                 Sources& sources, Block& block) {
  const bool has_index =
      rules.target_index != 0 &&
      column_at(c_struct, rules.columns[slot_of(rules.target_index)].offset).kind != VOLLEY_UNSET;
  return has_index ? read_inputs<true>(call, rules, c_struct, runs, sources, block)
                   : read_inputs<false>(call, rules, c_struct, runs, sources, block);
}

bool read_outputs(const Call& call, const ColumnRules& rules, const std::byte* c_struct,
                  Sources& sources, Block& block) {
  const ArrayLimits rows(call.count);
  RunList list(sources.inputs.end);
  ColumnSet bit = column_bit;
  std::byte** pointer = block.outputs;
  for (const ColumnRule& rule : std::span(rules.columns, rules.count)) {
    const volley_column& column = column_at(c_struct, rule.offset);
    if (tag_of(column) == rule.array_kind) {
      if (!list.add(column, rule, bit, rows)) return false;
    } else if (tag_of(column) == VOLLEY_UNSET && !has_data(column)) {
      *pointer = nullptr;
    } else {
      return false;
    }
    bit <<= 1U;
    ++pointer;
  }
  sources.outputs = list.runs();
  sources.strided_outputs = list.strided();
  sources.in_place_outputs = 0;
  block.wanted_outputs = list.arrays();
  return rules.accepts(list.arrays());
}

}  // namespace volley::batch
