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
  void gather_inputs(std::uint32_t slots);
  void gather_targets();
  bool starts_transposable_vector(std::uint32_t slots, std::size_t slot) const;

  const Plan& plan_;
  Solve* solve_;
  std::uint32_t strided_inputs_{};
  std::uint32_t copied_outputs_{};
  Block block_;
  alignas(64) std::byte inputs_[max_input_columns][block_bytes];
  alignas(64) std::byte outputs_[max_output_columns][block_bytes];
};

}  // namespace volley::batch
