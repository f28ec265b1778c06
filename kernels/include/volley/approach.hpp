#pragma once

#include <volley/call.hpp>
#include <volley/column.hpp>

namespace volley {

/// A value in brackets is a default; an input without one is required.
template <class T>
struct ApproachInputs {
  Vector<T> position{};
  Vector<T> velocity{};
  Vector<T> observer{};
  Vector<T> up{};  // any non-zero length
  Column<T> min_alignment{};
};

template <class T>
struct ApproachOutputs {
  Output<T> alignment{};    // a cosine; 1 is straight at the observer
  Output<Status> status{};  // a hit if `alignment` > `min_alignment`
};

/// Whether a ball is coming at an observer, seen from above.
template <class T>
Result approach(std::size_t count, const ApproachInputs<T>& inputs,
                const ApproachOutputs<T>& outputs, const Options& options = {}) {
  const auto c_inputs = detail::to_c<volley_approach_inputs>(inputs);
  const auto c_outputs = detail::to_c<volley_approach_outputs>(outputs);
  const auto function = detail::by_precision<T>(volley_approach_f32, volley_approach_f64);
  return detail::Caller::call(options, function, count, &c_inputs, &c_outputs);
}

}  // namespace volley
