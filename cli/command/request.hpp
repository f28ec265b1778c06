// What the command line asked for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/csv/numbers.hpp"
#include "cli/precision.hpp"
#include "schema/catalog.hpp"

namespace volley::cli {

/// How the library is called.
struct Machine {
  Precision precision = Precision::f64;
  std::uint32_t isa = VOLLEY_ISA_AUTOMATIC;
  int threads = 1;

  volley_options options() const { return {sizeof(volley_options), threads, isa, 0, 0, 0}; }
};

/// Where one coordinate has this value.
struct AxisPlane {
  std::size_t axis{};
  double coordinate{};
};

struct SolveRequest {
  const schema::CatalogEntry* entry{};
  std::vector<std::string> files;    // the rows, then perhaps the targets
  std::vector<std::string> values;   // --set NAME=VALUE
  std::vector<std::string> renames;  // --column NAME=COLUMN
  std::vector<std::string> ignored;  // --ignore COLUMN
  std::vector<std::string> groups;   // --with GROUP
  std::vector<std::string> headers;  // --header A,B,C, for each file in turn
  std::vector<std::string> kept;     // --keep COLUMN
  std::vector<std::string> outputs;  // --outputs NAME; empty for all
  std::optional<std::string> ball;
  std::optional<std::size_t> up_axis;  // --angles
  std::optional<AxisPlane> velocity_plane;
  std::vector<std::pair<const schema::Field*, std::string>> flags;  // per-call options
  DecimalMark decimal_mark{};
  Machine machine;

  const schema::Kernel& kernel() const { return *entry->kernel; }
};

struct BudgetRequest {
  double hz = 30;
  double share = 0.1;
  double seconds = 54;
  std::vector<std::string> kernels;  // empty for all
  bool json = false;
  Machine machine{Precision::f32};
};

/// Whether a query reads this input of the target set.
inline bool is_read_by(const schema::Kernel& query, const schema::Field& field) {
  return field.only_for == nullptr || std::string_view(field.only_for) == query.name;
}

}  // namespace volley::cli
