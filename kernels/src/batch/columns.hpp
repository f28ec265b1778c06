// Reads a call's columns. Every call pays for this, so it only tells whether they are faultless:
// column_faults.hpp finds out what is wrong.
#pragma once

#include "batch/call.hpp"
#include "batch/column_rules.hpp"
#include "isa/stage.hpp"

namespace volley::batch {

/// Sets what `sources` and `block` say of the inputs. `runs` has room for one a column.
bool read_inputs(const Call& call, const ColumnRules& rules, const std::byte* c_struct, Run* runs,
                 Sources& sources, Block& block);

/// The same for the outputs, whose runs follow those of the inputs.
bool read_outputs(const Call& call, const ColumnRules& rules, const std::byte* c_struct,
                  Sources& sources, Block& block);

}  // namespace volley::batch
