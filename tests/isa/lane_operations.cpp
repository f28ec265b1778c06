// Compiled once for each instruction set.
#include "lane_operations.hpp"

#include "lanes/integers.hpp"
#include "lanes/pack.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
void apply(const T* a_values, const T* b_values, lane_test::Results<T>& results) {
  const auto a = Lanes<T>::load(a_values);
  const auto b = Lanes<T>::load(b_values);
  (a + b).store(results.sum);
  (a - b).store(results.difference);
  (a * b).store(results.product);
  (a / b).store(results.quotient);
  sqrt(a).store(results.root);
  (-a).store(results.negated);
  abs(a).store(results.magnitude);
  times_sign(a, b).store(results.times_sign);
  min(a, b).store(results.min);
  max(a, b).store(results.max);

  const Mask<T> less = a < b;
  select(less, b, a).store(results.selected);
  results.less = bits(less);
  results.less_or_equal = bits(a <= b);
  results.greater = bits(a > b);
  results.equal = bits(a == b);
  results.not_less = bits(!less);
  results.finite = bits(is_finite(b));
  results.any = any(less);
  results.all = all(less);
  store_two_bits(results.two_bits, less, is_finite(b));

  const Chosen<T> chosen(less);
  results.packed_count = chosen.count();
  chosen.pack(a).store(results.packed);
  chosen.unpack(chosen.pack(a), b).store(results.unpacked);
}

}  // namespace

extern const lane_test::IsaOperations lane_operations;
constinit const lane_test::IsaOperations lane_operations = {{lane_count<float>, apply<float>},
                                                            {lane_count<double>, apply<double>}};

}  // namespace volley::VOLLEY_TARGET
