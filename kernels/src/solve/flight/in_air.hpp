#pragma once

#include "block/block.hpp"

namespace volley::VOLLEY_TARGET {

/// Solves a slice of rows with air.
template <class T>
void fly_in_air(const Block& block);

}  // namespace volley::VOLLEY_TARGET
