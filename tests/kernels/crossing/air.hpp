// The part of crossing's suite that has air.
#pragma once

#include "tests/judge/suite.hpp"

namespace volley::judging {

/// `recipes`, and then those with air.
template <class T>
std::vector<Recipe<T>> with_crossing_in_air(std::vector<Recipe<T>> recipes);

/// Judges the rows that fly through air, and closes them.
template <class T>
void judge_crossing_in_air(const Batch<T>& solved, Findings& findings);

}  // namespace volley::judging
