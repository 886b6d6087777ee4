#include <fmt/core.h>

#include "commands.hpp"
#include "output/files.hpp"
#include "output/summary.hpp"
#include "scoring.hpp"

namespace cli {
namespace {

std::string describe_installation() {
    const char* kernel_set = nullptr;
    check(prinax_kernel_set(&kernel_set));
    return fmt::format("version     {}\nkernel set  {}\nthreads     {}\nBLAS        {}\n",
                       prinax_version(), kernel_set, prinax_default_threads(), prinax_blas());
}

std::string describe_model(const InfoSettings& settings) {
    const Model model = load_model(settings.model);
    Columns columns = name_columns(prinax_model_columns(model.get()), column_names(model.get()));
    assign_roles(columns, {});
    const Result result{{settings.model}, columns, model.get(), {"a saved model"}};
    return settings.json ? summary_json(result) : summary_text(result);
}

} // namespace

void info(const InfoSettings& settings) {
    Outputs outputs({settings.model});
    outputs.add("info", "-", Product::summary)
        ->write(settings.model.empty() ? describe_installation() : describe_model(settings));
    outputs.commit();
}

} // namespace cli
