#include "cli/budget/subjects.hpp"

#include <optional>

#include "cli/solve/library.hpp"
#include "support/reference/reference.hpp"

namespace volley::cli {
namespace {

template <class T>
support::Batch<T> make_batch(const support::Workload& workload, std::size_t rows) {
  constexpr std::uint64_t seed = 1;
  return support::make_workload<T>(workload.kernel, workload.name, rows, seed);
}

template <class T>
class LibrarySubject final : public Subject {
 public:
  LibrarySubject(const support::Workload& workload, const Machine& machine)
      : workload_(workload), machine_(machine) {}

  void prepare(std::size_t rows) override {
    batch_.reset();
    batch_.emplace(make_batch<T>(workload_, rows));
    support::add_timed_outputs(*batch_);
    inputs_ = batch_->inputs.c_struct();
    outputs_ = batch_->outputs.c_struct();
    targets_ = batch_->targets.c_struct();
    call_.emplace(*batch_->entry, machine_);
  }

  void call() override {
    if (batch_->kernel().queries_set) {
      call_->build_targets(batch_->targets.rows(), targets_.data());
    }
    call_->solve(batch_->rows(), inputs_.data(), outputs_.data());
  }

  double growth() const override { return 1; }

 private:
  support::Workload workload_;
  Machine machine_;
  std::optional<support::Batch<T>> batch_;
  std::optional<KernelCall> call_;
  std::vector<std::uint64_t> inputs_;
  std::vector<std::uint64_t> outputs_;
  std::vector<std::uint64_t> targets_;
};

template <class T>
class ReferenceSubject final : public Subject {
 public:
  explicit ReferenceSubject(const support::Workload& workload) : workload_(workload) {}

  void prepare(std::size_t rows) override {
    reference_.reset();
    const support::Batch<T> batch = make_batch<T>(workload_, rows);
    tries_every_pair_ = batch.kernel().queries_set;
    reference_.emplace(batch);
  }

  void call() override { reference_->solve(); }

  double growth() const override { return tries_every_pair_ ? 2 : 1; }

 private:
  support::Workload workload_;
  std::optional<support::Reference<T>> reference_;
  bool tries_every_pair_{};
};

}  // namespace

std::unique_ptr<Subject> make_library_subject(const support::Workload& workload,
                                              const Machine& machine) {
  if (machine.precision == Precision::f32) {
    return std::make_unique<LibrarySubject<float>>(workload, machine);
  }
  return std::make_unique<LibrarySubject<double>>(workload, machine);
}

std::unique_ptr<Subject> make_reference_subject(const support::Workload& workload,
                                                Precision precision) {
  if (precision == Precision::f32) return std::make_unique<ReferenceSubject<float>>(workload);
  return std::make_unique<ReferenceSubject<double>>(workload);
}

}  // namespace volley::cli
