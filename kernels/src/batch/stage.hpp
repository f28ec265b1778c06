#pragma once

#include "batch/plan.hpp"

namespace volley::batch {

/// Presents the caller's rows to a solve as contiguous blocks: in the caller's own memory where it
/// can, else through copies. Each thread has its own.
class Stage {
 public:
  Stage(const Plan& plan, Solve* solve, void* context);

  void run(std::size_t first_row, std::size_t end_row);

 private:
  void run_block(std::size_t first_row, std::size_t real_rows);
  void gather_inputs(ColumnSet slots);
  void gather_targets();
  void scatter_outputs(ColumnSet slots);
  ColumnSet find_continuations(const Array* arrays, ColumnSet slots) const;
  std::size_t run_length(ColumnSet continuations, std::size_t slot, std::ptrdiff_t stride) const;

  const Plan& plan_;
  Solve* solve_;
  ColumnSet strided_inputs_{};
  ColumnSet copied_outputs_{};
  // Columns whose field follows that of the column before in the same array of structs.
  ColumnSet continued_inputs_{};
  ColumnSet continued_outputs_{};
  Block block_;
  alignas(64) std::byte inputs_[max_input_columns][block_bytes];
  alignas(64) std::byte outputs_[max_output_columns][block_bytes];
};

}  // namespace volley::batch
