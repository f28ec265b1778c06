// The field files as the C++ API's columns. An input that has no file is left out.
#pragma once

#include <volley/volley.hpp>

#include "field_files.h"

template <class Element>
auto elements(FieldFile file) {
  return volley::array(static_cast<Element*>(file.data), file.bytes / sizeof(Element));
}

template <class Element>
void read(volley::Column<Element>& column, FieldFile file) {
  if (file.data != nullptr) column = elements<Element>(file);
}

template <class Element>
void read(volley::Output<Element>& output, FieldFile file) {
  output = elements<Element>(file);
}

template <template <class> class Component, class T>
void read(volley::Components<Component<T>>& vector, FieldFile file) {
  if (file.data != nullptr) vector = volley::vectors(elements<T[3]>(file));
}

template <class T>
void read(volley::QuaternionColumns<T>& quaternion, FieldFile file) {
  quaternion = volley::quaternions(elements<T[4]>(file));
}

/// A per-call option.
template <class Value>
void read(Value& option, FieldFile file) {
  option = *elements<Value>(file).first;
}
