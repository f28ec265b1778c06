// What each kernel of the catalogue defines in support/kernels/NAME.cpp.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "support/reference/reference.hpp"
#include "support/workloads/workloads.hpp"

namespace volley::support {

template <const schema::Kernel* kernel>
struct Support {
  static std::vector<Workload> workloads();
  /// scalar_ref over the rows of `batch`.
  template <class T>
  static std::unique_ptr<ReferenceSolver<T>> reference(const Batch<T>& batch);
};

#define VOLLEY_INSTANTIATE_REFERENCE(name)                                             \
  template std::unique_ptr<ReferenceSolver<float>> Support<&schema::name>::reference(  \
      const Batch<float>&);                                                            \
  template std::unique_ptr<ReferenceSolver<double>> Support<&schema::name>::reference( \
      const Batch<double>&)

/// An array of `make.operator()<kernel>()` for each kernel, in the catalogue's order.
constexpr auto for_each_kernel(auto make) {
  return [&]<std::size_t... index>(std::index_sequence<index...>) {
    return std::array{make.template operator()<schema::catalog[index].kernel>()...};
  }
  (std::make_index_sequence<std::size(schema::catalog)>());
}

/// Where a batch's kernel stands in the catalogue.
template <class T>
std::size_t catalog_index(const Batch<T>& batch) {
  return static_cast<std::size_t>(batch.entry - schema::catalog);
}

}  // namespace volley::support
