// The judge of roots. The true roots are the reference's in the wider type, so a turning point at
// which p is zero within that type's rounding counts as a double root.
#include "scalar_ref/math/roots.hpp"
#include "tests/judge/flight_rules.hpp"

namespace volley::judging {
namespace {

using namespace scalar_ref;
using scalar_ref::Status;

template <class T>
class RootsJudge {
  using Rules = FlightRules<T>;
  using Wide = Wider<T>;
  static constexpr double allowed = 32;
  static constexpr double tiny = Rules::smallest_normal;

 public:
  static void judge_row(const RootsRow<Wide>& row, const RootsAnswer<Wide>& answer,
                        Findings& findings) {
    if (!Rules::check_validity(answer.status, is_well_formed(row), true, findings)) return;
    const RootsJudge judge(row);
    RootList<Wide> returned;
    if (!judge.check_list(answer, returned, findings)) return;
    for (const Wide& root : returned) judge.check_is_root(root, findings);
    for (const Wide& root : roots_up_to(row, Wide(Rules::largest))) {
      findings.expect(judge.is_covered(root, returned), "missed root");
    }
  }

 private:
  explicit RootsJudge(const RootsRow<Wide>& row) : row_(row), polynomial_(row.coefficients()) {}

  bool check_list(const RootsAnswer<Wide>& answer, RootList<Wide>& returned,
                  Findings& findings) const {
    int index = 0;
    for (const Wide& root : answer.roots()) {
      if (index++ >= answer.count) {
        findings.expect(root == infinity<Wide>, "an unused root is not infinity");
      } else if (findings.expect(isfinite(root), "a root is infinite")) {
        returned.add(root);
      }
    }
    return findings.expect(answer.status == (answer.count > 0 ? Status::hit : Status::miss),
                           "status disagrees with count") &&
           findings.expect(returned.count() == answer.count,
                           "roots are not distinct and ascending");
  }

  bool is_small_at(const Wide& x) const {
    const auto at = polynomial_.at(x);
    return abs(at.value) <= Wide(allowed * Rules::eps) * at.magnitude;
  }

  void check_is_root(const Wide& root, Findings& findings) const {
    const bool near_interval = row_.lower <= Wide(tiny) && row_.upper >= Wide(-tiny);
    findings.expect(
        (root >= row_.lower && root <= row_.upper) || (root == Wide(0) && near_interval),
        "a root is outside the interval");
    if (abs(root) <= Wide(tiny) && has_tiny_root()) return;
    const auto at = polynomial_.at(root);
    findings.expect_gap(abs(at.value), at.magnitude, allowed, "false root");
  }

  /// Whether |p| ≤ E anywhere below the smallest normal number.
  bool has_tiny_root() const {
    for (const int sign : {-1, 1}) {
      const Wide end = sign * tiny;
      if (is_small_at(end) || meets_band_edge(Wide(0), end)) return true;
    }
    return is_small_at(Wide(0));
  }

  /// Whether |p| = E somewhere between two points that are not on opposite sides of zero.
  bool meets_band_edge(const Wide& a, const Wide& b) const {
    const int sign = a < Wide(0) || b < Wide(0) ? -1 : 1;
    for (const double share : {-allowed * Rules::eps, allowed * Rules::eps}) {
      const Polynomial<Wide> edge = polynomial_.plus_magnitude(share, sign);
      if (roots_between(edge, min(a, b), max(a, b)).count() > 0) return true;
    }
    return false;
  }

  bool is_joined(const Wide& truth, const Wide& root) const {
    // Next to zero the lowest term rules, so |p| ≤ E never holds across it.
    if (sign_of(truth) != sign_of(root)) return false;
    // |p'·x| ≤ 4·Σ|cᵢ|·|x|ⁱ, so a root this close needs no search.
    if (abs(truth - root) <= Wide(7 * Rules::eps) * abs(truth)) return true;
    const Wide ratio = root / truth;
    return ratio > Wide(0.5) && ratio < Wide(2) && !meets_band_edge(truth, root);
  }

  bool is_covered(const Wide& truth, const RootList<Wide>& returned) const {
    const bool may_be_zero = abs(truth) <= Wide(tiny);
    if (may_be_zero && (row_.lower > Wide(0) || row_.upper < Wide(0))) return true;
    return std::any_of(returned.begin(), returned.end(), [&](const Wide& root) {
      return (may_be_zero && abs(root) <= Wide(tiny)) || is_joined(truth, root);
    });
  }

  const RootsRow<Wide>& row_;
  Polynomial<Wide> polynomial_;
};

}  // namespace

template <>
template <class T>
void Suite<&schema::roots>::judge(const Batch<T>& solved, Findings& findings) {
  judge_each<RootsAnswer<Wider<T>>>(support::read_rows<RootsRow<Wider<T>>>(solved.inputs), solved,
                                    findings, RootsJudge<T>::judge_row);
}

VOLLEY_INSTANTIATE_JUDGE(roots);

}  // namespace volley::judging
