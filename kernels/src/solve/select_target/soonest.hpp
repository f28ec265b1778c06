// The query for the target that a shooter hits soonest.
//
// A rank is the time of flight. Where that is 0, for a beam or an overlap, it is below_zero(|D|),
// so that one number orders both.
#pragma once

#include "solve/select_target/pairs.hpp"

namespace volley::VOLLEY_TARGET {

template <Gun Kind, class T>
struct Soonest : Pairs<Kind, T> {
  static constexpr bool often_ties = false;
  static constexpr std::size_t rank_bytes = 12 << 10;

  using Pairs<Kind, T>::Pairs;
  using Pairs<Kind, T>::rows;

  VOLLEY_INLINE void rank(std::size_t row, const index::Node<T>& node, T* ranks) const {
    const Shooter<T> shooter = repeat_shooter(rows, row);
    const auto rank_children = [&](std::size_t place, Mask<T> eligible) VOLLEY_INLINE_LAMBDA {
      const ChasedBox<T> box = chased_box<Kind>(shooter, node, place);
      return rank_of(this->least_time(row, shooter, node, place, box, eligible), box.distance);
    };
    rank_each(load_filter(rows, row), node, ranks, rank_children);
  }

  VOLLEY_INLINE void rank(std::size_t row, const index::Leaf<T>& leaf, T* ranks) const {
    const Shooter<T> shooter = repeat_shooter(rows, row);
    const auto rank_targets = [&](std::size_t place, Mask<T> eligible) VOLLEY_INLINE_LAMBDA {
      const Shots<T> shots = this->shoot_at(row, shooter, leaf, place, eligible);
      if (!shots.may_take_no_time) return shots.time;
      return rank_of(shots.time, this->distance(row, leaf, place));
    };
    rank_each(load_filter(rows, row), leaf, ranks, rank_targets);
  }

  VOLLEY_INLINE static void prefetch(const index::Leaf<T>& leaf) {
    prefetch_bytes<offsetof(index::Leaf<T>, bias)>(&leaf);
  }

 private:
  VOLLEY_INLINE static Lanes<T> rank_of(Lanes<T> time, Lanes<T> distance) {
    return select(time == 0, below_zero(distance), time);
  }
};

}  // namespace volley::VOLLEY_TARGET
