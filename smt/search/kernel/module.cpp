#include "arrays.h"
#include "basics.h"

NB_MODULE(_kernel, module) {
  namespace nb = nanobind;
  nb::set_leak_warnings(false);  // a translator that a daemon thread holds at exit is no leak
  nb::register_exception_translator([](const std::exception_ptr& raised, void*) {
    try {
      std::rethrow_exception(raised);
    } catch (const kouyi::DamagedPack& error) {
      PyErr_Format(nb::module_::import_("smt.errors").attr("PackError").ptr(), "The pack is damaged: %s.", error.what());
    }
  });
  kouyi::bind_pack(module);
  kouyi::bind_decoding(module);
  kouyi::bind_forced(module);
  kouyi::bind_scoring(module);
  kouyi::bind_training(module);
}
