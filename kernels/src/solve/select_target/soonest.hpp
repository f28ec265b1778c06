// The query for the target that a shooter hits soonest.
//
// A rank is the time of flight. Where that is 0, for a beam or an overlap, it is below_zero(|D|),
// so that one number orders both. A leaf's targets are ranked with intercept's own code.
#pragma once

#include "index/query_fields.hpp"
#include "schema/select_target.hpp"
#include "solve/select_target/time_bound.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
using Shooters = View<T, schema::select_target>;

template <class T>
VOLLEY_INLINE Target<T> load_targets(const index::Leaf<T>& leaf, std::size_t place) {
  return {load_vectors(leaf.position, place), load_vectors(leaf.velocity, place)};
}

/// One row's shooter, the same in every lane.
template <class T>
VOLLEY_INLINE Shooter<T> repeat_shooter(Shooters<T> rows, std::size_t row) {
  return {repeat_vector<"shooter_position">(rows, row),
          repeat_vector<"shooter_velocity">(rows, row),
          load_one<"speed", T>(rows, row),
          load_one<"inherit", T>(rows, row),
          load_one<"delay", T>(rows, row),
          load_one<"barrel", T>(rows, row),
          load_one<"max_time", T>(rows, row)};
}

template <Gun Kind, class T>
VOLLEY_NOINLINE Lanes<T> sharpen(Shooters<T> rows, std::size_t row, const index::Node<T>& node,
                                 std::size_t place, Lanes<T> earliest) {
  return time_by_lead(chased_box<Kind>(repeat_shooter(rows, row), node, place), earliest);
}

/// A child's least time; infinity if all below it are out of range.
template <Gun Kind, class T>
VOLLEY_INLINE Lanes<T> time_to_box(Shooters<T> rows, std::size_t row, const Shooter<T>& shooter,
                                   const index::Node<T>& node, std::size_t place,
                                   const ChasedBox<T>& box, Mask<T> eligible) {
  eligible &= box.distance <= load_one<"max_range", T>(rows, row);
  if (!is_zero<"min_range">(rows)) {
    // If a velocity overflowed and spoiled a corner, the head start times 0 is NaN.
    const Lanes<T> furthest = length(furthest_from_origin(box.low.offset, box.high.offset));
    eligible &= !(furthest + box.head_start * 0 < load_one<"min_range", T>(rows, row));
  }
  Lanes<T> time = time_by_line_of_sight<Kind>(shooter, box);
  if (any(eligible & (2 * box.top_drift > shooter.speed))) [[unlikely]]
    time = sharpen<Kind>(rows, row, node, place, time);
  return select(eligible, time, infinity<T>);
}

template <class T>
VOLLEY_INLINE bool has_ranges(Shooters<T> rows) {
  return !is_zero<"min_range">(rows) || !is_constant<"max_range">(rows) ||
         load_one<"max_range", T>(rows, 0) < infinity<T>;
}

template <class T>
VOLLEY_INLINE Mask<T> is_in_range(Shooters<T> rows, std::size_t row, Lanes<T> distance) {
  return (load_one<"min_range", T>(rows, row) <= distance) &
         (distance <= load_one<"max_range", T>(rows, row));
}

template <class T>
VOLLEY_NOINLINE Lead<T> careful_leads(Shooters<T> rows, std::size_t row, const index::Leaf<T>& leaf,
                                      std::size_t place) {
  return lead_of(repeat_shooter(rows, row), load_targets(leaf, place));
}

template <Gun Kind, class T>
struct Soonest {
  static constexpr bool often_ties = false;

  Shooters<T> rows;
  bool is_ranged = has_ranges(rows);

  VOLLEY_INLINE Lanes<T> distance(std::size_t row, const index::Node<T>& node,
                                  std::size_t place) const {
    return chased_box<Kind>(repeat_shooter(rows, row), node, place).distance;
  }

  VOLLEY_INLINE Lanes<T> distance(std::size_t row, const index::Leaf<T>& leaf,
                                  std::size_t place) const {
    return length(chase_of<Kind>(repeat_shooter(rows, row), load_targets(leaf, place)).offset);
  }

  VOLLEY_INLINE void rank(std::size_t row, const index::Node<T>& node, T* ranks) const {
    const Shooter<T> shooter = repeat_shooter(rows, row);
    const auto rank_children = [&](std::size_t place, Mask<T> eligible) VOLLEY_INLINE_LAMBDA {
      const ChasedBox<T> box = chased_box<Kind>(shooter, node, place);
      return rank_of(time_to_box<Kind>(rows, row, shooter, node, place, box, eligible),
                     box.distance);
    };
    rank_each(load_filter(rows, row), node, ranks, rank_children);
  }

  VOLLEY_INLINE void rank(std::size_t row, const index::Leaf<T>& leaf, T* ranks) const {
    const Shooter<T> shooter = repeat_shooter(rows, row);
    const auto rank_targets = [&](std::size_t place, Mask<T> eligible) VOLLEY_INLINE_LAMBDA {
      const Target<T> targets = load_targets(leaf, place);
      if (is_ranged) eligible &= is_in_range(rows, row, distance(row, leaf, place));
      QuickLead<T> lead = quick_lead<Kind>(shooter, targets);
      direction_of(lead.aim, lead.ordinary);
      if (any(eligible & !(lead.ordinary & (lead.time > 0)))) [[unlikely]]
        lead.time = rank_of(careful_leads(rows, row, leaf, place).time, distance(row, leaf, place));
      return select(eligible, lead.time, infinity<T>);
    };
    rank_each(load_filter(rows, row), leaf, ranks, rank_targets);
  }

  VOLLEY_INLINE static void prefetch(const index::Leaf<T>& leaf) { VOLLEY_TARGET::prefetch(&leaf); }

 private:
  VOLLEY_INLINE static Lanes<T> rank_of(Lanes<T> time, Lanes<T> distance) {
    return select(time == 0, below_zero(distance), time);
  }
};

}  // namespace volley::VOLLEY_TARGET
