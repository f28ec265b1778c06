// The first time at which a ball's gap to a convex body falls to a level, by halving the frame.
//
// The gap is convex in the ball's place, so along the chord of a piece it is above its tangents at
// both ends; and the path is within acceleration·width²/8 of that chord. This clears all but a few
// pieces of each width, unless the ball hovers. A hovering gap is smooth and turns only a few
// times, so then the least samples are refined instead.
#pragma once

#include <optional>
#include <vector>

#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

/// A `Swing` gives `at(time)`, with the ball's place, the normal and the gap, and the
/// `greatest_acceleration()` of that place.
template <class T, class Swing>
class FirstDip {
 public:
  FirstDip(const Swing& swing, T level, T resolution)
      : swing_(swing), level_(level), resolution_(resolution) {}

  /// A time up to `end` with a gap of at most `level`, before which it is never `resolution` less.
  std::optional<T> before(T end) {
    const Instant start = swing_.at(T(0));
    if (dips(start)) return start.time;
    std::vector<Piece> pieces{{start, swing_.at(end)}};
    if (dips(pieces.back().to)) first_ = end;
    while (!pieces.empty() && pieces.size() <= most_pieces) pieces = halved(pieces);
    refine(pieces);
    return first_;
  }

 private:
  using Instant = typename Swing::Instant;
  struct Piece {
    Instant from, to;
  };
  static constexpr std::size_t most_pieces = 48;

  bool dips(const Instant& instant) const { return instant.gap <= level_; }

  T least_possible_gap(const Piece& piece) const {
    const auto& [from, to] = piece;
    const T fall = dot(from.normal, from.ball - to.ball);
    const T rise = dot(to.normal, to.ball - from.ball);
    const T on_chord = fall > T(0) && rise > T(0)
                           ? from.gap - (from.gap - to.gap + rise) * (fall / (fall + rise))
                           : min(from.gap, to.gap);
    return min(on_chord, min(from.gap, to.gap)) -
           swing_.greatest_acceleration() * square(to.time - from.time) / T(8);
  }

  /// The halves of the pieces that are in doubt, up to the first dip.
  std::vector<Piece> halved(const std::vector<Piece>& pieces) {
    std::vector<Piece> halves;
    for (const Piece& piece : pieces) {
      if (least_possible_gap(piece) > level_ - resolution_) continue;
      const Instant middle = swing_.at((piece.from.time + piece.to.time) / T(2));
      if (!(piece.from.time < middle.time && middle.time < piece.to.time)) continue;
      halves.push_back({piece.from, middle});
      if (dips(middle)) {
        first_ = middle.time;
        break;
      }
      halves.push_back({middle, piece.to});
    }
    return halves;
  }

  void refine(const std::vector<Piece>& pieces) {
    const auto joins = [&](std::size_t i) { return pieces[i - 1].to.time == pieces[i].from.time; };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const auto& [from, to] = pieces[i];
      const bool beside_least_sample =
          from.gap < to.gap ? i == 0 || !joins(i) || pieces[i - 1].from.gap > from.gap + resolution_
                            : i + 1 == pieces.size() || !joins(i + 1) ||
                                  pieces[i + 1].to.gap > to.gap + resolution_;
      if (!dips(to) && !beside_least_sample) continue;
      const Instant lowest = dips(to) ? to : lowest_in(pieces[i]);
      if (!dips(lowest)) continue;
      first_ = crossing(from.time, lowest.time);
      return;
    }
  }

  /// Narrows the piece towards the lower of two samples near its middle.
  Instant lowest_in(Piece piece) const {
    for (int narrowing = 0; narrowing < 24; ++narrowing) {
      const T inset = (piece.to.time - piece.from.time) * T(0.45);
      const Instant early = swing_.at(piece.from.time + inset);
      const Instant late = swing_.at(piece.to.time - inset);
      if (dips(early)) return early;
      early.gap < late.gap ? piece.to = late : piece.from = early;
    }
    return piece.to;
  }

  T crossing(T clear, T dipped) const {
    for (int halving = 0; halving < 60; ++halving) {
      const T middle = (clear + dipped) / T(2);
      (dips(swing_.at(middle)) ? dipped : clear) = middle;
    }
    return dipped;
  }

  const Swing& swing_;
  T level_;
  T resolution_;
  std::optional<T> first_;
};

}  // namespace volley::scalar_ref
