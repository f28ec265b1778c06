// volley._core: shows Python the field tables, and fills the C structs from arrays by those tables.
// The Python layer has already settled dtypes, shapes and broadcasting.
#include <nanobind/nanobind.h>

#include <bit>
#include <cstring>
#include <deque>
#include <memory>
#include <new>
#include <vector>

#include "schema/catalog.hpp"

namespace nb = nanobind;
namespace schema = volley::schema;

namespace {

/// An array's memory. Unlike nb::ndarray, a buffer has strides in bytes, as packed records need.
class Buffer {
 public:
  Buffer(nb::handle array, bool writable) {
    const int flags = PyBUF_STRIDES | (writable ? PyBUF_WRITABLE : 0);
    if (PyObject_GetBuffer(array.ptr(), &view_, flags) != 0) throw nb::python_error();
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&view_); }

  const Py_buffer& view() const { return view_; }

 private:
  Py_buffer view_{};
};

/// With fewer components than it has, a field is 2D, which for a spin or a quaternion starts at z.
std::size_t first_axis(const schema::Field& field, std::size_t components) {
  return components < field.width() ? static_cast<std::size_t>(std::countr_zero(field.flat_axes()))
                                    : 0;
}

enum class Access { read, write };

/// One C struct, made from a dictionary of arrays, numbers and tuples of numbers.
class CStruct {
 public:
  CStruct(const schema::Table& table, const nb::dict& values, std::size_t real_bytes, Access access)
      : words_(table.bytes / sizeof(std::uint64_t)), real_bytes_(real_bytes), access_(access) {
    words_[0] = table.bytes;
    for (const auto [name, value] : values) {
      const schema::Field* field = table.find(nb::cast<const char*>(name));
      if (field == nullptr) throw nb::key_error(nb::cast<const char*>(name));
      set(*field, value);
    }
  }

  const void* data() const { return words_.data(); }

 private:
  template <class Value>
  void store(const schema::Field& field, std::size_t axis, const Value& value) {
    if (axis > 0 && axis >= field.width()) throw nb::value_error(field.name);
    std::memcpy(reinterpret_cast<std::byte*>(words_.data()) + field.offset + axis * sizeof value,
                &value, sizeof value);
  }

  void set(const schema::Field& field, nb::handle value) {
    if (field.shape == schema::Shape::choice) {
      store(field, 0, nb::cast<std::uint64_t>(value));
    } else if (field.shape == schema::Shape::number) {
      store(field, 0, nb::cast<double>(value));
    } else if (nb::isinstance<nb::tuple>(value)) {
      std::size_t axis = first_axis(field, nb::len(value));
      for (const nb::handle part : value)
        store(field, axis++, volley_value(nb::cast<double>(part)));
    } else {
      set_array(field, buffers_.emplace_back(value, access_ == Access::write).view());
    }
  }

  // A volley_output has the layout of a volley_column.
  void set_array(const schema::Field& field, const Py_buffer& array) {
    const bool is_vector = field.width() > 1;
    const auto element_bytes = schema::element_bytes(field.element, real_bytes_);
    if (array.ndim != (is_vector ? 2 : 1) ||
        static_cast<std::size_t>(array.itemsize) != element_bytes) {
      throw nb::type_error(field.name);
    }
    const std::size_t skipped =
        is_vector ? first_axis(field, static_cast<std::size_t>(array.shape[1])) : 0;
    for (Py_ssize_t axis = 0; axis < (is_vector ? array.shape[1] : 1); ++axis) {
      const char* first =
          static_cast<const char*>(array.buf) + (is_vector ? axis * array.strides[1] : 0);
      store(field, skipped + static_cast<std::size_t>(axis),
            volley_array(schema::array_kind(field.element, real_bytes_), first, array.strides[0],
                         static_cast<std::uint64_t>(array.shape[0])));
    }
  }

  std::vector<std::uint64_t> words_;
  std::deque<Buffer> buffers_;
  std::size_t real_bytes_;
  Access access_;
};

/// Runs `function(options, error)` without the GIL, and raises its error.
template <class Function>
void call_unlocked(std::int32_t threads, std::uint32_t isa, Function function) {
  const volley_options options{sizeof options, threads, isa, 0, 0, 0};
  volley_error error{sizeof error, VOLLEY_OK, {}, {}};
  std::int32_t code = VOLLEY_OK;
  {
    const nb::gil_scoped_release unlocked;
    code = function(&options, &error);
  }
  if (code == VOLLEY_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (code != VOLLEY_OK) throw nb::value_error(error.message);
}

/// Never rebuilt, so threads that have let go of the GIL can share it with no lock.
class TargetSet {
 public:
  TargetSet(std::size_t real_bytes, std::size_t count, const nb::dict& inputs, std::int32_t threads,
            std::uint32_t isa) {
    if (!set_) throw std::bad_alloc();
    const CStruct c_inputs(schema::target_set.inputs, inputs, real_bytes, Access::read);
    const auto build =
        real_bytes == sizeof(float) ? volley_target_set_build_f32 : volley_target_set_build_f64;
    call_unlocked(threads, isa, [&](const volley_options* options, volley_error* error) {
      return build(count, set_.get(), static_cast<const volley_target_set_inputs*>(c_inputs.data()),
                   options, error);
    });
  }

  const volley_target_set* handle() const { return set_.get(); }

 private:
  std::unique_ptr<volley_target_set, void (*)(volley_target_set*)> set_{volley_target_set_create(),
                                                                        volley_target_set_destroy};
};

void run(const char* kernel, std::size_t real_bytes, std::size_t count, const TargetSet* targets,
         const nb::dict& inputs, const nb::dict& outputs, std::int32_t threads, std::uint32_t isa) {
  const schema::CatalogEntry* entry = schema::find_kernel(kernel);
  if (entry == nullptr) throw nb::key_error(kernel);
  const CStruct c_inputs(entry->kernel->inputs, inputs, real_bytes, Access::read);
  const CStruct c_outputs(entry->kernel->outputs, outputs, real_bytes, Access::write);
  const auto function = real_bytes == sizeof(float) ? entry->f32 : entry->f64;
  call_unlocked(threads, isa, [&](const volley_options* options, volley_error* error) {
    return function(count, targets != nullptr ? targets->handle() : nullptr, c_inputs.data(),
                    c_outputs.data(), options, error);
  });
}

/// A table as the arguments of Python's Field.
nb::list describe(const schema::Table& table) {
  constexpr const char* shapes[] = {"column", "vector", "choice", "number", "quaternion"};
  constexpr const char* integer_dtypes[] = {"", "int32", "uint32", "uint8"};
  nb::list fields;
  for (const schema::Field& field : table) {
    nb::list words;
    for (const char* word : field.words) words.append(word);
    nb::dict description;
    description["name"] = field.name;
    description["shape"] = shapes[static_cast<std::size_t>(field.shape)];
    description["integer_dtype"] = integer_dtypes[static_cast<std::size_t>(field.element)];
    description["required"] = field.required;
    description["default"] = field.fallback;
    description["is_target"] = field.role == schema::Role::target;
    description["axial"] = field.axial;
    description["words"] = nb::tuple(words);
    fields.append(description);
  }
  return fields;
}

nb::dict tables() {
  nb::dict kernels;
  const auto add = [&](const schema::Kernel& kernel) {
    kernels[kernel.name] = nb::make_tuple(describe(kernel.inputs), describe(kernel.outputs));
  };
  for (const schema::CatalogEntry& entry : schema::catalog) add(*entry.kernel);
  add(schema::target_set);
  return kernels;
}

}  // namespace

NB_MODULE(_core, module) {
  nb::class_<TargetSet>(module, "TargetSet")
      .def(nb::init<std::size_t, std::size_t, const nb::dict&, std::int32_t, std::uint32_t>());
  module.def("run", run, nb::arg("kernel"), nb::arg("real_bytes"), nb::arg("count"),
             nb::arg("targets").none(), nb::arg("inputs"), nb::arg("outputs"), nb::arg("threads"),
             nb::arg("isa"));
  module.def("tables", tables);
  module.def("version", volley_version);
  module.def("best_isa", volley_best_isa);
  module.def("isa_available", volley_isa_available);
  module.def("max_threads", volley_max_threads);
}
