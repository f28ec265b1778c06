#pragma once

#include "index/search.hpp"
#include "solve/select_target/pairs.hpp"

namespace volley::VOLLEY_TARGET {

/// Finds each row's target of the least score within its limits.
template <class T>
void find_best_scores(Shooters<T> rows, const index::Tree<T>& tree, Winners<T>& winners);

}  // namespace volley::VOLLEY_TARGET
