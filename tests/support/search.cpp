#include "support/search.hpp"

#include <cmath>
#include <cstdlib>

#include "support/data.hpp"

namespace tests {
namespace {

Size from_environment(const char* name, Size otherwise) {
    const char* const text = std::getenv(name);
    return text ? std::stoll(text) : otherwise;
}

// Positive, or some of them 0, but not the two at `kept` and after it.
std::vector<double> draw_weights(Size count, Size kept, Random& random) {
    std::vector<double> weights = random.chance(0.4)
                                      ? whole_weights(count, random)
                                      : real_weights(count, random.chance(0.7) ? 1 : 10, random);
    const double zeros = random.chance(0.5) ? random.uniform() : 0;
    for (Size i = 0; i < count; ++i)
        if (random.chance(zeros) && i != kept && i != kept + 1) weights[i] = 0;
    return weights;
}

// The two rows at `row` and after it are never dropped, and `column` keeps its values in them.
void add_gaps(Matrix& x, Size row, Size column, Real gap, Random& random) {
    const double share = random.uniform(0, 0.7);
    for (Size i = 0; i < x.rows(); ++i)
        if (random.chance(share) && i != row && i != row + 1)
            x(i, random.integer(0, x.columns() - 1)) = gap;
    for (Size j = 0; j < x.columns(); ++j)
        if (random.chance(0.1) && j != column) x = with_constant_column(std::move(x), j, gap);
}

} // namespace

void search(Size cases, const std::function<void(Random&)>& check) {
    const Size first = from_environment("PRINAX_SEARCH_FIRST", 0);
    const Size end = first + from_environment("PRINAX_SEARCH_CASES", cases);
    for (Size number = first; number < end; ++number) {
        SCOPED_TRACE("case " + std::to_string(number));
        Random random(number);
        check(random);
    }
}

Size log_uniform(double least, double most, Random& random) {
    return std::llround(least * std::pow(most / least, random.uniform()));
}

Size draw_large_order(Random& random) {
    const auto least = static_cast<double>(from_environment("PRINAX_SEARCH_ORDER", 49));
    const double most = std::max(1000.0, 2 * least);
    return std::llround(std::min(least * std::pow(1 - random.uniform(), -0.42), most));
}

Matrix draw_data(Type type, Random& random) {
    Size p = log_uniform(1, 48, random), n = log_uniform(2, p < 12 ? 4000 : 300, random);
    if (random.chance(0.35)) std::swap(n, p);
    n = std::max<Size>(n, 2);
    return draw_data(n, p, type, random);
}

Matrix draw_data(Size n, Size p, Type type, Random& random) {
    const double digits = type == Type::float32 ? 7 : 15;
    const auto power_of_ten = [&](double most) { return std::pow(10.0, random.uniform(0, most)); };
    const Size m = std::min(n, p);
    const std::vector<Spectrum> spectra = catalogue_of_spectra(m);
    const Vector values = random.chance(0.5)
                              ? spectra[random.integer(0, std::ssize(spectra) - 1)].values
                              : geometric(m, power_of_ten(4));
    Matrix x = with_spectrum(n, p, values, random);
    if (random.chance(0.15)) x = with_few_distinct_rows(x, random.integer(1, 2 * m), random);
    if (random.chance(0.15)) x = sorted_by_first_column(x);
    if (random.chance(0.1)) x = with_drift(x, power_of_ten(6));
    if (random.chance(0.1)) x = with_outlier(x, 0, power_of_ten(8));
    if (random.chance(0.5)) x = with_means(x, power_of_ten(digits));
    if (random.chance(0.2)) x = with_column_sizes(x, random.uniform(0, 6), random);
    if (random.chance(0.15) && p > 2) x = with_collinear_column(x, random.integer(2, p - 1));
    if (random.chance(0.15)) x = with_constant_column(x, random.integer(0, p - 1), 0.1);
    if (random.chance(0.2)) {
        const double decades = type == Type::float32 ? 10 : 120;
        x = times(x, std::pow(10.0, random.uniform(-decades, decades)));
    }
    return x;
}

Settings draw_settings(const Matrix& x, Random& random) {
    Settings settings;
    if (random.chance(0.5))
        settings.components = random.integer(1, std::min(x.rows(), x.columns()));
    else if (random.chance(0.3))
        settings.fraction = 1 - std::pow(10.0, random.uniform(-8, -0.1));
    settings.center = random.chance(0.85);
    settings.scale = random.chance(0.25);
    if (random.chance(0.1))
        for (Size j = 0; j < x.columns(); ++j)
            settings.center_vector.push_back(static_cast<double>(x(0, j)));
    if (random.chance(0.1))
        for (Size j = 0; j < x.columns(); ++j)
            settings.scale_vector.push_back(std::pow(10.0, random.uniform(-3, 3)));
    settings.ddof = random.chance(0.7) ? 1 : 0;
    settings.whiten = random.chance(0.3);
    settings.threads = static_cast<int>(random.integer(1, 4));
    return settings;
}

Settings draw_settings_with_weights(Matrix& x, Type type, Random& random) {
    Settings settings = draw_settings(x, random);
    const Size n = x.rows(), p = x.columns();
    const Size row = random.integer(0, n - 2), column = random.integer(0, p - 1);
    if (random.chance(0.5)) {
        settings.row_weights = draw_weights(n, row, random);
        if (settings.row_weights[row] + settings.row_weights[row + 1] < 1.5) settings.ddof = 0;
        for (Size i = 0; i < n; ++i)
            for (Size j = 0; j < p && settings.row_weights[i] == 0; ++j) x(i, j) = rubbish(i + j);
    }
    if (random.chance(0.4)) {
        settings.column_weights = draw_weights(p, column, random);
        for (Size j = 0; j < p; ++j)
            for (Size i = 0; i < n && settings.column_weights[j] == 0; ++i)
                x(i, j) = rubbish(i + j);
    }
    if (random.chance(0.15) && (type == Type::float64 || result_type(type) == Type::float32)) {
        settings.missing = PRINAX_MISSING_DROP;
        if (random.chance(0.5) && type != Type::float16) settings.fill_value = 9.97e36;
        add_gaps(x, row, column, settings.fill_value, random);
    }
    return settings;
}

} // namespace tests
