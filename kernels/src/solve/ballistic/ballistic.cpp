// ballistic: the time at which the sphere of all shots meets the target. See path.hpp.
#include "block/air_fields.hpp"
#include "solve/ballistic/advancement.hpp"
#include "solve/ballistic/in_air.hpp"
#include "solve/ballistic/root_finding.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
VOLLEY_NOINLINE void aim_in_closed_form(const Block& block) {
  const lob::Rows<T> rows{block};
  lob::Answers<T> answers;
  const bool all_proved = has_no_drag(rows) ? lob::find_and_prove_roots<Drag::none>(rows, answers)
                                            : lob::find_and_prove_roots<Drag::any>(rows, answers);
  if (!all_proved) lob::advance_conservatively(rows, answers);
  lob::aim_misses_furthest(rows, answers);
  lob::store_answers(rows, answers);
}

}  // namespace

template <class T>
void solve_ballistic(const Block& block) {
  solve_by_medium(lob::Rows<T>{block}, aim_in_closed_form<T>, lob::aim_in_air<T>);
}

template Solve solve_ballistic<float>;
template Solve solve_ballistic<double>;

}  // namespace volley::VOLLEY_TARGET
