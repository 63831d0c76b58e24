#include "arrays.h"
#include "forced.h"

namespace kouyi {

void bind_forced(nb::module_& module) {
  nb::class_<ForcedDerivations> derivations(module, "ForcedDerivations");
  def_array(derivations, "scores", &ForcedDerivations::scores);
  def_array(derivations, "first_step", &ForcedDerivations::first_step);
  def_array(derivations, "step_edges", &ForcedDerivations::step_edges);
  module.def("force", [](const Forest& forest, Input<float> edge_scores, const std::vector<Word>& english, size_t count) {
    if (edge_scores.size() != forest.edge_rules.size()) throw std::invalid_argument("there must be one score for each edge");
    nb::gil_scoped_release release;
    return force(forest, edge_scores.data(), english, count);
  });
}

}  // namespace kouyi
