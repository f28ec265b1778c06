// Reads a call's columns. Every call pays for this, so it is unrolled for each kernel, and only
// tells whether they are faultless: column_faults.hpp finds out what is wrong.
#pragma once

#include <utility>

#include "batch/column_faults.hpp"
#include "batch/column_rules.hpp"
#include "batch/footprints.hpp"
#include "batch/inlining.hpp"
#include "isa/stage.hpp"

namespace volley::batch {

/// What reading a call's two structs fills in.
struct Reading {
  ArrayLimits rows;
  Sources& sources;
  Block& block;
  Footprints& footprints;  // of the contiguous arrays
};

/// A field as it is stored in a call of some precision.
struct FieldRule {
  const void* fallback;  // a long block of its default
  std::uint16_t offset;
  std::uint8_t slot;
  std::uint8_t width;
  std::uint8_t array_kind;
  std::uint8_t element_bytes;
  schema::Element element;
  bool is_real_sized;
  bool is_input;
  bool is_target;
};

inline std::byte* data_of(const volley_column& column) {
  return static_cast<std::byte*>(const_cast<void*>(column.source.data));
}

/// Adds a run, or joins it to the last one if that has columns that it `may_join`, and their
/// elements follow each other in a struct.
template <std::size_t Columns>
VOLLEY_UNROLLED void append(Arrays<Columns>& arrays, const Run& run, ColumnSet may_join) {
  arrays.strided |= run.columns;
  Run* const end = arrays.runs_end;
  if (may_join != 0 && end != arrays.runs) {
    Run& last = end[-1];
    const std::uint32_t bytes = last.row_bytes + run.row_bytes;
    if (reinterpret_cast<std::uintptr_t>(last.first) + last.row_bytes ==
            reinterpret_cast<std::uintptr_t>(run.first) &&
        last.stride == run.stride && static_cast<std::ptrdiff_t>(bytes) <= run.stride &&
        last.element_bytes == run.element_bytes && (last.columns & may_join) != 0) {
      last.columns |= run.columns;
      last.row_bytes = bytes;
      return;
    }
  }
  *end = run;
  arrays.runs_end = end + 1;
}

/// Takes any field, a column at a time. Returns how many footprints there are then, or `faulty`.
std::size_t read_field(const FieldRule& rule, const volley_column* columns, Reading reading,
                       std::size_t footprints);
inline constexpr std::size_t faulty = SIZE_MAX;

/// Sets the sources' `index_input` and `target_count`, for a call that has a `target_index`.
void count_targets(const schema::Table& inputs, const std::byte* c_struct, Sources& sources);

/// Points the inputs that read as another at it.
void replace_inputs(const ColumnRules& rules, Sources& sources, Block& block);

template <const schema::Kernel& Kernel, class T, bool IsInput>
class StructReader {
 public:
  /// Returns whether the columns are faultless. Adds to `footprints` how many are contiguous.
  VOLLEY_UNROLLED static bool read(const std::byte* c_struct, Run* runs, Reading& reading,
                                   std::size_t& footprints) {
    auto& arrays = arrays_of(reading);
    arrays.contiguous = arrays.strided = 0;
    arrays.of_bytes = rules.of_bytes;
    arrays.of_int32s = rules.of_int32s;
    arrays.runs = arrays.runs_end = runs;
    if constexpr (IsInput) start_inputs(c_struct, reading.sources, reading.block);
    if (!read_fields(c_struct, reading, footprints,
                     std::make_index_sequence<table.fields.size()>{}))
      return false;
    const ColumnSet given = arrays.contiguous | arrays.strided;
    if constexpr (IsInput) return finish_inputs(given, reading.sources, reading.block);
    reading.block.wanted_outputs = given;
    return rules.accepts(given);
  }

 private:
  static constexpr const schema::Table& table = IsInput ? Kernel.inputs : Kernel.outputs;
  static constexpr ColumnRules rules = rules_of(table);

  template <std::size_t Index>
  static constexpr FieldRule rule_of{
      IsInput ? constant_column<pattern_of(table.fields[Index].element, sizeof(T), table.fields[Index].fallback)>.words : nullptr,
      static_cast<std::uint16_t>(table.fields[Index].offset),
      static_cast<std::uint8_t>(table.slot(table.fields[Index].name)),
      static_cast<std::uint8_t>(table.fields[Index].width()),
      static_cast<std::uint8_t>(schema::array_kind(table.fields[Index].element, sizeof(T))),
      static_cast<std::uint8_t>(schema::element_bytes(table.fields[Index].element, sizeof(T))),
      table.fields[Index].element,
      schema::element_bytes(table.fields[Index].element, sizeof(T)) == sizeof(T),
      IsInput,
      table.fields[Index].role == schema::Role::target};

  VOLLEY_UNROLLED static auto& arrays_of(Reading& reading) {
    if constexpr (IsInput) {
      return reading.sources.inputs;
    } else {
      return reading.sources.outputs;
    }
  }

  VOLLEY_UNROLLED static void point(Block& block, std::size_t slot, const void* column) {
    if constexpr (IsInput) {
      block.inputs[slot] = static_cast<const std::byte*>(column);
    } else {
      block.outputs[slot] = static_cast<std::byte*>(const_cast<void*>(column));
    }
  }

  VOLLEY_UNROLLED static void start_inputs(const std::byte* c_struct, Sources& sources,
                                           Block& block) {
    sources.index_input = sources.indexed_inputs = sources.filled_inputs = sources.replaced_inputs =
        0;
    block.zero_inputs = 0;
    if constexpr (rules.target_index != 0) {
      constexpr std::size_t offset = table.find("target_index")->offset;
      if (column_at(c_struct, offset).kind != VOLLEY_UNSET) count_targets(table, c_struct, sources);
    }
  }

  VOLLEY_UNROLLED static bool finish_inputs(ColumnSet arrays, Sources& sources, Block& block) {
    const ColumnSet given = arrays | sources.filled_inputs | block.zero_inputs;
    block.given_inputs = given;
    block.constant_inputs = rules.all & ~arrays & ~sources.index_input;
    block.zero_inputs |= rules.zero_defaults & ~given;
    if (!rules.accepts(given)) return false;
    if (((rules.stood_in_for & ~given) | (rules.axial_xys & given)) != 0)
      replace_inputs(rules, sources, block);
    return true;
  }

  template <std::size_t... Index>
  VOLLEY_UNROLLED static bool read_fields([[maybe_unused]] const std::byte* c_struct,
                                          [[maybe_unused]] Reading& reading,
                                          [[maybe_unused]] std::size_t& footprints,
                                          std::index_sequence<Index...> /*fields*/) {
    return (take<rule_of<Index>>(c_struct, reading, footprints) && ...);
  }

  /// The usual fields take few instructions: those left out, and those whose columns are alike.
  template <const FieldRule& Rule>
  VOLLEY_UNROLLED static bool take(const std::byte* c_struct, Reading& reading,
                                   std::size_t& footprints) {
    if constexpr (Rule.width > 0) {
      const volley_column* columns = &column_at(c_struct, Rule.offset);
      if (tag_of(columns[0]) != Rule.array_kind) {
        if (take_unset<Rule, 0>(columns, reading.block)) return true;
      } else if (!Rule.is_target || reading.sources.index_input == 0) {
        if (take_arrays<Rule>(columns, reading, footprints)) [[likely]]
          return true;
      }
      footprints = read_field(Rule, columns, reading, footprints);
    }
    return footprints != faulty;
  }

  template <const FieldRule& Rule, std::size_t FirstAxis>
  VOLLEY_UNROLLED static bool take_unset(const volley_column* columns, Block& block) {
    std::uint64_t bits = 0;
#pragma GCC unroll 4
    for (std::size_t axis = FirstAxis; axis < Rule.width; ++axis) {
      bits |= tag_of(columns[axis]) | data_bits(columns[axis]);
      point(block, Rule.slot + axis, Rule.fallback);
    }
    return bits == 0;
  }

  /// Faultless arrays that are all contiguous, or neighbours in a struct.
  template <const FieldRule& Rule>
  VOLLEY_UNROLLED static bool take_arrays(const volley_column* columns, Reading& reading,
                                          std::size_t& footprints) {
    const volley_column x = columns[0];
    if (!reading.rows.length_fits(x) || x.source.data == nullptr || !reading.rows.stride_fits(x))
      return false;
    const bool is_contiguous = x.stride == Rule.element_bytes;
    if (!is_contiguous && x.stride < Rule.width * Rule.element_bytes) return false;
#pragma GCC unroll 4
    for (std::size_t axis = 1; axis < Rule.width; ++axis) {
      const volley_column& other = columns[axis];
      if (tag_of(other) != Rule.array_kind || other.stride != x.stride || other.length != x.length)
        return false;
    }
    return is_contiguous ? take_contiguous<Rule>(columns, reading, footprints)
                         : take_neighbours<Rule>(columns, reading);
  }

  template <const FieldRule& Rule>
  static constexpr ColumnSet columns_of = ((column_bit << Rule.width) - 1) << Rule.slot;

  template <const FieldRule& Rule>
  VOLLEY_UNROLLED static bool take_contiguous(const volley_column* columns, Reading& reading,
                                              std::size_t& footprints) {
    auto& arrays = arrays_of(reading);
#pragma GCC unroll 4
    for (std::size_t axis = 0; axis < Rule.width; ++axis) {
      std::byte* const data = data_of(columns[axis]);
      if (data == nullptr) return false;
      arrays.starts[Rule.slot + axis] = data;
      point(reading.block, Rule.slot + axis, data);
      reading.footprints.set(footprints + axis, data, reading.rows.length() * Rule.element_bytes);
    }
    footprints += Rule.width;
    arrays.contiguous |= columns_of<Rule>;
    return true;
  }

  template <const FieldRule& Rule>
  VOLLEY_UNROLLED static bool take_neighbours(const volley_column* columns, Reading& reading) {
    std::byte* const first = data_of(columns[0]);
#pragma GCC unroll 4
    for (std::size_t axis = 0; axis < Rule.width; ++axis) {
      if (data_of(columns[axis]) != first + axis * Rule.element_bytes) return false;
      point(reading.block, Rule.slot + axis, first + axis * Rule.element_bytes);
    }
    const ColumnSet unindexed =
        IsInput && rules.targets != 0 ? ~reading.sources.indexed_inputs : ~ColumnSet{0};
    const bool may_join = Rule.slot > 0 && Rule.is_real_sized;
    append(arrays_of(reading),
           {first, static_cast<std::ptrdiff_t>(columns[0].stride), columns_of<Rule>,
            std::uint32_t{Rule.width} * Rule.element_bytes, Rule.element_bytes},
           may_join ? unindexed : 0);
    return true;
  }
};

}  // namespace volley::batch
