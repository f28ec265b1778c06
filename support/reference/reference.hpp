// scalar_ref over the rows of a Batch.
#pragma once

#include <memory>

#include "support/batch/batch.hpp"

namespace volley::support {

template <class T>
class ReferenceSolver {
 public:
  virtual ~ReferenceSolver() = default;
  virtual void solve() = 0;
  virtual void write(Batch<T>& batch) const = 0;
};

/// The constructor copies the rows into scalar_ref's structs, so that `solve` alone can be timed.
/// It computes in T.
template <class T>
class Reference {
 public:
  explicit Reference(const Batch<T>& batch);

  void solve() { solver_->solve(); }
  /// Fills the outputs that `batch` has; if it has none, all.
  void write(Batch<T>& batch) const { solver_->write(batch); }

 private:
  std::unique_ptr<ReferenceSolver<T>> solver_;
};

/// As `batch.run()`, by the reference.
template <class T>
void run_reference(Batch<T>& batch) {
  Reference<T> reference(batch);
  reference.solve();
  reference.write(batch);
}

extern template class Reference<float>;
extern template class Reference<double>;

}  // namespace volley::support
