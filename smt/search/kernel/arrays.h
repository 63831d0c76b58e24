// Passing arrays between NumPy and the kernel.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <vector>

namespace kouyi {

namespace nb = nanobind;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

template <typename T, int dimensions = 1>
using Input = nb::ndarray<const T, nb::ndim<dimensions>, nb::c_contig, nb::device::cpu>;

// A read-only array over `values`. Returned from a property, it keeps its object alive.
template <typename T>
auto view(const std::vector<T>& values) {
  return nb::ndarray<nb::numpy, const T>(values.data(), {values.size()});
}

template <typename T, size_t width>
auto view(const std::vector<std::array<T, width>>& rows) {
  return nb::ndarray<nb::numpy, const T>(reinterpret_cast<const T*>(rows.data()), {rows.size(), width});
}

template <typename Class, typename Member>
void def_array(nb::class_<Class>& bound, const char* name, Member Class::*member) {
  bound.def_prop_ro(name, [member](const Class& self) { return view(self.*member); });
}

template <typename T>
nb::object copy_out(const std::vector<T>& values) {
  return view(values).cast(nb::rv_policy::copy);
}

void bind_decoding(nb::module_& module);
void bind_forced(nb::module_& module);
void bind_pack(nb::module_& module);
void bind_scoring(nb::module_& module);
void bind_training(nb::module_& module);

}  // namespace kouyi
