#include "support/reference/reference.hpp"

#include "support/kernels/kernel.hpp"

namespace volley::support {

template <class T>
Reference<T>::Reference(const Batch<T>& batch) {
  const auto makers =
      for_each_kernel([]<auto kernel>() { return &Support<kernel>::template reference<T>; });
  solver_ = makers[catalog_index(batch)](batch);
}

template class Reference<float>;
template class Reference<double>;

}  // namespace volley::support
