#include "bench/cases.hpp"

#include <algorithm>
#include <type_traits>

namespace volley::bench {
namespace {

using Sizes = std::vector<std::size_t>;

bool is(const support::Workload& workload, std::string_view kernel, std::string_view name) {
  return workload.kernel == kernel && workload.name == name;
}

Sizes all_sizes(const support::Workload& workload) {
  if (!workload.usual) return {usual_rows};
  Sizes sizes{1, 16, 256, usual_rows, 65'536, 1'048'576, 4'194'304};
  if (workload.kernel == "select_target") sizes.insert(sizes.end(), {10'000, 100'000, 1'000'000});
  std::ranges::sort(sizes);
  return sizes;
}

template <class T>
class CaseList {
 public:
  explicit CaseList(const support::Workload& workload) : workload_(workload) {}

  void add(const Implementation<T>& implementation, const Sizes& sizes = {usual_rows}) {
    for (const std::size_t rows : sizes) cases.push_back({workload_, implementation, rows});
  }

  /// One instruction set's calls, in each layout and on all threads.
  void add_volley(Isa isa) {
    std::string name = std::is_same_v<T, float> ? "volley_f32" : "volley_f64";
    if (isa != Isa::automatic) name += std::string("_") + isa_name(isa);
    // Most players have AVX2, so it is measured as fully as the widest set.
    const bool in_full = isa == Isa::automatic || isa == Isa::avx2;
    const Sizes sizes = in_full ? all_sizes(workload_) : Sizes{usual_rows};
    add(volley(name, {.isa = isa}), sizes);
    if (!in_full || !workload_.usual) return;
    add(volley(name + "_strided", {.isa = isa, .strided = true}));
    add(volley(name + "_threads", {.isa = isa, .threads = -1}),
        {std::ranges::find(sizes, usual_rows), sizes.end()});
  }

  std::vector<Case<T>> cases;

 private:
  static Implementation<T> volley(const std::string& name, CallStyle style) {
    return {name, [style](Batches<T> batches) { return make_volley(batches, style); }};
  }

  support::Workload workload_;
};

void add_peers(const support::Workload& workload, CaseList<float>& list) {
  if (workload.kernel == "intercept") list.add({"textbook", make_textbook}, all_sizes(workload));
  if (workload.kernel == "bat_ball") list.add({"advancement", make_advancement}, {1, usual_rows});
#if defined(VOLLEY_PEER_BULLET)
  // The hard bats differ in length, and Bullet's capsule is made once.
  if (workload.kernel.starts_with("bat_ball") && workload.name != "hard") {
    list.add({.name = "bullet", .make = make_bullet, .leniency = Leniency::bullet},
             {1, usual_rows});
  }
#endif
#if defined(VOLLEY_PEER_BOOST)
  if (is(workload, "ballistic", "lobs") || is(workload, "roots", "near")) {
    list.add({"boost", make_boost}, {1, usual_rows});
  }
#endif
}

}  // namespace

template <class T>
std::vector<Case<T>> cases_of(const support::Workload& workload) {
  CaseList<T> list(workload);
  list.add_volley(Isa::automatic);
  for (const Isa isa : available_isas()) list.add_volley(isa);

  const std::string precision = std::is_same_v<T, float> ? "" : "_f64";
  list.add({"scalar_ref" + precision, make_scalar_ref<T>});
  if (is(workload, "intercept", "shots")) {
    list.add({.name = "stream" + precision, .make = make_stream<T>, .gives_answers = false},
             {usual_rows, 65'536, 1'048'576, 4'194'304});
  }
  if constexpr (std::is_same_v<T, float>) add_peers(workload, list);
  return list.cases;
}

template std::vector<Case<float>> cases_of(const support::Workload&);
template std::vector<Case<double>> cases_of(const support::Workload&);

std::string skipped_peers() {
  std::string names;
#if !defined(VOLLEY_PEER_BOOST)
  names += " boost";
#endif
#if !defined(VOLLEY_PEER_BULLET)
  names += " bullet";
#endif
  return names.erase(0, 1);
}

}  // namespace volley::bench
