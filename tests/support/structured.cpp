#include "support/structured.hpp"

#include <algorithm>
#include <cmath>

#include "support/data.hpp"

namespace tests {
namespace {

double power_of_ten(double least, double most, Random& random) {
    return std::pow(10.0, random.uniform(least, most));
}

Matrix from_the_catalogue(Size n, Size p, Random& random) {
    const Spectrum spectrum = draw_from(catalogue_of_spectra(std::min(n, p)), random);
    return with_spectrum_by_rotations(n, p, spectrum.values, random);
}

Matrix power_law(Size n, Size p, Random& random) {
    const double power = random.uniform(0.2, 3);
    Vector values(std::min(n, p));
    for (Size j = 0; j < std::ssize(values); ++j) values[j] = std::pow(j + 1, -power);
    return with_spectrum_by_rotations(n, p, values, random);
}

// Whole numbers, like the pixels of images.
Matrix rounded_power_law(Size n, Size p, Random& random) {
    const Matrix x = power_law(n, p, random);
    const Real gain = power_of_ten(0, 2.5, random) * std::sqrt(Real(p));
    return tabulate(n, p, [&](Size i, Size j) { return std::round(gain * x(i, j)); });
}

// The floor is up to `Decades` below.
template <int Decades>
Matrix ties_over_a_floor(Size n, Size p, Random& random) {
    Vector values(std::min(n, p), power_of_ten(-Decades, 0, random));
    std::fill_n(values.begin(), log_uniform(1, static_cast<double>(values.size()), random), 1);
    return with_spectrum_by_rotations(n, p, values, random);
}

template <int Decades>
Matrix noise_under_one_component(Size n, Size p, Random& random) {
    const Matrix scores = random.normal(n, 1), axis = random.normal(p, 1);
    const Real size = power_of_ten(0, Decades, random);
    return tabulate(
        n, p, [&](Size i, Size j) { return size * scores(i, 0) * axis(j, 0) + random.normal(); });
}

Matrix zeros_and_ones(Size n, Size p, Random& random) {
    const double density = power_of_ten(-2.5, 0, random);
    return tabulate(n, p, [&](Size, Size) { return random.chance(density); });
}

// Each factor has a block of columns, with `width` equal ones to a level.
Matrix dummy_codes(Size n, Size p, Random& random) {
    const Size factors = random.integer(1, std::min<Size>(p, 4));
    const Size width = random.chance(0.5) ? 1 : random.integer(2, 4);
    const bool balanced = random.chance(0.5);
    Matrix x(n, p);
    for (Size factor = 0; factor < factors; ++factor) {
        const Size first = factor * p / factors, end = (factor + 1) * p / factors;
        const Size levels = (end - first) / width + random.integer(0, 1); // one may have no column
        for (Size i = 0; i < n; ++i) {
            const Size level = balanced ? i * levels / n : random.integer(0, levels - 1);
            for (Size j = first + level * width; j < std::min(end, first + (level + 1) * width);
                 ++j)
                x(i, j) = 1;
        }
    }
    return x;
}

// Column j is 1 from some row on, as an event's indicator is.
Matrix steps(Size n, Size p, Random& random) {
    std::vector<Size> starts(p);
    for (Size& start : starts) start = random.integer(0, n);
    return tabulate(n, p, [&](Size i, Size j) { return i >= starts[j]; });
}

Matrix small_integers(Size n, Size p, Random& random) {
    const Size most = random.integer(2, 9);
    return tabulate(n, p, [&](Size, Size) { return random.integer(0, most); });
}

Matrix integers_of_low_rank(Size n, Size p, Random& random) {
    const Size rank = log_uniform(1, 12, random);
    return small_integers(n, rank, random) * small_integers(rank, p, random);
}

Matrix constant_but_for_a_few_rows(Size n, Size p, Random& random) {
    Matrix x(n, p, random.chance(0.5) ? 128 : 0);
    for (Size left = random.integer(1, 3); left > 0; --left) {
        const Size row = random.integer(0, n - 1);
        for (Size j = 0; j < p; ++j) x(row, j) = Real(random.integer(0, 255));
    }
    return x;
}

// The first column is the others' total, which is 1 but for rounding.
Matrix shares_and_their_total(Size n, Size p, Random& random) {
    Matrix x = tabulate(n, p, [&](Size, Size j) { return j > 0 ? random.uniform(0.1, 1) : 0; });
    for (Size i = 0; i < n; ++i) {
        double sum = 0, total = 0;
        for (Size j = 1; j < p; ++j) sum += static_cast<double>(x(i, j));
        for (Size j = 1; j < p; ++j) total += static_cast<double>(x(i, j) /= sum);
        x(i, 0) = total;
    }
    return x;
}

struct Family {
    const char* name;
    Matrix (*make)(Size, Size, Random&);
};
constexpr std::array families{Family{"a spectrum of the catalogue", from_the_catalogue},
                              Family{"a power law", power_law},
                              Family{"ties over a floor", ties_over_a_floor<16>},
                              Family{"noise under one component", noise_under_one_component<8>},
                              Family{"zeros and ones", zeros_and_ones},
                              Family{"dummy codes", dummy_codes},
                              Family{"steps", steps},
                              Family{"small integers", small_integers},
                              Family{"integers of low rank", integers_of_low_rank},
                              Family{"constant but for a few rows", constant_but_for_a_few_rows},
                              Family{"shares and their total", shares_and_their_total}};

constexpr std::array float32_families{
    Family{"a power law", power_law},
    Family{"a rounded power law", rounded_power_law},
    Family{"ties over a floor", ties_over_a_floor<4>},
    Family{"noise under one component", noise_under_one_component<3>},
    Family{"zeros and ones", zeros_and_ones},
    Family{"dummy codes", dummy_codes},
    Family{"steps", steps},
    Family{"small integers", small_integers}};

// Draws whether to make a change, and describes those that are made.
auto changes_to(Structured& data, Random& random) {
    return [&](double probability, const char* change) {
        if (!random.chance(probability)) return false;
        data.description.append(", ").append(change);
        return true;
    };
}

} // namespace

Structured draw_structured(Size n, Size p, Type type, Random& random) {
    const Family family = draw_from(families, random);
    Structured data{family.make(n, p, random), family.name};
    Matrix& x = data.x;
    const auto sometimes = changes_to(data, random);
    if (sometimes(0.12, "repeated rows"))
        x = with_few_distinct_rows(x, random.integer(2, std::min(n, p) + 1), random);
    if (sometimes(0.12, "repeated columns"))
        x = transposed(with_few_distinct_rows(transposed(x), random.integer(1, p), random));
    if (sometimes(0.1, "outlying cells"))
        for (Size left = random.integer(1, 3); left > 0; --left) {
            const Size row = random.integer(0, n - 1), column = random.integer(0, p - 1);
            x(row, column) = power_of_ten(1, 8, random);
        }
    if (sometimes(0.06, "an outlying row")) {
        const Size row = random.integer(0, n - 1);
        x = with_outlier(x, row, power_of_ten(1, 8, random));
    }
    if (sometimes(0.15, "means"))
        x = with_means(x, power_of_ten(0, type == Type::float32 ? 5 : 12, random));
    if (sometimes(0.12, "unequal units")) x = with_column_sizes(x, random.uniform(0, 4), random);
    return data;
}

Structured draw_near_the_limit_of_float32(Size n, Size p, Random& random) {
    const Family family = draw_from(float32_families, random);
    Structured data{family.make(n, p, random), family.name};
    Matrix& x = data.x;
    const auto sometimes = changes_to(data, random);
    if (sometimes(0.15, "repeated rows"))
        x = with_few_distinct_rows(x, random.integer(2, std::min(n, p) + 1), random);
    if (sometimes(0.15, "sorted")) x = sorted_by_first_column(x);
    if (sometimes(0.3, "outlying rows"))
        for (Size left = random.integer(1, 5); left > 0; --left) {
            const Size row = random.integer(0, n - 1);
            const double factor = power_of_ten(1, 4, random);
            for (Size j = 0; j < p; ++j) x(row, j) *= factor;
        }
    // Products of whole numbers are exact. In another unit each of their few values is rounded, and
    // always in the same way.
    if (sometimes(0.5, "in another unit")) x = times(x, power_of_ten(-2, 2, random));
    if (sometimes(0.3, "means")) x = with_means(x, power_of_ten(0, 4, random));
    if (sometimes(0.15, "unequal units")) x = with_column_sizes(x, random.uniform(0, 2), random);
    return data;
}

std::vector<double> draw_steep_weights(Size n, Type type, Random& random) {
    // A light row's scaled scores go with 1 / sqrt(weight), and must not overflow the type.
    const double decades = power_of_ten(0, type == Type::float32 ? 1.6 : 2.3, random);
    const Size manner = random.integer(0, 2), heaviest = manner == 0 ? n - 1 : 0;
    std::vector<double> weights(n, power_of_ten(-3, 3, random));
    for (Size i = 0; i < n; ++i) {
        const double age = static_cast<double>(std::abs(i - heaviest)) / static_cast<double>(n);
        if (i != heaviest)
            weights[i] *= std::pow(10.0, -decades * (manner < 2 ? age : random.uniform()));
    }
    return weights;
}

} // namespace tests
