// Each projectile's first contact among a set of moving spheres.
//
// A frame's flight is mostly short beside the gaps between targets. Such rows try all the few
// targets near their paths; the others search the tree, nearest box first.
#include "index/nearby.hpp"
#include "index/search.hpp"
#include "solve/solves.hpp"
#include "solve/sweep/first_contact.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
VOLLEY_INLINE Sphere<T> load_projectile(Projectiles<T> rows, std::size_t row) {
  return {load<"position">(rows, row), load<"velocity">(rows, row), load<"radius">(rows, row)};
}

template <class T>
VOLLEY_INLINE Sphere<T> sphere_of(const Found<T>& found) {
  return {found.position(), found.velocity(), found.radius()};
}

template <class T>
VOLLEY_INLINE void check_rows(Projectiles<T> rows, Winners<T>& winners) {
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Mask<T> valid = is_valid(load_projectile(rows, row)) & (load<"max_time">(rows, row) >= 0);
    select(valid, largest<T>, not_a_number<T>).store(winners.rank + row);
  }
}

/// Where a target that strays so far must be at time 0, if the projectile is to touch it.
template <class T>
VOLLEY_INLINE Region<T> region_swept(const Sphere<T>& projectile, Lanes<T> max_time,
                                     index::Stray<T> stray) {
  const Vec3<T> path = projectile.velocity * max_time;
  const Lanes<T> reach = projectile.radius + stray.radius + stray.speed * max_time;
  const Lanes<T> pad = reach + (reach + sum_of_magnitudes(path)) * contact_margin<T> +
                       (sum_of_magnitudes(projectile.position) * epsilon<T> + smallest_normal<T>);
  const Vec3<T> behind{min(path.x, 0) - pad, min(path.y, 0) - pad, min(path.z, 0) - pad};
  const Vec3<T> ahead{max(path.x, 0) + pad, max(path.y, 0) + pad, max(path.z, 0) + pad};
  return {projectile.position + behind, projectile.position + ahead};
}

/// The times of contact of the pairs from `first` on.
template <class T>
VOLLEY_INLINE Lanes<T> try_pairs(Projectiles<T> rows, const index::Tree<T>& tree,
                                 const NearPairs& pairs, std::size_t first) {
  std::uint16_t row[lane_count<T>];
  index::Place place[lane_count<T>];
  for (std::size_t lane = 0; lane < lane_count<T>; ++lane) {
    const std::size_t pair = first + lane < pairs.size ? first + lane : first;
    row[lane] = pairs.row[pair];
    place[lane] = pairs.place[pair];
  }
  const Sphere<T> projectile{gather<"position">(rows, row), gather<"velocity">(rows, row),
                             gather<"radius">(rows, row)};
  return Encounter<T>(projectile, sphere_of(Found<T>(tree, place)))
      .time(gather<"max_time">(rows, row));
}

template <class T>
VOLLEY_NOINLINE void keep_first_contacts(Projectiles<T> rows, const index::Tree<T>& tree,
                                         const NearPairs& pairs, Winners<T>& winners) {
  const auto index_at = [&](index::Place place) VOLLEY_INLINE_LAMBDA {
    return tree.leaves[place / index::fan_out].index[place % index::fan_out];
  };
  for (std::size_t first = 0; first < pairs.size; first += lane_count<T>) {
    const Lanes<T> contacts = try_pairs(rows, tree, pairs, first);
    T times[lane_count<T>];
    contacts.store(times);
    const Lanes<T> pair_count = static_cast<std::int32_t>(pairs.size);
    for (unsigned touching = bits((contacts < infinity<T>)&(row_numbers<T>(first) < pair_count));
         touching != 0; touching &= touching - 1) {
      const unsigned lane = lowest_bit(touching);
      const std::size_t row = pairs.row[first + lane];
      const index::Place place = pairs.place[first + lane];
      if (index_at(place) == load_one<"exclude", std::uint32_t>(rows, row)) continue;
      if (winners.place[row] == index::nowhere || times[lane] < winners.rank[row] ||
          (times[lane] == winners.rank[row] && index_at(place) < index_at(winners.place[row]))) {
        winners.rank[row] = times[lane];
        winners.place[row] = place;
      }
    }
  }
}

/// Tries the targets near the paths that are short. Returns whether some row still needs a search:
/// one with a long path or in a throng, or one that has left out the unusual targets.
template <class T>
VOLLEY_NOINLINE bool try_nearby(Projectiles<T> rows, const index::Tree<T>& tree,
                                Winners<T>& winners, Scratch<T>& has_tried_usual) {
  Nearby<T> nearby(tree, input_column<"target_mask">(rows));
  Scratch<T> has_tried_all;
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Sphere<T> projectile = load_projectile(rows, row);
    const Lanes<T> max_time = load<"max_time">(rows, row);
    Region<T> region = region_swept(projectile, max_time, tree.grid.all);
    const Mask<T> suits_all = winners.is_valid(row) & nearby.suits(region);
    Mask<T> suits = suits_all;
    if (!all(suits_all)) {
      const Region<T> usual = region_swept(projectile, max_time, tree.grid.usual);
      region = {select(suits_all, region.low, usual.low),
                select(suits_all, region.high, usual.high)};
      suits |= winners.is_valid(row) & nearby.suits(usual);
    }
    nearby.add(row, region, suits);
    has_tried_usual.store(row, select(suits, 1, 0));
    has_tried_all.store(row, select(suits_all, 1, 0));
  }

  nearby.find(
      [&](const NearPairs& pairs) { keep_first_contacts(rows, tree, pairs, winners); },
      [&](std::size_t row) { has_tried_usual.values[row] = has_tried_all.values[row] = 0; });

  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    select(has_tried_all.load(row) > 0, infinity<T>, Lanes<T>::load(winners.rank + row))
        .store(winners.rank + row);
  }
  return winners.need_search(rows.block.rows);
}

template <class T>
VOLLEY_NOINLINE void describe_contacts(Projectiles<T> rows, std::size_t row,
                                       const index::Tree<T>& tree, const Winners<T>& winners) {
  const Found<T> found(tree, winners.place + row);
  const Mask<T> touches = !store_target(rows, row, found);
  const Sphere<T> target = sphere_of(found);
  const Encounter<T> encounter(load_projectile(rows, row), target);
  const Lanes<T> time = select(touches, encounter.time(), infinity<T>);
  const Vec3<T> normal = select(touches, encounter.normal(), Vec3<T>::zero());
  const Vec3<T> point = target.position + (target.velocity * time + normal * target.radius);
  store_status(rows, row, touches & (time > 0), time == 0, !winners.is_valid(row));
  store<"time">(rows, row, time);
  store<"point">(rows, row, select(touches, point, Vec3<T>::zero()));
  store<"normal">(rows, row, normal);
}

template <class T>
VOLLEY_INLINE void store_misses(Projectiles<T> rows, std::size_t row, Mask<T> valid) {
  store<"target">(rows, row, Lanes<T>(-1));
  store_status(rows, row, Mask<T>::of(false), Mask<T>::of(false), !valid);
  store<"time">(rows, row, Lanes<T>(infinity<T>));
  store<"point">(rows, row, Vec3<T>::zero());
  store<"normal">(rows, row, Vec3<T>::zero());
}

}  // namespace

template <class T>
void solve_sweep(const Block& block) {
  const Projectiles<T> rows{block};
  const auto& tree = *static_cast<const index::Tree<T>*>(block.context);
  Winners<T> winners(block.rows);
  check_rows(rows, winners);
  Scratch<T> has_tried_usual;
  std::memset(has_tried_usual.values, 0, block.rows * sizeof(T));
  if (tree.grid.starts == nullptr || try_nearby(rows, tree, winners, has_tried_usual))
    search_tree(FirstContact<T>{rows, has_tried_usual.values}, tree, block.real_rows, winners);

  for (std::size_t row = 0; row < block.rows; row += lane_count<T>) {
    if (winners.has_any(row)) {
      describe_contacts(rows, row, tree, winners);
    } else {
      store_misses(rows, row, winners.is_valid(row));
    }
  }
}

template Solve solve_sweep<float>;
template Solve solve_sweep<double>;

}  // namespace volley::VOLLEY_TARGET
