// The gap of a ballistic shot, |offset(t)| - reach(t), and a search that cannot step over a zero.
//
// Over a stretch of time, offset and reach are each a parabola with three Bézier control points,
// apart from a remainder that only drag causes. So |offset|² - reach² is a quartic, which has the
// sign of its five Bernstein coefficients if they agree. The search marches over such stretches.
#pragma once

#include <array>
#include <optional>

#include "scalar_ref/flight_model.hpp"

namespace volley::scalar_ref {

template <class T>
struct GapSample {
  T time{};
  T decay{};
  Vec3<T> offset{}, offset_rate{};
  T reach{}, reach_rate{};
  T scale{}, scale_rate{};
  T gap{};

  T gap_rate() const { return dot(unit(offset), offset_rate) - reach_rate; }
};

/// What a search looks for: the gap going beyond zero from `side`, by `depth`·S.
template <class T>
struct Passage {
  int side{};  // 1 while the gap is open, -1 while it is closed
  T depth{};
  T overlooked_depth{};  // a little more than `depth`: no deeper visit goes unnoticed
  T end{};               // the window ends at this time,
  T ceiling{};           // or where S passes this
};

template <class T>
struct SearchResult {
  std::optional<GapSample<T>> passage{};
  bool finished = true;  // false if the search ran out of steps
};

template <class T>
struct BallisticGap {
  FlightModel<T> model;
  Curve<T, Vec3<T>> offset;  // from where a shot without speed or thrust would be, to the target
  Curve<T> reach;
  Curve<T> scale;  // S

  GapSample<T> at(const T& time) const {
    const Moment<T> now = model.at(time);
    GapSample<T> sample{time,          now.decay,          offset.at(now), offset.rate_at(now),
                        reach.at(now), reach.rate_at(now), scale.at(now),  scale.rate_at(now)};
    sample.gap = length(sample.offset) - sample.reach;
    return sample;
  }

  /// The first passage after `from`, where it has not happened yet.
  SearchResult<T> search(GapSample<T> from, const Passage<T>& sought) const {
    // Far more than the few hundred steps of the hardest rows known.
    constexpr int step_limit = 4000;
    const T side = T(sought.side);
    const auto clearance = [&](const GapSample<T>& sample) {
      return side * sample.gap + sought.depth * sample.scale;
    };
    const auto probe_at = [&](const T& time) {
      const GapSample<T> sample = at(time);
      return probe_of(clearance(sample), side * sample.gap_rate() + sought.depth * sample.scale_rate,
                      epsilon<T> * sample.scale);
    };

    std::optional<GapSample<T>> candidate;  // a passage, but perhaps not the first
    T end = sought.end;
    T stride = first_stride(from);
    T growth = T(2);
    for (int steps = 0; from.time < end; ++steps) {
      if (!(from.scale <= sought.ceiling)) return {};
      if (steps == step_limit) return {.finished = false};
      const T least_stride = T(2) * epsilon<T> * from.time;
      const T ahead = min(from.time + max(stride, least_stride), end);
      const bool at_candidate = candidate && ahead == end;
      GapSample<T> to = at_candidate ? *candidate : at(ahead);
      if (!at_candidate && isfinite(to.scale) && clearance(to) < T(0)) {
        candidate = to = at(bracketed_root(from.time, ahead, 1, probe_at));
        end = to.time;
      }
      if (stride <= least_stride || stays_clear(from, to, sought)) {
        stride = (to.time - from.time) * growth;
        growth *= T(2);
        from = to;
      } else {
        stride = (to.time - from.time) / T(3);
        growth = T(1.5);
      }
    }
    if (candidate && candidate->scale <= sought.ceiling) return {candidate};
    return {};
  }

 private:
  /// About the time in which S triples.
  T first_stride(const GapSample<T>& from) const {
    const T rate = from.scale_rate + sqrt(from.scale) * sqrt(scale.by_square + scale.by_b);
    return rate > T(0) ? T(2) * from.scale / rate : infinity<T>;
  }

  /// A bound on the third derivatives' share in the gap, as a shift of a middle control point.
  /// The parabolas match value and slope at `from` and value at `to`, so at the fraction u of a
  /// span h they err by at most |f'''|·h³·u·(1 - u)/6, and that point has weight 2·u·(1 - u).
  T remainder(const GapSample<T>& from, const T& span, const T& margin) const {
    if (model.decay_rate() == T(0) || from.decay == T(0)) return T(0);
    const T bend = length(model.decaying_bend(offset)) +
                   abs(model.decaying_bend(reach) - margin * model.decaying_bend(scale));
    return bend * from.decay * span * span * (model.decay_rate() * span) / T(12);
  }

  /// True only if the gap stays within `overlooked_depth` of its side from one sample to the other.
  bool stays_clear(const GapSample<T>& from, const GapSample<T>& to,
                   const Passage<T>& sought) const {
    if (!isfinite(to.scale)) return false;
    const T side = T(sought.side);
    const T margin = side * sought.overlooked_depth;
    const T span = to.time - from.time;
    const T half_span = span / T(2);
    const T first_radius = from.reach - margin * from.scale;
    std::array<Vec3<T>, 3> points{from.offset, from.offset + from.offset_rate * half_span,
                                  to.offset};
    std::array<T, 3> radii{first_radius,
                           first_radius + (from.reach_rate - margin * from.scale_rate) * half_span +
                               side * remainder(from, span, margin),
                           to.reach - margin * to.scale};
    // Squaring forgets a radius's sign. Nothing is inside a negative one.
    if (sought.side > 0 && radii[0] <= T(0) && radii[1] <= T(0) && radii[2] <= T(0)) return true;
    if (sought.side < 0 && radii[1] < T(0)) return false;
    const T per_scale = T(1) / to.scale;
    for (std::size_t i = 0; i < 3; ++i) {
      points[i] = points[i] * per_scale;
      radii[i] = max(radii[i], T(0)) * per_scale;
    }
    const auto product = [&](std::size_t i, std::size_t j) {
      return side * (dot(points[i], points[j]) - radii[i] * radii[j]);
    };
    // The first and last coefficients belong to the samples, which the search has already tested.
    return product(0, 1) >= T(0) && product(0, 2) + T(2) * product(1, 1) >= T(0) &&
           product(1, 2) >= T(0);
  }
};

}  // namespace volley::scalar_ref
