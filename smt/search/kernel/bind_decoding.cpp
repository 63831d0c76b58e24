#include "arrays.h"
#include "kbest.h"
#include "shortfalls.h"

namespace kouyi {
namespace {

void bind_forest(nb::module_& module) {
  nb::class_<Forest> forest(module, "Forest");
  forest.def(
      "__init__",
      [](Forest* self, const Grammar& grammar, const std::vector<Word>& sentence, const std::vector<ExtraRule>& extras,
         int rule_span, int merge_span, uint32_t rule_limit, bool gaps, bool question) {
        new (self) Forest(grammar, sentence, extras, {rule_span, merge_span, rule_limit, gaps, question});
      },
      nb::arg("grammar"), nb::arg("sentence"), nb::arg("extras"), nb::arg("rule_span"), nb::arg("merge_span"),
      nb::arg("rule_limit"), nb::arg("gaps"), nb::arg("question"), WithoutGil());
  def_array(forest, "node_spans", &Forest::node_spans);
  def_array(forest, "edge_heads", &Forest::edge_heads);
  def_array(forest, "edge_rules", &Forest::edge_rules);
  def_array(forest, "edge_tails", &Forest::edge_tails);
  def_array(forest, "edge_bundles", &Forest::edge_bundles);
  def_array(forest, "bundle_first_edge", &Forest::bundle_first_edge);
  def_array(forest, "rule_gaps", &Forest::rule_gaps);
  def_array(forest, "rule_lengths", &Forest::rule_lengths);
  def_array(forest, "rule_ids", &Forest::rule_ids);
  def_array(forest, "rule_swaps", &Forest::rule_swaps);
  def_array(forest, "rule_first_word", &Forest::rule_first_word);
  def_array(forest, "words", &Forest::words);
  def_array(forest, "links", &Forest::links);
  forest.def_prop_ro("rule_kinds", [](const Forest& self) {
    return nb::ndarray<nb::numpy, const uint8_t>(reinterpret_cast<const uint8_t*>(self.rule_kinds.data()),
                                                 {self.rule_kinds.size()});
  });
}

void run_search(KBest* self, const Forest& forest, Input<float> edge_scores, std::vector<const LanguageModel*> models,
                SearchFeatures weights, uint32_t pop_limit, float beam, std::optional<Input<float>> edge_logits,
                std::optional<Input<float, 2>> word_logits, float focus) {
  const size_t edges = forest.edge_rules.size();
  if (edge_scores.size() != edges) throw std::invalid_argument("there must be one score for each edge");
  Reordering reordering;
  if (edge_logits) {
    if (edge_logits->size() != edges || !word_logits || word_logits->shape(1) != 4)
      throw std::invalid_argument("there must be one logit for each edge, and four for each word");
    reordering = {edge_logits->data(), word_logits->data(), word_logits->shape(0)};
  }
  nb::gil_scoped_release release;
  const SearchOptions options{std::move(models), weights, pop_limit, focus, beam};
  new (self) KBest(forest, search(forest, edge_scores.data(), options, reordering));
}

void bind_search(nb::module_& module) {
  module.def("shortfalls", [](const Forest& forest, const std::vector<float>& bundle_scores) {
    if (bundle_scores.size() != forest.bundles.size()) throw std::invalid_argument("each bundle must have a score");
    return shortfalls(forest, bundle_scores);
  });
  nb::class_<KBest>(module, "Search")
      .def("__init__", &run_search, nb::arg("forest"), nb::arg("edge_scores"), nb::arg("models"), nb::arg("weights"),
           nb::arg("pop_limit"), nb::arg("beam"), nb::arg("edge_logits") = nb::none(),
           nb::arg("word_logits") = nb::none(), nb::arg("focus") = 0, nb::keep_alive<1, 2>())
      .def("take", &KBest::take, WithoutGil());
  nb::class_<Derivations> derivations(module, "Derivations");
  def_array(derivations, "scores", &Derivations::scores);
  def_array(derivations, "first_step", &Derivations::first_step);
  def_array(derivations, "first_word", &Derivations::first_word);
  def_array(derivations, "step_edges", &Derivations::step_edges);
  def_array(derivations, "step_features", &Derivations::step_features);
  def_array(derivations, "words", &Derivations::words);
  def_array(derivations, "word_steps", &Derivations::word_steps);
  def_array(derivations, "word_links", &Derivations::word_links);
}

}  // namespace

void bind_decoding(nb::module_& module) {
  bind_forest(module);
  bind_search(module);
}

}  // namespace kouyi
