// Builds a target set's tree. Queries read only `Storage::tree`, which is touched last, so a build
// that runs out of memory leaves the old tree whole.
#pragma once

#include <initializer_list>

#include "block/block.hpp"
#include "index/buffer.hpp"
#include "index/tree.hpp"

namespace volley::index {

struct Storage {
  Buffer records;
  Buffer order;
  Buffer boxes;
  Buffer tree;

  void release() const {
    for (const Buffer* buffer : {&records, &order, &boxes, &tree}) buffer->release();
  }
};

/// A build is these three in turn. The two that return false do so if memory is short.
template <class T>
struct Builder {
  static bool reserve(Storage& storage, std::size_t count);
  /// A Solve for schema::target_set, whose context is the Storage.
  static void copy_targets(const Block& block);
  static bool build(Storage& storage, std::size_t count, Tree<T>& tree);
};

extern template struct Builder<float>;
extern template struct Builder<double>;

}  // namespace volley::index
