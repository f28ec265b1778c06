// ballistic: the time at which the sphere of all shots meets the target. See path.hpp.
#include "solve/ballistic/advancement.hpp"
#include "solve/ballistic/root_finding.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
void solve_ballistic(const Block& block) {
  const lob::Rows<T> rows{block};
  lob::Answers<T> answers;
  const bool all_proved = has_no_drag(rows) ? lob::find_and_prove_roots<Drag::none>(rows, answers)
                                            : lob::find_and_prove_roots<Drag::any>(rows, answers);
  if (!all_proved) lob::advance_conservatively(rows, answers);
  lob::aim_misses_furthest(rows, answers);
  lob::store_answers(rows, answers);
}

template Solve solve_ballistic<float>;
template Solve solve_ballistic<double>;

}  // namespace volley::VOLLEY_TARGET
