#include "fit_options.hpp"

#include <algorithm>
#include <charconv>

#include "base/failure.hpp"
#include "base/progress.hpp"
#include "base/words.hpp"
#include "sources/source.hpp"
#include "text/cell.hpp"

namespace cli {
namespace {

bool is_count(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

prinax_status set_components(prinax_options* options, std::string_view text) {
    if (text.empty()) return PRINAX_OK;
    if (text == "mle") return prinax_options_set_rule(options, PRINAX_RULE_MLE);
    if (text == "parallel") return prinax_options_set_rule(options, PRINAX_RULE_PARALLEL);
    if (text == "gavish-donoho") return prinax_options_set_rule(options, PRINAX_RULE_GAVISH_DONOHO);
    Index count = 0;
    std::from_chars(text.data(), text.data() + text.size(), count);
    if (is_count(text) && count > 0) return prinax_options_set_components(options, count);
    if (const auto fraction = parse_number(text, Decimal::unknown); fraction > 0 && fraction <= 1)
        return prinax_options_set_fraction(options, *fraction);
    fail("-k is {}, but must be a count from 1, a fraction such as 0.95, mle, parallel or "
         "gavish-donoho",
         cited(text));
}

std::vector<double> read_if_named(const std::string& path) {
    return path.empty() ? std::vector<double>() : read_vector(path);
}

// A vector has a value for each variable, or for each column of the file.
std::vector<double> for_variables(const std::vector<double>& values, const Columns& columns,
                                  std::string_view flag) {
    if (values.size() == columns.variables.size()) return values;
    if (values.size() != columns.all.size())
        reject("{} gives {}, for {}", flag, counted(std::ssize(values), "value"),
               counted(std::ssize(columns.variables), "column"));
    std::vector<double> chosen;
    chosen.reserve(columns.variables.size());
    for (const std::size_t j : columns.variables) chosen.push_back(values[j]);
    return chosen;
}

std::int32_t report_pass(void*, std::int32_t pass, double done) {
    show_progress(fmt::format("fitting, pass {}", pass), done);
    return 0;
}

} // namespace

FitOptions::FitOptions(const FitSettings& settings)
    : settings_(settings), center_(read_if_named(settings.center_file)),
      scale_(read_if_named(settings.scale_file)),
      column_weights_(read_if_named(settings.column_weights_file)) {
    without_columns();
    if (settings.missing == PRINAX_MISSING_IMPUTE && !is_count(settings.components))
        fail("--missing impute needs a count of components to fill the gaps from, as in -k 2");
}

Options FitOptions::without_columns() const {
    prinax_options* options = nullptr;
    check(prinax_options_create(&options));
    Options owner(options);
    check(set_components(options, settings_.components));
    check(prinax_options_set_seed(options, settings_.seed));
    check(prinax_options_set_center(options, settings_.center));
    check(prinax_options_set_scale(options, settings_.scale));
    check(prinax_options_set_whiten(options, settings_.whiten));
    check(prinax_options_set_ddof(options, settings_.ddof));
    check(prinax_options_set_route(options, settings_.route));
    check(prinax_options_set_eigensolver(options, settings_.eigensolver));
    check(prinax_options_set_max_rank(options, settings_.read.max_rank));
    check(prinax_options_set_threads(options, settings_.read.threads));
    check(prinax_options_set_missing(options, settings_.missing));
    check(prinax_options_set_progress(options, report_pass, nullptr));
    if (const auto fill = settings_.read.gaps.fill_value)
        check(prinax_options_set_fill_value(options, *fill));
    if (settings_.iterations) check(prinax_options_set_iterations(options, *settings_.iterations));
    return owner;
}

Options FitOptions::make(const Columns& columns) const {
    Options options = without_columns();
    const auto set = [&](auto setter, const std::vector<double>& values, std::string_view flag) {
        if (values.empty()) return;
        const std::vector<double> chosen = for_variables(values, columns, flag);
        if (setter(options.get(), chosen.data(), std::ssize(chosen)) != PRINAX_OK)
            fail("{}: {}", flag, prinax_last_error_one_based());
    };
    set(prinax_options_set_center_vector, center_, "--center-by");
    set(prinax_options_set_scale_vector, scale_, "--scale-by");
    set(prinax_options_set_column_weights, column_weights_, "--column-weights");
    if (!columns.named) return options;

    std::vector<const char*> names;
    names.reserve(columns.variables.size());
    for (const std::size_t j : columns.variables) names.push_back(columns.all[j].name.c_str());
    check(prinax_options_set_column_names(options.get(), names.data(), std::ssize(names)));
    return options;
}

} // namespace cli
