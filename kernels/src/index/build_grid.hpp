#pragma once

#include <span>

#include "index/grid.hpp"

namespace volley::index {

/// A multiple of 64.
template <class T>
std::size_t grid_bytes(std::size_t targets);

/// Sorts the leaves' `targets`, which lie between `low` and `high`, into cells of about this side.
/// Sets all of the grid but its strays, unless the side is 0 or overflows.
template <class T>
void build_grid(std::span<const Leaf<T>> leaves, std::size_t targets, const T* low, const T* high,
                T side, void* memory, Grid<T>& grid);

}  // namespace volley::index
