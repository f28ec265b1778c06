// Searches along time by sampling, bisection and golden sections.
#pragma once

#include <optional>
#include <vector>

#include "scalar_ref/math/bracketed_root.hpp"

namespace volley::scalar_ref {

template <class N>
struct Boundary {
  N before, after;  // the test fails at the first and holds at the second
};

/// Narrows a boundary to the share `accuracy` of its time. Its ends may be in either order.
template <class N, class Test>
Boundary<N> narrowed(Boundary<N> boundary, const Test& holds, const N& accuracy = epsilon<N>) {
  auto& [before, after] = boundary;
  for (int step = 0; step < 200 && abs(after - before) > accuracy * max(before, after); ++step) {
    const N middle = bisect(min(before, after), max(before, after));
    (holds(middle) ? after : before) = middle;
  }
  return boundary;
}

/// Where a function with one dip between `low` and `high` is least.
template <class N, class Function>
N lowest_point(const Function& f, N low, N high, const N& accuracy) {
  constexpr double golden = 0.3819660112501051;
  N best = low + (high - low) * N(golden);
  N least = f(best);
  for (int step = 0; step < 200 && high - low > accuracy * high; ++step) {
    const bool right = high - best > best - low;
    const N trial = best + ((right ? high : low) - best) * N(golden);
    const N value = f(trial);
    if (value < least) {
      (right ? low : high) = best;
      best = trial;
      least = value;
    } else {
      (right ? high : low) = trial;
    }
  }
  return best;
}

/// The first of the ascending `times` at which f is 0 or less, or such a point in a dip between
/// them, with the time before it. A time at which f is NaN is passed over.
template <class N, class Function>
std::optional<Boundary<N>> first_dip(const Function& f, const std::vector<N>& times,
                                     const N& accuracy) {
  N older = infinity<N>;
  N old = infinity<N>;
  for (std::size_t i = 0; i <= times.size(); ++i) {
    const N now = i < times.size() ? f(times[i]) : infinity<N>;
    const N& previous = times[i > 0 ? i - 1 : 0];
    if (now <= N(0)) return Boundary<N>{previous, times[i]};
    // A dip that the samples show as shallow beside its own height does not reach 0.
    if (i > 0 && old < older && old <= now && old < N(8) * (max(older, now) - old)) {
      const N& from = times[i > 1 ? i - 2 : 0];
      const N bottom = lowest_point(f, from, times[min(i, times.size() - 1)], accuracy);
      if (f(bottom) <= N(0)) return Boundary<N>{from, bottom};
    }
    older = old;
    old = now;
  }
  return std::nullopt;
}

}  // namespace volley::scalar_ref
