// Where each input comes from, as far as the command line says.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command/request.hpp"
#include "cli/solve/rows.hpp"

namespace volley::cli {

struct Input {
  Component component;
  std::string key;        // of its own name; see name_key
  std::string field_key;  // the same without an axis
  bool is_in_targets_file{};
  std::optional<double> value{};        // for all rows
  const char* value_flag = "--set";     // which gave it
  std::string column_name{};            // its own or that from --column; empty for none
  bool is_renamed{};                    // by --column
  bool is_dormant{};                    // its group is not named, so its column is not read
  std::optional<std::size_t> column{};  // once it is found in a header

  const schema::Field& field() const { return *component.field; }
  bool is_given() const { return value || column; }
};

/// Every input that has a value per row, with the command line applied. Throws Failure.
std::vector<Input> plan_inputs(const SolveRequest& request);

/// The per-call options, defaults where no flag gave them.
struct CallOption {
  const schema::Field* field{};
  double value{};
};
std::vector<CallOption> read_call_options(const SolveRequest& request);

/// The option of that enumeration, or its first value if the kernel has none.
template <class Enum>
Enum choice(const std::vector<CallOption>& options) {
  for (const auto& [field, value] : options) {
    if (field->enumeration == schema::enumeration_of(Enum{})) return static_cast<Enum>(value);
  }
  return {};
}

}  // namespace volley::cli
