#include "batch/batches.hpp"

#include <algorithm>
#include <cmath>

#include "support/data.hpp"

namespace tests {
namespace {

using reference::Column;
using reference::norm;

std::vector<std::int64_t> starts_of(const std::vector<Matrix>& problems) {
    std::vector<std::int64_t> starts{0};
    for (const Matrix& x : problems) starts.push_back(starts.back() + x.rows());
    return starts;
}

Size width_of(const Matrix& x, const Settings& settings, Form form) {
    if (settings.components > 0) return settings.components;
    return form == Form::ragged ? x.columns() : std::min(x.rows(), x.columns());
}

Matrix rows_of(const Array& a, Size first, Size count) {
    return tabulate(count, a.columns(), [&](Size i, Size j) { return a(first + i, j); });
}

} // namespace

FittedBatch::FittedBatch(const std::vector<Matrix>& problems, const Settings& settings,
                         Storage storage)
    : problems(problems), settings(settings), type(storage.type), starts(starts_of(problems)),
      b(std::ssize(problems)), p(problems[0].columns()),
      width(width_of(problems[0], settings, storage.form)),
      variances(b, width, Type::float64, storage.layout),
      axes(b * width, p, Type::float64, storage.layout), means(b, p, Type::float64, storage.layout),
      scores(starts[b], width, Type::float64, storage.layout),
      projection(starts[b], p, Type::float64, storage.layout), counts(b, -1), ranks(b, -1),
      statuses(b, -1) {
    // Lists pick their rows from a matrix that has them in reverse.
    const Size all = starts[b], n = problems[0].rows();
    std::vector<std::int64_t> index(all);
    Array x(all, p, type, storage.layout);
    for (Size i = 0, row = 0; i < b; ++i)
        for (Size r = 0; r < problems[i].rows(); ++r, ++row) {
            index[row] = storage.form == Form::stacked ? row : all - 1 - row;
            for (Size j = 0; j < p; ++j) x.set(index[row], j, problems[i](r, j));
        }
    View view = input(x);
    if (storage.form == Form::stacked) {
        view.rows = n;
        prinax_view_stacked(&view, &view, b, n * x.row_stride());
    } else if (storage.form == Form::indexed) {
        prinax_view_indexed(&view, &view, b, n, index.data(), n, PRINAX_INT64, 0);
    } else {
        prinax_view_ragged(&view, &view, b, all, index.data(), starts.data(), PRINAX_INT64, 0);
    }

    const View views[] = {output(variances), output(axes), output(means), output(scores),
                          output(projection)};
    prinax_batch_results results{views[0],      views[1],     views[2],        views[3], views[4],
                                 counts.data(), ranks.data(), statuses.data(), -7,       -7};
    status = prinax_fit_batch(view, make_options(settings).get(), &results);
    sentence = prinax_last_error();
    failures = results.failures;
    first_failure = results.first_failure;
    for (const Array* array : {&variances, &axes, &means, &scores, &projection})
        EXPECT_TRUE(array->gaps_untouched());
}

std::vector<double> FittedBatch::figures(Size i) const {
    std::vector<double> all;
    const Size n = problems[i].rows();
    for (const Matrix& part :
         {rows_of(variances, i, 1), rows_of(axes, i * width, width), rows_of(means, i, 1),
          rows_of(scores, starts[i], n), rows_of(projection, starts[i], n)})
        for (Size j = 0; j < part.columns(); ++j)
            all.insert(all.end(), part.column(j).begin(), part.column(j).end());
    return all;
}

testing::AssertionResult FittedBatch::accepts(Size i) const {
    if (statuses[i] != PRINAX_OK) return testing::AssertionFailure() << sentence;
    const Oracle oracle(problems[i], type, settings);
    const reference::Pca& exact = oracle.exact();
    const auto [tau, u] = contract_for(type);
    const Matrix& z = exact.standardised;
    const Size n = z.rows(), k = counts[i];
    std::ostringstream faults;
    const auto require = [&](bool holds, const char* what, Size index) {
        if (!holds) faults << "\n  " << what << " [" << index << "]";
    };

    const auto share = [&](Size count) {
        return reference::sum(std::span(exact.variances).first(count)) / exact.total_variance;
    };
    if (settings.fraction > 0)
        require(exact.total_variance == 0 ? k == 0
                                          : k > 0 && share(k) >= settings.fraction - 2 * tau &&
                                                share(k - 1) < settings.fraction + 2 * tau,
                "the fraction gave the wrong count", k);
    else if (settings.rule == 0)
        require(k == std::min(width, n), "wrong count", k);

    const Matrix all_axes = transposed(rows_of(axes, i * width, width)),
                 v = tabulate(p, k, all_axes);
    const Matrix t = rows_of(scores, starts[i], n), zv = z * v, products = inner_products(v, v);
    // Unlike z, these rows keep the rounding of a column that counts as constant.
    const Matrix rows = reference::standardise(oracle.data(), exact.columns), rows_v = rows * v;
    Matrix residuals = inner_products(z, zv);
    const Real s1 = exact.singular_values[0], underflow = 0x1p-1072L;
    Vector floors(p);
    for (Size j = 0; j < p; ++j) {
        const Column& column = exact.columns[j];
        floors[j] = (std::sqrt(column.variance) + u * std::abs(column.origin)) / column.scale *
                    column.weight;
        require(column.weight == 0 ||
                    std::abs(means(i, j) - column.mean) <=
                        tau * std::sqrt(column.variance) + 0x1p-50L * std::abs(column.mean),
                "wrong mean", j);
    }
    Size surely_live = 0, perhaps_live = 0;
    for (Size c = 0; c < k; ++c) {
        const Real s = exact.singular_values[c], slack = tau * s + 1e-14L * s1;
        require(std::abs(variances(i, c) - exact.variances[c]) <=
                    slack * (2 * s + slack) / exact.divisor + underflow,
                "wrong variance", c);
        require(variances(i, c) >= 0 && (c == 0 || variances(i, c) <= variances(i, c - 1)),
                "variances do not fall", c);
        for (Size j = 0; j < p; ++j) residuals(j, c) -= s * s * v(j, c);
        require(norm(residuals.column(c)) <= tau * s * s + 100 * u * s1 * s1, "large residual", c);
        require(std::abs(norm(zv.column(c)) - s) <= tau * s + 1000 * u * s1, "wrong |X v|", c);
        for (Size d = 0; d <= c; ++d)
            require(std::abs(products(d, c) - (c == d)) <= tau, "axes are not orthonormal", c);

        const auto magnitude = [](Real entry) { return std::abs(entry); };
        const Real largest = std::abs(std::ranges::max(v.column(c), {}, magnitude));
        const auto first = std::ranges::find_if(
            v.column(c), [&](Real entry) { return std::abs(entry) >= (1 - 10 * tau) * largest; });
        require(first != v.column(c).end() && *first > 0, "wrong sign", c);

        Vector noise(p);
        for (Size j = 0; j < p; ++j)
            noise[j] = u * v(j, c) * exact.columns[j].norm / exact.columns[j].scale *
                       exact.columns[j].weight;
        const Real threshold = 1e-14L * s1 + norm(noise);
        const bool live = s - slack > threshold, null = s + slack <= threshold * (1 + 2 * tau);
        surely_live += live;
        perhaps_live += !null;
        for (Size j = 0; j < p && live && settings.center && settings.center_vector.empty(); ++j)
            require(!exact.columns[j].constant || v(j, c) == 0, "a constant has a loading", j);

        // Whitening divides by the computed deviation, which a denormal variance does not show.
        if (settings.whiten && !null && (!live || variances(i, c) < 0x1p-1000)) continue;
        const Real factor = !settings.whiten ? 1 : null ? 0 : 1 / std::sqrt(Real{variances(i, c)});
        for (Size r = 0; r < n; ++r) {
            Real size = 0;
            for (Size j = 0; j < p; ++j)
                size += (std::abs(rows(r, j)) + floors[j]) * std::abs(v(j, c));
            require(std::abs(t(r, c) - rows_v(r, c) * factor) <=
                        Real(p + 100) * u * factor * size + underflow,
                    "wrong score on component", c);
        }
    }
    require(surely_live <= ranks[i] && ranks[i] <= perhaps_live, "wrong rank", ranks[i]);
    for (Size c = k; c < width; ++c)
        require(variances(i, c) == 0 && norm(all_axes.column(c)) == 0 && norm(t.column(c)) == 0,
                "a component that is not kept is not zero", c);

    const Matrix kept = rows_v * transposed(v);
    for (Size j = 0; j < p; ++j) {
        const Column& column = exact.columns[j];
        for (Size r = 0; r < n && column.weight > 0; ++r) {
            const Real unit = column.scale / column.weight;
            const Real expected = kept(r, j) * unit + column.offset + column.origin;
            require(std::abs(projection(starts[i] + r, j) - expected) <=
                        Real(p + 100) * u * (s1 + norm(floors)) * unit +
                            4 * u * std::abs(expected) + underflow,
                    "wrong projection in column", j);
        }
    }
    if (faults.view().empty()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "problem " << i << ", " << n << " x " << p << ", " << type
                                       << ", " << settings << faults.str().substr(0, 300);
}

testing::AssertionResult FittedBatch::accepts_all() const {
    if (status != PRINAX_OK || failures != 0 || first_failure != -1)
        return testing::AssertionFailure() << "the call failed: " << sentence;
    for (Size i = 0; i < b; ++i)
        if (testing::AssertionResult result = accepts(i); !result) return result;
    return testing::AssertionSuccess();
}

} // namespace tests
