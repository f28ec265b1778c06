#pragma once

#include <volley/call.hpp>
#include <volley/column.hpp>

namespace volley {

/// A value in brackets is a default; an input without one is required.
template <class T>
struct RootsInputs {
  Column<T> c4{};     // [0]
  Column<T> c3{};     // [0]
  Column<T> c2{};     // [0]
  Column<T> c1{};     // [0]
  Column<T> c0{};     // [0]
  Column<T> lower{};  // [-infinity]
  Column<T> upper{};  // [infinity]
};

template <class T>
struct RootsOutputs {
  Output<Status> status{};
  Output<std::int32_t> count{};
  Output<T> root_0{};  // distinct, ascending, infinity where unused
  Output<T> root_1{};
  Output<T> root_2{};
  Output<T> root_3{};
};

/// The real roots of c4 x^4 + c3 x^3 + c2 x^2 + c1 x + c0 in a closed interval.
template <class T>
Result roots(std::size_t count, const RootsInputs<T>& inputs, const RootsOutputs<T>& outputs,
             const Options& options = {}) {
  const auto c_inputs = detail::to_c<volley_roots_inputs>(inputs);
  const auto c_outputs = detail::to_c<volley_roots_outputs>(outputs);
  const auto function = detail::by_precision<T>(volley_roots_f32, volley_roots_f64);
  return detail::Caller::call(options, function, count, &c_inputs, &c_outputs);
}

}  // namespace volley
