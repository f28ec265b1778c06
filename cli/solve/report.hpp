// The results as CSV: which columns, and in which order.
#pragma once

#include <string>
#include <vector>

#include "cli/input/input_file.hpp"

namespace volley::cli {

/// The output whose angles --angles adds, or null if the kernel has none.
const schema::Field* pointing_output(const schema::Kernel& kernel);

class Report {
 public:
  /// `results` must outlive it. Throws Failure if --outputs names what they lack.
  Report(const SolveRequest& request, const Rows& results);

  void append_header(const InputFile& file, std::string& text) const;
  void append_rows(const InputFile& file, std::string& text) const;

 private:
  enum class Kind { component, elevation, bearing };
  struct Column {
    std::string name;
    Kind kind;
    std::size_t component;  // of the results; for an angle, the vector's x
  };

  std::vector<Column> all_columns(const SolveRequest& request) const;
  void choose(const std::string& name, const std::vector<Column>& columns);
  double degrees(const Column& column, std::size_t row) const;

  const Rows& results_;
  std::optional<std::size_t> up_axis_;
  std::vector<Column> columns_;
};

}  // namespace volley::cli
