#include <vector>

#include "bench/timing/contender.hpp"
#include "support/reference/reference.hpp"

namespace volley::bench {
namespace {

template <class T>
class ScalarRef final : public Contender {
 public:
  explicit ScalarRef(Batches<T> batches)
      : batches_(batches), references_(batches.begin(), batches.end()) {}
  void solve(std::size_t batch, std::size_t /*first*/, std::size_t /*count*/) override {
    references_[batch].solve();
  }
  void publish(std::size_t batch) override { references_[batch].write(batches_[batch]); }

 private:
  Batches<T> batches_;
  std::vector<support::Reference<T>> references_;
};

}  // namespace

template <class T>
std::unique_ptr<Contender> make_scalar_ref(Batches<T> batches) {
  return std::make_unique<ScalarRef<T>>(batches);
}

template std::unique_ptr<Contender> make_scalar_ref(Batches<float>);
template std::unique_ptr<Contender> make_scalar_ref(Batches<double>);

}  // namespace volley::bench
