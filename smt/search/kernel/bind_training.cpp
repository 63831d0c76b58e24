#include "arrays.h"
#include "extract.h"

namespace kouyi {
namespace {

// A run of sentence pairs laid end to end; the offsets have one more entry than there are pairs.
struct AlignedPairs {
  Input<Word> source, target;
  Input<uint64_t> links;
  Input<int64_t> source_offsets, target_offsets;

  size_t size() const { return source_offsets.size() - 1; }

  AlignedPair operator[](size_t index) const {
    const int64_t from = source_offsets(index), to = source_offsets(index + 1);
    const int64_t target_from = target_offsets(index), target_to = target_offsets(index + 1);
    if (from < 0 || to < from || size_t(to) > source.size() || target_from < 0 || target_to <= target_from ||
        size_t(target_to) > target.size())
      throw std::invalid_argument("a sentence's offsets lie outside the corpus");
    return {source.data() + from, target.data() + target_from, links.data() + from, int(to - from),
            int(target_to - target_from)};
  }
};

nb::dict hash_rules(const AlignedPairs& pairs, int max_span) {
  std::vector<uint64_t> sources, targets;
  std::vector<uint32_t> origins;
  std::vector<uint8_t> words, gaps, splits;
  {
    nb::gil_scoped_release release;
    for (uint32_t index = 0; index < pairs.size(); ++index)
      for (const Rule& rule : extract_rules(pairs[index], max_span)) {
        sources.push_back(rule.source_hash);
        targets.push_back(rule.target_hash);
        origins.push_back(index);
        words.push_back(rule.words);
        gaps.push_back(rule.gaps);
        splits.push_back(rule.splits);
      }
  }
  nb::dict columns;
  columns["source"] = copy_out(sources);
  columns["target"] = copy_out(targets);
  columns["pair"] = copy_out(origins);
  columns["words"] = copy_out(words);
  columns["gaps"] = copy_out(gaps);
  columns["splits"] = copy_out(splits);
  return columns;
}

template <typename Member>
nb::object gather(const std::vector<Rule>& rules, Member Rule::*member) {
  std::vector<Member> column;
  column.reserve(rules.size());
  for (const Rule& rule : rules) column.push_back(rule.*member);
  return copy_out(column);
}

}  // namespace

void bind_training(nb::module_& module) {
  nb::class_<AlignedPairs>(module, "AlignedPairs")
      .def("__init__",
           [](AlignedPairs* self, Input<Word> source, Input<Word> target, Input<uint64_t> links,
              Input<int64_t> source_offsets, Input<int64_t> target_offsets) {
             if (links.size() != source.size() || !source_offsets.size() || source_offsets.size() != target_offsets.size())
               throw std::invalid_argument("the corpus's arrays differ in length");
             new (self) AlignedPairs{source, target, links, source_offsets, target_offsets};
           })
      .def("hash_rules", &hash_rules);
  nb::class_<RuleCollector>(module, "RuleCollector")
      .def("__init__", [](RuleCollector* self, Input<uint64_t> keys) { new (self) RuleCollector(keys.data(), keys.size()); })
      .def("add",
           [](RuleCollector& self, const AlignedPairs& pairs, int max_span) {
             for (size_t index = 0; index < pairs.size(); ++index) self.add(pairs[index], max_span);
           },
           WithoutGil())
      .def("rules", [](const RuleCollector& self) {
        return nb::make_tuple(gather(self.rules, &Rule::source), gather(self.rules, &Rule::target),
                              gather(self.rules, &Rule::links));
      });
}

}  // namespace kouyi
