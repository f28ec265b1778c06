// The gap of a ballistic shot, |offset(t)| - reach(t), and a search that cannot step over a zero.
//
// Over a stretch of time, offset and reach are each a parabola with three Bézier control points,
// apart from a remainder that only drag causes. So |offset|² - reach² is a quartic, which has the
// sign of its five Bernstein coefficients if they agree. The search marches over such stretches.
#pragma once

#include <optional>

#include "scalar_ref/flight/flight_model.hpp"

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
      return probe_of(clearance(sample),
                      side * sample.gap_rate() + sought.depth * sample.scale_rate,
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

  /// A control point of offset and reach together.
  struct Control {
    Vec3<T> offset;
    T radius;
  };

  /// The parabolas match value and slope at `from`, and value a span h later. At the fraction u
  /// between, they fall short of exp(-k·t)/k² by no more than 2·u·(1 - u) times this. That is the
  /// middle control point's weight, so the true path is had by sliding that point.
  T largest_remainder(const GapSample<T>& from, const T& span) const {
    const T decays = model.decay_rate() * span;
    return from.decay * span * min(decays / T(12), T(0.5) / decays) * span;
  }

  /// True only if the gap stays within `overlooked_depth` of its side from one sample to the other.
  bool stays_clear(const GapSample<T>& from, const GapSample<T>& to,
                   const Passage<T>& sought) const {
    if (!isfinite(to.scale)) return false;
    const T side = T(sought.side);
    const T margin = side * sought.overlooked_depth;
    const T span = to.time - from.time;
    const auto moved = [](const Control& point, const Control& rate, const T& amount) {
      return Control{point.offset + rate.offset * amount, point.radius + rate.radius * amount};
    };
    Control first{from.offset, from.reach - margin * from.scale};
    Control last{to.offset, to.reach - margin * to.scale};
    Control middle =
        moved(first, {from.offset_rate, from.reach_rate - margin * from.scale_rate}, span / T(2));
    Control slid = middle;
    if (model.decay_rate() > T(0) && scale.by_a + scale.by_b > T(0)) {
      const Control bend{model.decaying_bend(offset),
                         model.decaying_bend(reach) - margin * model.decaying_bend(scale)};
      slid = moved(middle, bend, largest_remainder(from, span));
    }

    // Squaring forgets a radius's sign. Nothing is inside a negative one.
    if (sought.side < 0 && min(middle.radius, slid.radius) < T(0)) return false;
    bool encloses = false;
    const T per_scale = T(1) / to.scale;
    for (Control* point : {&first, &middle, &slid, &last}) {
      encloses = encloses || !(point->radius <= T(0));
      *point = {point->offset * per_scale, max(point->radius, T(0)) * per_scale};
    }
    if (sought.side > 0 && !encloses) return true;

    // The first and last coefficients belong to the samples, which the search has already tested.
    const auto product = [&](const Control& a, const Control& b) {
      return side * (dot(a.offset, b.offset) - a.radius * b.radius);
    };
    const T least_middle = -product(first, last) / T(2);
    const auto clears_with = [&](const Control& point) {
      return product(first, point) >= T(0) && product(point, point) >= least_middle &&
             product(point, last) >= T(0);
    };
    if (model.decay_rate() == T(0)) return clears_with(middle);
    return clears_with(middle) && clears_with(slid) && product(middle, slid) >= least_middle;
  }
};

}  // namespace volley::scalar_ref
