// What smt/pack reads a pack's files into.
#include "arrays.h"
#include "forest.h"
#include "joiner.h"
#include "lines.h"

namespace kouyi {
namespace {

// A string with a lone surrogate has no UTF-8, and so is in no list.
std::optional<std::string_view> utf8_of(nb::handle text) {
  if (!nb::isinstance<nb::str>(text)) throw nb::type_error("a word must be a string");
  Py_ssize_t size = 0;
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size)) return std::string_view(bytes, size_t(size));
  PyErr_Clear();
  return std::nullopt;
}

nb::str text_of(std::string_view utf8) {
  PyObject* text = PyUnicode_DecodeUTF8(utf8.data(), Py_ssize_t(utf8.size()), "replace");
  if (!text) throw nb::python_error();
  return nb::steal<nb::str>(text);
}

template <typename List>
void read_list(List* self, const nb::bytes& text) {
  const std::string_view bytes(text.c_str(), text.size());
  nb::gil_scoped_release release;
  new (self) List(bytes);
}

std::optional<uint32_t> number_of(const IndexedLines& self, nb::handle word) {
  const std::optional<std::string_view> bytes = utf8_of(word);
  const uint32_t number = bytes ? self.find(*bytes) : kNone;
  return number == kNone ? std::nullopt : std::optional(number);
}

std::vector<Word> encode(const IndexedLines& self, const nb::iterable& words) {
  std::vector<Word> ids;
  for (nb::handle word : words) ids.push_back(number_of(self, word).value_or(kUnknown));
  return ids;
}

void bind_word_lists(nb::module_& module) {
  nb::class_<Lines>(module, "Lines")
      .def("__init__", &read_list<Lines>)
      .def("__len__", &Lines::size)
      .def("at", [](const Lines& self, uint32_t number) { return text_of(self[number]); })
      .def("first_from", [](const Lines& self, nb::handle prefix) {
        const std::optional<std::string_view> bytes = utf8_of(prefix);
        return text_of(bytes ? self.first_from(*bytes) : "");
      });
  nb::class_<IndexedLines, Lines>(module, "IndexedLines")
      .def("__init__", &read_list<IndexedLines>)
      .def("find", &number_of)
      .def("encode", &encode);
}

void bind_models(nb::module_& module) {
  // These borrow the memory of their arrays: smt/pack keeps each mapped file open beside them.
  nb::class_<PackedArray>(module, "PackedArray")
      .def("__init__", [](PackedArray* self, Input<uint64_t> words) { new (self) PackedArray(words.data(), words.size()); },
           nb::arg("words").noconvert(), nb::keep_alive<1, 2>())
      .def("__len__", &PackedArray::size)
      .def("at", &PackedArray::operator[])
      .def("find", [](const PackedArray& self, uint32_t begin, uint32_t end, uint32_t value) {
        const uint32_t place = self.find({std::min(begin, end), end}, value);
        return place == kNone ? std::nullopt : std::optional(place);
      });
  nb::class_<Grammar>(module, "Grammar")
      .def(nb::init<PackedArray, PackedArray, PackedArray, PackedArray, PackedArray, PackedArray>())
      .def("translates", &Grammar::translates);
  nb::class_<NgramLevel>(module, "NgramLevel")
      .def(nb::init<PackedArray, PackedArray, PackedArray, PackedArray, std::vector<float>, std::vector<float>>());
  nb::class_<LanguageModel>(module, "LanguageModel")
      .def(nb::init<PackedArray, std::vector<NgramLevel>>())
      .def("score", [](const LanguageModel& self, const std::vector<Word>& words) {
        Joiner joiner(self);
        Ends ends;
        double total = 0;
        for (Word word : words) total += joiner.append(ends, word);
        return total;
      });
}

}  // namespace

void bind_pack(nb::module_& module) {
  bind_word_lists(module);
  bind_models(module);
}

}  // namespace kouyi
