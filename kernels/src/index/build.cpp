// Ordered targets are cut into leaves, the leaves into nodes and so on up, always where neighbours
// are least alike. Boxes are measured from their contents, so any cut gives a right tree.
#include "index/build.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>

#include "index/order.hpp"
#include "schema/target_set.hpp"

namespace volley::index {
namespace {

/// Cuts `count` entries into groups of at most fan_out. Writes the size of each, and returns how
/// many there are. `divides` becomes that of the groups.
std::size_t cut_into_groups(Divide* divides, std::size_t count, std::uint8_t* sizes) {
  std::size_t groups = 0;
  for (std::size_t first = 0; first < count; first += sizes[groups++]) {
    std::size_t best = count - first - 1;  // a divide above a size less 1, so ties go to the larger
    if (count - first > fan_out) {
      best = 0;
#pragma GCC unroll 16
      for (std::size_t i = 0; i < fan_out; ++i)
        best = std::max(best, divides[first + i + 1] * fan_out + i);
    }
    sizes[groups] = static_cast<std::uint8_t>(best % fan_out + 1);
  }
  // Targets strung out at ever wider gaps would make a deep tree of small groups.
  if (groups > std::max(fan_out, count / least_mean_fill)) {
    groups = 0;
    for (std::size_t first = 0; first < count; first += fan_out)
      sizes[groups++] = static_cast<std::uint8_t>(std::min(fan_out, count - first));
  }
  for (std::size_t group = 0, first = 0; group < groups; first += sizes[group++])
    divides[group] = divides[first];
  return groups;
}

template <class T>
struct Box {
  T low[6];  // position, then velocity
  T high[6];
  T top_speed_squared;
  Word<T> layers;
  Word<T> index;
  Link link;
};

/// Folds halves together, which compilers turn into vector instructions.
template <class T, std::size_t Size, class Combine>
T fold(const T (&values)[Size], Combine combine) {
  if constexpr (Size == 1) {
    return values[0];
  } else {
    T halved[Size / 2];
    for (std::size_t i = 0; i < Size / 2; ++i) halved[i] = combine(values[i], values[i + Size / 2]);
    return fold(halved, combine);
  }
}

constexpr auto lower = [](auto a, auto b) { return a < b ? a : b; };
constexpr auto higher = [](auto a, auto b) { return a > b ? a : b; };

template <class T>
void widen(Box<T>& box, const Box<T>& other) {
  for (std::size_t i = 0; i < 6; ++i) {
    box.low[i] = lower(box.low[i], other.low[i]);
    box.high[i] = higher(box.high[i], other.high[i]);
  }
  box.top_speed_squared = higher(box.top_speed_squared, other.top_speed_squared);
  box.layers |= other.layers;
  box.index = lower(box.index, other.index);
}

template <class T>
void fill_leaf(Leaf<T>& leaf, const Record<T>* records, const Entry* entries, std::size_t size) {
  for (std::size_t place = 0; place < fan_out; ++place) {
    const auto target = static_cast<std::uint32_t>(entries[lower(place, size - 1)]);
    const Record<T>& record = records[target];
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < 3; ++axis) {
      leaf.position[axis][place] = record.motion[axis];
      leaf.velocity[axis][place] = record.motion[3 + axis];
    }
    leaf.layers[place] = record.layers * (place < size);
    leaf.index[place] = target;
  }
}

template <class T>
Box<T> box_around(const Leaf<T>& leaf, Link link) {
  Box<T> box;
  T speeds_squared[fan_out]{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto& velocities = leaf.velocity[axis];
    box.low[axis] = fold(leaf.position[axis], lower);
    box.high[axis] = fold(leaf.position[axis], higher);
    box.low[3 + axis] = fold(velocities, lower);
    box.high[3 + axis] = fold(velocities, higher);
    for (std::size_t i = 0; i < fan_out; ++i) speeds_squared[i] += velocities[i] * velocities[i];
  }
  box.top_speed_squared = fold(speeds_squared, higher);
  box.layers = fold(leaf.layers, std::bit_or());
  box.index = fold(leaf.index, lower);
  box.link = link;
  return box;
}

template <class T>
Box<T> fill_node(Node<T>& node, const Box<T>* children, std::size_t size) {
  using Limits = std::numeric_limits<T>;
  // A box further out is stretched back to here, so that its distance can still be squared.
  const T far = std::sqrt(Limits::max()) / 4;
  Box<T> box = children[0];
  for (std::size_t place = 0; place < fan_out; ++place) {
    const Box<T>& child = children[std::min(place, size - 1)];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      node.low_position[axis][place] = std::min(child.low[axis], far);
      node.high_position[axis][place] = std::max(child.high[axis], -far);
      node.low_velocity[axis][place] = child.low[3 + axis];
      node.high_velocity[axis][place] = child.high[3 + axis];
    }
    // Adding the smallest normal makes up for squares that underflowed.
    node.top_speed[place] = std::sqrt(child.top_speed_squared + Limits::min());
    node.layers[place] = place < size ? child.layers : 0;
    node.links[place] = child.link;
    node.index[place] = child.index;
    widen(box, child);
  }
  return box;
}

/// Each node has two children or more, and each level shrinks as cut_into_groups promises.
std::size_t most_nodes(std::size_t leaves) {
  return std::min(leaves, leaves / (least_mean_fill - 1) + fan_out + 1);
}

constexpr std::size_t order_bytes = 2 * sizeof(Entry) + sizeof(Divide);

}  // namespace

template <class T>
bool Builder<T>::reserve(Storage& storage, std::size_t count) {
  return storage.records.reserve(count * sizeof(Record<T>)) &&
         storage.order.reserve(count * order_bytes);
}

template <class T>
void Builder<T>::copy_targets(const Block& block) {
  constexpr std::size_t position = schema::target_set.inputs.slot("target_position");
  constexpr std::size_t layers_slot = schema::target_set.inputs.slot("target_layers");
  static_assert(schema::target_set.inputs.slot("target_velocity") == position + 3);

  Record<T>* records = static_cast<Storage*>(block.context)->records.as<Record<T>>();
  for (std::size_t row = 0; row < block.real_rows; ++row) {
    T motion[6];
    T zero_if_finite = 0;
    Record<T>& record = records[block.first_row + row];
#pragma GCC unroll 6
    for (std::size_t i = 0; i < 6; ++i) {
      std::memcpy(&motion[i], block.inputs[position + i] + row * sizeof(T), sizeof(T));
      record.motion[i] = motion[i];
      zero_if_finite += motion[i] * 0;
    }
    std::uint32_t layers = 0;
    std::memcpy(&layers, block.inputs[layers_slot] + row * sizeof layers, sizeof layers);
    record.speed_squared = motion[3] * motion[3] + motion[4] * motion[4] + motion[5] * motion[5];
    record.layers = zero_if_finite == 0 ? layers : 0;
  }
}

template <class T>
bool Builder<T>::build(Storage& storage, std::size_t count, Tree<T>& tree) {
  const auto* records = storage.records.as<const Record<T>>();
  auto* entries = storage.order.as<Entry>();
  const Order order{entries, entries + count, reinterpret_cast<Divide*>(entries + 2 * count)};
  const std::size_t targets = put_in_order(records, count, order);
  if (targets == 0) {
    tree = {};
    return true;
  }

  auto* sizes = reinterpret_cast<std::uint8_t*>(order.spare);
  const std::size_t leaf_count = cut_into_groups(order.divides, targets, sizes);
  if (!storage.boxes.reserve(leaf_count * sizeof(Box<T>)) ||
      !storage.tree.reserve(leaf_count * sizeof(Leaf<T>) +
                            most_nodes(leaf_count) * sizeof(Node<T>)))
    return false;
  auto* boxes = storage.boxes.as<Box<T>>();
  auto* leaves = storage.tree.as<Leaf<T>>();
  auto* nodes = reinterpret_cast<Node<T>*>(leaves + leaf_count);

  // In two loops, so that nothing waits for the scattered reads of the first.
  for (std::size_t leaf = 0, first = 0; leaf < leaf_count; first += sizes[leaf++])
    fill_leaf(leaves[leaf], records, entries + first, sizes[leaf]);
  for (std::size_t leaf = 0; leaf < leaf_count; ++leaf)
    boxes[leaf] = box_around(leaves[leaf], static_cast<Link>(2 * leaf + 1));

  std::size_t depth = 0;
  for (std::size_t box_count = leaf_count, node = 0; box_count > 1; ++depth) {
    box_count = cut_into_groups(order.divides, box_count, sizes);
    for (std::size_t group = 0, first = 0; group < box_count; first += sizes[group++]) {
      if (sizes[group] == 1) {
        boxes[group] = boxes[first];
      } else {
        boxes[group] = fill_node(nodes[node], boxes + first, sizes[group]);
        boxes[group].link = static_cast<Link>(2 * node++);
      }
    }
  }
  tree = {leaves, nodes, boxes[0].link, depth};
  return true;
}

template struct Builder<float>;
template struct Builder<double>;

}  // namespace volley::index
