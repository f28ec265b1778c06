// Reads a call's columns. Every call pays for this, so it is unrolled for each kernel, and only
// tells whether they are faultless: column_faults.hpp finds out what is wrong.
#pragma once

#include <utility>

#include "batch/column_rules.hpp"
#include "batch/fields.hpp"

namespace volley::batch {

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
    auto& arrays = arrays_of<IsInput>(reading.sources);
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
    return (take<Index>(c_struct, reading, footprints) && ...);
  }

  template <std::size_t Index>
  VOLLEY_UNROLLED static bool take(const std::byte* c_struct, Reading& reading,
                                   std::size_t& footprints) {
    constexpr const FieldRule& rule = rule_of<Index>;
    if constexpr (rule.width > 0) {
      using Reader = FieldReader<IsInput, rule.width, rule.element_bytes>;
      const volley_column* columns = &column_at(c_struct, rule.offset);
      if (tag_of(columns[0]) == VOLLEY_UNSET && Reader::take_unset(rule, columns, reading.block))
        return true;
      // Only beside a light solve is one more function call worth the code that it takes to save
      // it.
      footprints = is_light(Kernel) ? Reader::take(rule, columns, reading, footprints)
                                    : Reader::call_take(rule, columns, reading, footprints);
    }
    return footprints != faulty;
  }
};

}  // namespace volley::batch
