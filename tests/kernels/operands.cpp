#include "operands.hpp"

#include <cmath>

namespace tests {

prinax::View view_of(const Array& a) {
    return {a.data(),       static_cast<prinax::Type>(a.type()),
            a.rows(),       a.columns(),
            a.row_stride(), a.column_stride()};
}

prinax::MutableView mutable_view_of(Array& a) {
    const prinax::View v = view_of(a);
    return {a.data(), v.type, v.rows, v.columns, v.row_stride, v.column_stride};
}

template <class T>
std::vector<NamedKernels<T>> every_kernel_table() {
    std::vector<NamedKernels<T>> tables;
    for (const prinax::KernelSet& set : prinax::supported_kernel_sets()) {
        auto kernels = std::get<prinax::Kernels<T>>(std::tuple(set.float64, set.float32));
        if (kernels.paired_tile) {
            // On a CPU where pairing doesn't pay it still works, and one column is always valid.
            kernels.paired_columns = std::max(kernels.paired_columns, 1);
            tables.push_back({std::string(set.name) + " paired", kernels});
            kernels.paired_columns = 0;
        }
        tables.push_back({set.name, kernels});
    }
    return tables;
}

template std::vector<NamedKernels<double>> every_kernel_table();
template std::vector<NamedKernels<float>> every_kernel_table();

Map::Map(Mapping mapping, Size rows, Size columns, Random& random)
    : mapping_(mapping), rows_(rows), columns_(columns) {
    if (mapping == Mapping::none) return;
    // The origin is so much larger than the offset that adding the two first would show.
    constexpr std::array<std::array<double, 2>, 3> ranges{{{500, 900}, {-0.01, 0.01}, {0.5, 2}}};
    auto& [wide, narrow] = parts_;
    for (std::size_t part = 0; part < ranges.size(); ++part)
        for (Size i = 0; i < (mapping == Mapping::by_row ? rows : columns); ++i) {
            narrow[part].push_back(
                static_cast<float>(random.uniform(ranges[part][0], ranges[part][1])));
            wide[part].push_back(narrow[part].back());
        }
}

Matrix Map::forwards(const Matrix& x) const {
    if (mapping_ == Mapping::none) return x;
    const prinax::Affine<double> map = affine<double>();
    return tabulate(rows_, columns_, [&](Size i, Size j) {
        const Size k = mapping_ == Mapping::by_row ? i : j;
        return ((x(i, j) - map.origin[k]) - map.offset[k]) * map.scale[k];
    });
}

Matrix Map::backwards(const Matrix& y) const {
    if (mapping_ == Mapping::none) return y;
    const prinax::Affine<double> map = affine<double>();
    return tabulate(rows_, columns_, [&](Size i, Size j) {
        return (y(i, j) * map.scale[j] + map.offset[j]) + map.origin[j];
    });
}

Matrix Map::data(Random& random) const {
    const double* const origin = affine<double>().origin;
    return tabulate(rows_, columns_, [&](Size i, Size j) {
        const double centre = origin ? origin[mapping_ == Mapping::by_row ? i : j] : 0;
        return static_cast<float>(centre + random.uniform(-2, 2));
    });
}

Expected::Expected(const Matrix& values, const Matrix& sizes) : values_(values), sizes_(sizes) {}

testing::AssertionResult Expected::met_by(const prinax::View& results, Type type, double units,
                                          bool upper_triangle_only) const {
    if (results.rows != values_.rows() || results.columns != values_.columns())
        return testing::AssertionFailure() << "the shape is wrong";
    const auto unit = static_cast<double>(unit_roundoff(type));
    for (Size j = 0; j < results.columns; ++j)
        for (Size i = 0; i < (upper_triangle_only ? j + 1 : results.rows); ++i) {
            const double error = std::abs(results(i, j) - values_(i, j));
            if (!(error <= units * unit * sizes_(i, j)))
                return testing::AssertionFailure()
                       << "element (" << i << ", " << j << ") is " << results(i, j) << ", not "
                       << values_(i, j) << ": off by " << error / unit / sizes_(i, j) << " units";
        }
    return testing::AssertionSuccess();
}

Matrix norm_products(const Matrix& a, const Matrix& b) {
    const auto norms = [](const Matrix& x) {
        return tabulate(1, x.columns(), [&](Size, Size j) { return reference::norm(x.column(j)); });
    };
    return inner_products(norms(a), norms(b));
}

namespace {

Expected expected_products(const Matrix& a, const Matrix& b) {
    return {inner_products(a, b), norm_products(a, b)};
}

} // namespace

ExpectedGram::ExpectedGram(const Matrix& a)
    : products_(expected_products(a, a)), sums_(expected_products(a, Matrix(a.rows(), 1, 1))) {}

testing::AssertionResult ExpectedGram::met_by(const prinax::Gram& gram, Type type,
                                              double units) const {
    testing::AssertionResult result = products_.met_by(gram.products.view(), type, units, true);
    if (!result) return result << " in the products";
    return sums_.met_by(prinax::view_of(gram.sums.data(), gram.sums.size(), 1, 1, 1), type, units)
           << " in the sums";
}

} // namespace tests
