// Matching a file's header to the inputs.
#pragma once

#include <string>
#include <vector>

#include "cli/csv/header.hpp"
#include "cli/input/inputs.hpp"

namespace volley::cli {

/// Which of a command's files is meant.
enum class FileRole { rows, targets };

class ColumnMatcher {
 public:
  /// `all_inputs` are those of both files.
  ColumnMatcher(const SolveRequest& request, const std::vector<Input>& all_inputs, FileRole role);

  FileRole role() const { return role_; }
  ExpectedColumns expected_columns() const;

  /// Throws BadCell if two columns have the name of one input.
  void match(const Header& header);

  /// Unused columns that the user may think are used.
  std::vector<BadCell> remarks() const;
  /// What the header lacks; empty if nothing.
  std::string shortfall() const;

  /// The inputs that a column or --set gives.
  std::vector<Input> given_inputs() const;

 private:
  bool is_required(const Input& input) const;
  bool is_ignored(const std::string& key) const;
  std::string incomplete_vector() const;
  std::string broken_rule() const;
  std::optional<std::size_t> find_column(const Input& input, const Header& header) const;
  std::string remark_on(const std::string& key) const;

  const SolveRequest& request_;
  FileRole role_;
  std::vector<Input> inputs_;
  std::vector<Input> dormant_inputs_;
  std::vector<Input> other_file_inputs_;
  std::vector<std::string> keys_;
  std::size_t header_line_ = 0;
};

}  // namespace volley::cli
