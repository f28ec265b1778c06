// Ordered targets are cut into leaves, the leaves into nodes and so on up, always where neighbours
// are least alike. Boxes are measured from their contents, so any cut gives a right tree.
#include "index/build.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>

#include "index/build_grid.hpp"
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
  T top_radius;
  T least_bias;
  Word<T> layers;
  Word<T> layers_with_copies;
  Word<T> layers_of_unusual;
  Word<T> index;
  Link link;
};

/// Folds halves together, which compilers turn into vector instructions.
template <class T, std::size_t Size, class Combine>
inline T fold(const T (&values)[Size], Combine combine) {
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

/// Adding the smallest normal makes up for squares that underflowed.
template <class T>
T top_speed(const Box<T>& box) {
  return std::sqrt(box.top_speed_squared + std::numeric_limits<T>::min());
}

template <class T>
void widen(Box<T>& box, const Box<T>& other) {
  for (std::size_t i = 0; i < 6; ++i) {
    box.low[i] = lower(box.low[i], other.low[i]);
    box.high[i] = higher(box.high[i], other.high[i]);
  }
  box.top_speed_squared = higher(box.top_speed_squared, other.top_speed_squared);
  box.top_radius = higher(box.top_radius, other.top_radius);
  box.least_bias = lower(box.least_bias, other.least_bias);
  box.layers |= other.layers;
  box.layers_with_copies |= other.layers_with_copies;
  box.layers_of_unusual |= other.layers_of_unusual;
  box.index = lower(box.index, other.index);
}

template <class T>
void fill_leaf(Leaf<T>& leaf, const Record<T>* records, const Entry* entries, std::size_t size,
               std::size_t first_place, Place* places) {
  for (std::size_t place = 0; place < fan_out; ++place) {
    const std::size_t used = lower(place, size - 1);
    const auto target = static_cast<std::uint32_t>(entries[used]);
    places[target] = static_cast<Place>(first_place + used);
    const Record<T>& record = records[target];
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < 3; ++axis) {
      leaf.position[axis][place] = record.numbers[Record<T>::position + axis];
      leaf.velocity[axis][place] = record.numbers[Record<T>::velocity + axis];
    }
    leaf.bias[place] = record.numbers[Record<T>::bias];
    leaf.radius[place] = record.numbers[Record<T>::radius];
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
  box.top_radius = higher(fold(leaf.radius, higher), T{0});
  box.least_bias = fold(leaf.bias, lower);
  box.layers = box.layers_with_copies = fold(leaf.layers, std::bit_or());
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
    node.top_speed[place] = top_speed(child);
    node.layers[place] = place < size ? child.layers : 0;
    node.layers_with_copies[place] = place < size ? child.layers_with_copies : 0;
    node.layers_of_unusual[place] = place < size ? child.layers_of_unusual : 0;
    node.top_radius[place] = child.top_radius;
    node.least_bias[place] = child.least_bias;
    node.links[place] = child.link;
    node.index[place] = child.index;
    widen(box, child);
  }
  return box;
}

template <class T>
Word<T> layers_without_copies(const Leaf<T>& leaf, const Entry* entries, std::size_t size) {
  Word<T> layers = 0;
  for (std::size_t place = 0; place < size; ++place)
    layers |= entries[place] < copy_key ? leaf.layers[place] : 0;
  return layers;
}

/// Of a cell that holds about two targets. On a line, on a plane and in space alike, that is about
/// the same share of the sum of a typical leaf's sides.
template <class T>
T cell_side(const Box<T>* leaves, std::size_t count) {
  constexpr std::size_t samples = 15;
  T sizes[samples]{};
  for (std::size_t i = 0; i < samples; ++i) {
    const Box<T>& box = leaves[(2 * i + 1) * count / (2 * samples)];
    for (std::size_t axis = 0; axis < 3; ++axis) sizes[i] += box.high[axis] - box.low[axis];
  }
  std::nth_element(sizes, sizes + samples / 2, sizes + samples);
  return sizes[samples / 2] / T{4.5};
}

template <class T>
void add_grid(Tree<T>& tree, const Box<T>* leaves, std::size_t leaf_count, std::size_t targets,
              void* memory) {
  Box<T> all = leaves[0];
  Box<T> usual{};
  for (std::size_t leaf = 0; leaf < leaf_count; ++leaf) {
    widen(all, leaves[leaf]);
    if (leaves[leaf].layers_of_unusual == 0) widen(usual, leaves[leaf]);
  }
  tree.grid.all = {all.top_radius, top_speed(all)};
  tree.grid.usual = {usual.top_radius, top_speed(usual)};
  build_grid<T>({tree.leaves, leaf_count}, targets, all.low, all.high,
                cell_side(leaves, leaf_count), memory, tree.grid);
}

/// Fills in the leaves and their boxes. Returns whether any target has a bias.
template <class T>
bool fill_leaves(const Record<T>* records, const Entry* entries, const Ordered& ordered,
                 std::span<const std::uint8_t> sizes, Leaf<T>* leaves, Box<T>* boxes,
                 Place* places) {
  // In two loops, so that nothing waits for the scattered reads of the first.
  for (std::size_t leaf = 0, first = 0; leaf < sizes.size(); first += sizes[leaf++])
    fill_leaf(leaves[leaf], records, entries + first, sizes[leaf], leaf * fan_out, places);
  bool has_biases = false;
  for (std::size_t leaf = 0, first = 0; leaf < sizes.size(); first += sizes[leaf++]) {
    Box<T>& box = boxes[leaf] = box_around(leaves[leaf], static_cast<Link>(2 * leaf + 1));
    has_biases |= box.least_bias < 0 || fold(leaves[leaf].bias, higher) > 0;
    box.layers_of_unusual = first + sizes[leaf] > ordered.usual ? box.layers : 0;
    if (ordered.has_copies)
      box.layers = layers_without_copies(leaves[leaf], entries + first, sizes[leaf]);
  }
  return has_biases;
}

/// Joins boxes into nodes, level by level, until `boxes[0]` is the root. Returns the depth.
template <class T>
std::size_t fill_nodes(Box<T>* boxes, std::size_t count, Divide* divides, std::uint8_t* sizes,
                       Node<T>* nodes) {
  std::size_t depth = 0;
  for (std::size_t node = 0; count > 1; ++depth) {
    count = cut_into_groups(divides, count, sizes);
    for (std::size_t group = 0, first = 0; group < count; first += sizes[group++]) {
      if (sizes[group] == 1) {
        boxes[group] = boxes[first];
      } else {
        boxes[group] = fill_node(nodes[node], boxes + first, sizes[group]);
        boxes[group].link = static_cast<Link>(2 * node++);
      }
    }
  }
  return depth;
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
  constexpr const schema::Table& fields = schema::target_set.inputs;
  constexpr std::size_t position = fields.slot("target_position");
  constexpr std::size_t layers_slot = fields.slot("target_layers");
  constexpr std::size_t bias_slot = fields.slot("target_bias");
  constexpr std::size_t radius_slot = fields.slot("target_radius");
  static_assert(fields.slot("target_velocity") == position + Record<T>::velocity);
  constexpr T infinity = std::numeric_limits<T>::infinity();

  Record<T>* records = static_cast<Storage*>(block.context)->records.as<Record<T>>();
  for (std::size_t row = 0; row < block.real_rows; ++row) {
    const auto read = [&]<class Element>(std::size_t slot, Element element) {
      std::memcpy(&element, block.inputs[slot] + row * sizeof element, sizeof element);
      return element;
    };
    Record<T>& record = records[block.first_row + row];
    T zero_if_finite = 0;
#pragma GCC unroll 6
    for (std::size_t i = 0; i < 6; ++i) {
      record.numbers[i] = read(position + i, T{});
      zero_if_finite += record.numbers[i] * 0;
    }
    const T bias = read(bias_slot, T{});
    const T radius = read(radius_slot, T{});
    record.numbers[Record<T>::bias] = bias > -infinity ? bias : infinity;
    record.numbers[Record<T>::radius] = radius >= 0 && radius < infinity ? radius : -1;
    record.layers = zero_if_finite == 0 ? read(layers_slot, std::uint32_t{}) : 0;
  }
}

template <class T>
bool Builder<T>::build(Storage& storage, std::size_t count, Tree<T>& tree) {
  const auto* records = storage.records.as<const Record<T>>();
  auto* entries = storage.order.as<Entry>();
  const Order order{entries, entries + count, reinterpret_cast<Divide*>(entries + 2 * count)};
  const Ordered ordered = put_in_order(records, count, order);
  if (ordered.count == 0) {
    tree = {};
    return true;
  }

  auto* sizes = reinterpret_cast<std::uint8_t*>(order.spare);
  const std::size_t leaf_count = cut_into_groups(order.divides, ordered.count, sizes);
  const std::size_t node_count = most_nodes(leaf_count);
  const std::size_t grid_size = ordered.has_radii ? grid_bytes<T>(ordered.count) : 0;
  if (!storage.boxes.reserve(leaf_count * sizeof(Box<T>)) ||
      !storage.tree.reserve(leaf_count * sizeof(Leaf<T>) + node_count * sizeof(Node<T>) +
                            grid_size + count * sizeof(Place)))
    return false;
  auto* boxes = storage.boxes.as<Box<T>>();
  auto* leaves = storage.tree.as<Leaf<T>>();
  auto* nodes = reinterpret_cast<Node<T>*>(leaves + leaf_count);
  auto* grid = reinterpret_cast<std::byte*>(nodes + node_count);
  auto* places = reinterpret_cast<Place*>(grid + grid_size);

  tree = {leaves, nodes, places, count, 0, 0, false, {}};
  if (ordered.count < count) std::fill_n(places, count, nowhere);
  tree.has_biases =
      fill_leaves(records, entries, ordered, {sizes, leaf_count}, leaves, boxes, places);
  if (ordered.has_radii) add_grid(tree, boxes, leaf_count, ordered.count, grid);
  tree.depth = fill_nodes(boxes, leaf_count, order.divides, sizes, nodes);
  tree.root = boxes[0].link;
  return true;
}

template struct Builder<float>;
template struct Builder<double>;

}  // namespace volley::index
