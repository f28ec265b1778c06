#include "support/workloads/workloads.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "support/batch/rows.hpp"
#include "support/kernels/kernel.hpp"
#include "support/workloads/worst_rows.hpp"

namespace volley::support {

std::span<const Workload> workloads() {
  static const std::vector<Workload> all = [] {
    std::vector<Workload> list;
    for (const auto& of_kernel :
         for_each_kernel([]<auto kernel>() { return Support<kernel>::workloads(); })) {
      list.insert(list.end(), of_kernel.begin(), of_kernel.end());
    }
    return list;
  }();
  return all;
}

std::string_view usual_workload(std::string_view kernel) {
  for (const Workload& workload : workloads()) {
    if (workload.kernel == kernel && workload.usual) return workload.name;
  }
  throw std::invalid_argument("no workload for " + std::string(kernel));
}

template <class T>
Batch<T> make_workload(std::string_view kernel, std::string_view workload, std::size_t rows,
                       std::uint64_t seed) {
  for (const Workload& known : workloads()) {
    if (known.kernel != kernel || known.name != workload) continue;
    Random random(seed);
    return rounded_to<T>(known.make(rows, random));
  }
  for (const WorstRow& row : worst_rows()) {
    if (row.kernel == kernel && row.name() == workload) return rounded_to<T>(copies_of(row, rows));
  }
  throw std::invalid_argument("no workload " + std::string(kernel) + "/" + std::string(workload));
}

template <class T>
void add_timed_outputs(Batch<T>& batch) {
  const schema::Table& outputs = batch.kernel().outputs;
  const bool has_unit_vector = outputs.find("direction") || outputs.find("normal");
  // Every kernel's first vector tells whether the rows are in 2D.
  const schema::Table& inputs = batch.kernel().inputs;
  const auto* vector = std::ranges::find(inputs, schema::Shape::vector, &schema::Field::shape);
  const bool is_2d = vector != inputs.end() && batch.inputs.has(vector->name) &&
                     batch.inputs.data(inputs.slot(vector->name) + 2) == nullptr;
  for (const schema::Field& field : outputs) {
    const std::string_view name = field.name;
    if (!has_unit_vector || name == "target" || name == "status" || name == "time" ||
        name == "direction" || name == "normal") {
      is_2d ? batch.outputs.add(name, 2) : batch.outputs.add(name);
    }
  }
}

template Batch<float> make_workload(std::string_view, std::string_view, std::size_t, std::uint64_t);
template Batch<double> make_workload(std::string_view, std::string_view, std::size_t,
                                     std::uint64_t);
template void add_timed_outputs(Batch<float>&);
template void add_timed_outputs(Batch<double>&);

}  // namespace volley::support
