#include "base/library.hpp"

#include <array>
#include <string_view>
#include <utility>

#include "base/failure.hpp"

namespace cli {
namespace {

// Where the library names one of its arguments or a cure, the command has a flag.
constexpr auto rewordings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"components is ", "-k is "},
    {"fraction is ", "-k is "},
    {"ddof is ", "--ddof is "},
    {"with ddof = ", "with --ddof "},
    {"confidence is ", "--confidence is "},
    {"iterations is ", "--iterations is "},
    {"scale the columns", "use --scale"},
    {"set missing to impute, or mask", "use --missing impute, or --exclude"},
    {"so ddof = ", "so --ddof "},
    {"set ddof to 0", "use --ddof 0"},
    {"allow more iterations, or keep fewer components", "raise --iterations, or lower -k"},
    {"needs components to be", "needs -k to be"},
    {"use fewer components", "lower -k"},
    {"use parallel analysis or Gavish-Donoho", "use -k parallel or -k gavish-donoho"},
    {"use Gavish-Donoho", "use -k gavish-donoho"},
    {"x, being ", "the table, being "},
    {"x has ", "the table has "},
    {"x holds ", "the table holds "},
});

std::string reworded(std::string sentence) {
    for (const auto& [theirs, ours] : rewordings) {
        const std::size_t at = sentence.find(theirs);
        if (at != std::string::npos && (at == 0 || sentence[at - 1] == ' '))
            sentence.replace(at, theirs.size(), ours);
    }
    return sentence;
}

} // namespace

void check(prinax_status status) {
    if (status == PRINAX_OK) return;
    const std::string sentence = prinax_last_error_one_based();
    if (status == PRINAX_ERROR_IO || status == PRINAX_ERROR_FORMAT) throw Failure(sentence);
    if (status == PRINAX_ERROR_DATA) throw BadInput(reworded(sentence));
    throw Failure(reworded(sentence));
}

Model fit_view(const prinax_view& x, const Options& options, std::span<const double> weights) {
    if (!weights.empty())
        check(prinax_options_set_row_weights(options.get(), weights.data(), std::ssize(weights)));
    prinax_model* model = nullptr;
    check(prinax_fit(&x, options.get(), &model, nullptr));
    return Model(model);
}

prinax_view input_view(const double* values, Index rows, Index columns) {
    prinax_view view;
    prinax_view_dense(&view, values, PRINAX_FLOAT64, rows, columns, columns, 1);
    return view;
}

prinax_view output_view(double* values, Index rows, Index columns) {
    prinax_view view;
    prinax_view_output(&view, values, PRINAX_FLOAT64, rows, columns, columns, 1);
    return view;
}

} // namespace cli
