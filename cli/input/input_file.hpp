// A CSV file as rows of inputs, each of which remembers where it came from.
#pragma once

#include <string>
#include <vector>

#include "cli/input/columns.hpp"
#include "cli/input/kept_cells.hpp"
#include "cli/input/values.hpp"
#include "cli/input/velocity_plane.hpp"

namespace volley::cli {

/// Every method throws Failure for a bad file.
class InputFile {
 public:
  /// Reads as far as the header.
  InputFile(Source& source, ColumnMatcher matcher, const SolveRequest& request, Console& console);

  /// Adds up to `count` rows, or fewer rather than wait for a slow source. False at the end.
  bool read_rows(std::size_t count);
  void forget_rows();

  const Source& source() const { return source_; }
  /// In the order of the rows' components.
  const std::vector<Input>& inputs() const { return inputs_; }
  const KeptCells& kept() const { return kept_; }
  Rows& rows() { return rows_; }
  const Rows& rows() const { return rows_; }

  struct FlawedCell {
    std::size_t row;
    std::size_t input;
    Flaw flaw;
  };
  /// The first in a row, or null. A row with one has a NaN in it, so that it is solved as invalid.
  const FlawedCell* flawed_cell(std::size_t row) const;

  /// "shots.csv: line 7, column 3 (speed)"
  std::string where(std::size_t row, std::size_t input) const;
  std::string where_in_header(std::size_t input) const;

 private:
  void read_header(ColumnMatcher& matcher, const SolveRequest& request);
  void plan_velocity_plane(const AxisPlane& plane);
  void check_width(const Record& record);
  void add_row(const Record& record);
  void point_out_summary_row();
  std::string where(Place place) const;
  std::string where_on_line(std::size_t line, std::size_t input) const;
  std::string message(const BadCell& bad) const;

  Source& source_;
  Console& console_;
  RecordReader reader_;
  Header header_;
  NumberReader numbers_{DecimalMark::automatic};
  std::vector<Input> inputs_;
  bool has_met_ragged_row_ = false;
  std::size_t last_line_ = 0;
  std::string last_label_;  // the last row's first cell

  std::optional<VelocityPlane> velocity_plane_;

  Rows rows_;
  KeptCells kept_;
  std::vector<std::size_t> lines_;
  std::vector<FlawedCell> flawed_cells_;
};

}  // namespace volley::cli
