#include "base/library.hpp"

#include <array>
#include <string_view>

#include "base/failure.hpp"

namespace cli {
namespace {

// The command's words for an argument of the library's, or null if it has none.
const char* words_for(std::string_view argument) {
    if (argument == "x") return "the table";
    if (argument == "components" || argument == "fraction") return "-k";
    for (const char* const flag : {"--ddof", "--confidence", "--iterations", "--threads"})
        if (argument == flag + 2) return flag;
    return nullptr;
}

// Where the library would advise changing an option, the command names the flag.
const char* advice_for(prinax_reason reason) {
    switch (reason) {
    case PRINAX_REASON_OVERFLOW: return "use --scale, or divide the data by a constant";
    case PRINAX_REASON_TOO_FEW_ROWS: return "use --ddof 0, or spread the weight over more rows";
    case PRINAX_REASON_TOO_MANY_GAPS:
        return "use --missing impute, or --exclude the columns that have the gaps";
    case PRINAX_REASON_TOO_MANY_COMPONENTS: return "lower -k";
    case PRINAX_REASON_UNSUITED_RULE: return "use -k gavish-donoho";
    case PRINAX_REASON_NO_CONVERGENCE: return "raise --iterations, or lower -k";
    default: return nullptr;
    }
}

} // namespace

void check(prinax_status status) {
    if (status == PRINAX_OK) return;
    const prinax_error_fields& fields = *prinax_last_error_fields();
    std::array<char, 2048> sentence{};
    prinax_last_error_reworded(words_for(fields.argument), advice_for(fields.reason),
                               sentence.data(), std::ssize(sentence));
    if (status == PRINAX_ERROR_DATA) throw BadInput(sentence.data());
    throw Failure(sentence.data());
}

Model fit_view(const prinax_view& x, const Options& options, std::span<const double> weights) {
    if (!weights.empty())
        check(prinax_options_set_row_weights(options.get(), weights.data(), std::ssize(weights)));
    prinax_model* model = nullptr;
    check(prinax_fit(&x, options.get(), &model, nullptr));
    return Model(model);
}

Names column_names(const prinax_model* model) {
    Names names;
    while (const char* const name = prinax_model_column_name(model, std::ssize(names)))
        names.emplace_back(name);
    return names;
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
