#include "support/contract.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace tests {
namespace {

using reference::Column;
using reference::norm;
using reference::Pca;

// Singular values below this share of the largest are beyond any route.
constexpr Real resolution = 1e-14L;

// For a result that is a few float64 operations away from another.
constexpr Real rounding = 0x1p-50L;
constexpr Real underflow = 0x1p-1072L;

class Findings {
public:
    void require(bool holds, const char* what, Size index = 0) {
        if (!holds && note()) text_ << "\n  " << what << " [" << index << "]";
    }

    void compare(const char* what, Size index, Real actual, Real expected, Real bound) {
        const Real error = std::abs(actual - expected);
        if (!(error <= bound) && note())
            text_ << "\n  " << what << " [" << index << "] is " << actual << " for " << expected
                  << ": the error is " << error / bound << " times the bound";
    }

    bool any() const { return count_ > 0; }

    testing::AssertionResult result() const {
        if (!any()) return testing::AssertionSuccess();
        return testing::AssertionFailure() << count_ << " faults:" << text_.str();
    }

private:
    bool note() { return ++count_ <= 4; }

    std::ostringstream text_;
    int count_ = 0;
};

// The checks of one model. Any comparison with NaN fails.
struct Audit {
    const prinax_model* model;
    const Pca& exact;
    Contract contract;
    Arithmetic arithmetic;
    Real weight_error = 0; // rows are counted exactly, but their weights make a long sum
    Findings findings = {};

    Real tau = contract.tau, u = contract.u;
    Size n = exact.standardised.rows(), p = exact.standardised.columns();
    Size m = std::ssize(exact.singular_values);
    Size k = prinax_model_components(model);
    prinax_route route = prinax_model_route(model);
    Real s1 = exact.singular_values[0];
    const double* s = prinax_model_singular_values(model);
    const std::uint8_t* null = prinax_model_null_components(model);
    Matrix axes = axes_of(model);

    Matrix inner_products(const Matrix& a, const Matrix& b) const {
        return arithmetic.inner_products(a, b);
    }
    Matrix product(const Matrix& a, const Matrix& b) const {
        return inner_products(transposed(a), b);
    }

    Real exact_share(Size count) const {
        return reference::sum(std::span(exact.variances).first(count)) / exact.total_variance;
    }

    void shape(const Settings& settings, Type type, Size repeats) {
        findings.require(prinax_model_rows(model) == n * repeats, "the count of rows is wrong");
        findings.require(prinax_model_dropped_rows(model) == exact.dropped_rows,
                         "the count of dropped rows is wrong", prinax_model_dropped_rows(model));
        findings.compare("total weight", 0, prinax_model_total_weight(model), exact.total_weight,
                         weight_error);
        findings.require(prinax_model_missing(model) == settings.missing, "wrong rule for gaps");
        findings.require(prinax_model_columns(model) == p, "the count of columns is wrong");
        findings.require(prinax_model_type(model) == static_cast<prinax_type>(type), "wrong type");
        findings.require(prinax_model_ddof(model) == settings.ddof, "ddof is wrong");
        findings.require(prinax_model_whitens(model) == settings.whiten, "whitening is wrong");
        findings.require(route >= PRINAX_ROUTE_COVARIANCE && route <= PRINAX_ROUTE_KRYLOV &&
                             prinax_model_passes(model) >= 1,
                         "no route or no pass is reported");
        findings.require(k >= 1 && k <= m, "k is out of range", k);
        if (findings.any()) return;
        if (settings.fraction == 0) {
            findings.require(
                k == (settings.components > 0 ? settings.components : std::min(m, n * repeats)),
                "wrong k", k);
        } else if (exact.total_variance > 0) {
            findings.require(exact_share(k) >= settings.fraction - 2 * tau, "k is too small", k);
            findings.require(exact_share(k - 1) < settings.fraction + 2 * tau, "k is too large", k);
        }
    }

    void values() {
        const double* const ratios = prinax_model_ratios(model);
        const Real total = exact.total_variance;
        Real cumulative = 0;
        for (Size j = 0; j < k; ++j) {
            const Real value = exact.singular_values[j],
                       variance = Real{s[j]} * s[j] / exact.divisor;
            findings.compare("singular value", j, s[j], value, tau * value + resolution * s1);
            findings.require(s[j] >= 0 && (j == 0 || s[j] <= s[j - 1]), "values do not fall", j);
            findings.compare("variance", j, prinax_model_variances(model)[j], variance,
                             (rounding + weight_error / exact.divisor) * variance + underflow);
            findings.require(prinax_model_variances(model)[j] >= 0, "a variance is negative", j);
            const Real ratio = total > 0 ? variance / total : 0;
            findings.compare("ratio", j, ratios[j], ratio, 2 * tau * ratio + underflow);
            cumulative += ratios[j];
            const double reported = prinax_model_cumulative_ratios(model)[j];
            findings.compare("cumulative ratio", j, reported, std::min(cumulative, Real{1}),
                             Real(k) * rounding);
            findings.require(ratios[j] <= 1 && reported <= 1, "a ratio exceeds 1", j);
        }
        findings.compare("total variance", 0, prinax_model_total_variance(model), total,
                         tau * total + underflow);

        const Real left_out = Real(std::max<Size>(m - k, 1));
        const Real noise = reference::sum(std::span(exact.variances).subspan(k)) / left_out;
        findings.compare("noise variance", 0, prinax_model_noise_variance(model), noise,
                         k < m ? 2 * tau * noise + 100 * u * total / left_out + underflow : 0);
        findings.require(prinax_model_noise_variance(model) >= 0, "the noise is negative");
    }

    // `xv` is the standardised data times the axes.
    void axes_are_principal(const Matrix& xv) {
        Matrix residuals = inner_products(exact.standardised, xv);
        const Matrix products = inner_products(axes, axes);
        for (Size j = 0; j < k; ++j) {
            // |C v - l v| <= tau l + 100 u l_1, multiplied through by n - ddof.
            const Real value = exact.singular_values[j];
            for (Size i = 0; i < p; ++i) residuals(i, j) -= value * value * axes(i, j);
            findings.compare("residual of axis", j, norm(residuals.column(j)), 0,
                             tau * value * value + 100 * u * s1 * s1);
            findings.compare("|X v| of axis", j, norm(xv.column(j)), value,
                             tau * value + 1000 * u * s1);
            for (Size i = 0; i <= j; ++i)
                findings.compare("product with axis", j, products(i, j), i == j ? 1 : 0, tau);
        }
    }

    void signs() {
        for (Size j = 0; j < k; ++j) {
            const auto axis = axes.column(j);
            Real largest = 0;
            for (const Real entry : axis) largest = std::max(largest, std::abs(entry));
            const auto first = std::ranges::find_if(
                axis, [&](Real entry) { return std::abs(entry) >= (1 - 10 * tau) * largest; });
            findings.require(first != axis.end() && *first > 0, "an axis has the wrong sign", j);
        }
    }

    void nulls(bool centred_on_mean) {
        for (Size j = 0; j < k; ++j) {
            Vector noise(p);
            for (Size i = 0; i < p; ++i) {
                const Column& column = exact.columns[i];
                noise[i] = u * axes(i, j) * column.norm / column.scale * column.weight;
                if (column.weight == 0)
                    findings.require(axes(i, j) == 0, "a masked column has a loading", i);
                if (column.constant && centred_on_mean && !null[j])
                    findings.require(axes(i, j) == 0, "a constant column has a loading", i);
            }
            const Real threshold = resolution * s1 + norm(noise);
            if (null[j])
                findings.require(s[j] <= threshold * (1 + 2 * tau), "wrongly called null", j);
            else
                findings.require(s[j] > threshold * (1 - 2 * tau), "not called null", j);
        }
        findings.require(prinax_model_rank(model) == std::count(null, null + k, 0), "wrong rank");
    }

    void masked_column(Size j) {
        findings.require(prinax_model_column_ratios(model)[j] == 0, "a mask has variance", j);
        for (const auto array : {prinax_model_means, prinax_model_center, prinax_model_scales,
                                 prinax_model_column_variances})
            findings.require(std::isfinite(array(model)[j]), "a mask has NaN or Inf", j);
    }

    void columns() {
        for (Size j = 0; j < p; ++j) {
            const Column& column = exact.columns[j];
            findings.compare("column weight", j, prinax_model_column_weights(model)[j],
                             column.weight, 0);
            if (column.weight == 0) {
                masked_column(j);
                continue;
            }
            const Real slack = tau * std::sqrt(column.variance),
                       center = column.origin + column.offset;
            findings.compare("mean", j, prinax_model_means(model)[j], column.mean,
                             slack + rounding * std::abs(column.mean));
            findings.compare("center", j, prinax_model_center(model)[j], center,
                             slack + rounding * std::abs(center));
            findings.compare("scale", j, prinax_model_scales(model)[j], column.scale,
                             tau * column.scale);
            // Scaling lets a fit succeed even if a column's own variance overflows.
            const double variance = prinax_model_column_variances(model)[j];
            if (variance != static_cast<double>(column.variance))
                findings.compare("column variance", j, variance, column.variance,
                                 2 * tau * column.variance + underflow);
            const Real scaled = column.variance * std::pow(column.weight / column.scale, 2);
            const Real ratio = scaled > 0 ? scaled / exact.total_variance : 0;
            findings.compare("column ratio", j, prinax_model_column_ratios(model)[j], ratio,
                             3 * tau * ratio + underflow);
            findings.require(prinax_model_constant_columns(model)[j] == column.constant,
                             "a column is wrongly reported as constant, or not", j);
        }
    }

    Real whitening(Size j, bool whitened) const {
        if (!whitened) return 1;
        return null[j] ? 0 : std::sqrt(exact.divisor) / s[j];
    }

    // A dot product of length p errs by at most p u |z|'|v|. The centre and the scale bring errors
    // of their own, in proportion to the column's deviation, and the centre has twice u's digits.
    void scores(const Matrix& z, const Matrix& scores, Type type, bool whitened) {
        const Matrix zv = product(z, tabulate(p, std::min(k, scores.columns()), axes));
        const Real unit = std::max(u, unit_roundoff(type));
        Vector floors(p);
        for (Size j = 0; j < p; ++j) {
            const Column& column = exact.columns[j];
            floors[j] = (std::sqrt(column.variance) + u * std::abs(column.origin)) / column.scale *
                        column.weight;
        }
        const Matrix sizes = inner_products(
            tabulate(p, z.rows(), [&](Size j, Size i) { return std::abs(z(i, j)) + floors[j]; }),
            tabulate(p, zv.columns(), [&](Size i, Size j) { return std::abs(axes(i, j)); }));
        const Real least = smallest_positive(type);
        for (Size j = 0; j < zv.columns(); ++j) {
            const Real factor = whitening(j, whitened), relative = Real(p + 100) * unit * factor;
            for (Size i = 0; i < z.rows(); ++i)
                findings.compare("a score on component", j, scores(i, j), zv(i, j) * factor,
                                 relative * sizes(i, j) + (factor > 0 ? least : 0));
        }
    }

    // The Gram route's training scores are U D, not a product, so they are held to |X v|'s bound.
    void scores_from_left_vectors(const Matrix& xv, const Matrix& scores, bool whitened) {
        for (Size j = 0; j < k; ++j) {
            const Real factor = whitening(j, whitened);
            Vector errors(n);
            for (Size i = 0; i < n; ++i) errors[i] = scores(i, j) - xv(i, j) * factor;
            findings.compare("the error in the scores on component", j, norm(errors), 0,
                             (tau * exact.singular_values[j] + 1000 * u * s1) * factor);
        }
    }
};

reference::Options reference_options(const Settings& s, const Matrix& x, Type type, Size repeats,
                                     Arithmetic arithmetic) {
    std::vector<double> weights = s.row_weights;
    weights.resize(x.rows(), 1);
    for (double& weight : weights) weight *= static_cast<double>(repeats);
    const bool axes = std::min(x.rows(), x.columns()) <= Oracle::largest_order_with_axes;
    return {s.center,
            s.center_vector,
            s.scale,
            s.scale_vector,
            s.ddof,
            std::move(weights),
            s.column_weights,
            s.missing == PRINAX_MISSING_DROP,
            repeats,
            static_cast<double>(contract_for(type).u),
            axes,
            arithmetic.singular_values};
}

Matrix with_gaps_as_nan(const Matrix& x, Type type, double fill_value) {
    if (std::isnan(fill_value)) return x;
    const Real fill = rounded({{fill_value}}, type)(0, 0);
    return tabulate(x.rows(), x.columns(),
                    [&](Size i, Size j) { return x(i, j) == fill ? NAN : x(i, j); });
}

} // namespace

Contract contract_for(Type type) {
    return result_type(type) == Type::float32 ? Contract{1e-4L, 0x1p-24L}
                                              : Contract{1e-9L, 0x1p-53L};
}

Oracle::Oracle(const Matrix& x, Type type, const Settings& settings, Size repeats,
               Arithmetic arithmetic)
    : type_(type), repeats_(repeats), arithmetic_(arithmetic), data_(rounded(x, type)),
      exact_(reference::pca(with_gaps_as_nan(data_, type, settings.fill_value),
                            reference_options(settings, x, type, repeats, arithmetic))) {}

testing::AssertionResult Oracle::accepts(const prinax_model* model, const Settings& settings,
                                         const Array* scores) const {
    Audit audit{model, exact_, contract_for(type_), arithmetic_,
                settings.row_weights.empty() ? 0 : 100 * 0x1p-53L * exact_.total_weight};
    audit.shape(settings, type_, repeats_);
    if (audit.findings.any()) return audit.findings.result();

    const Matrix xv = audit.product(exact_.standardised, audit.axes);
    audit.values();
    audit.axes_are_principal(xv);
    audit.signs();
    audit.nulls(settings.center && settings.center_vector.empty());
    audit.columns();
    if (scores) {
        const Matrix used = rows_of(scores->values(), exact_.rows);
        if (audit.route == PRINAX_ROUTE_GRAM && settings.row_weights.empty())
            audit.scores_from_left_vectors(xv, used, settings.whiten);
        else
            audit.scores(standardise(rows_of(data_, exact_.rows), exact_.columns), used,
                         scores->type(), settings.whiten);
        for (Size j = audit.k; j < scores->columns(); ++j)
            audit.findings.require(std::isnan((*scores)(0, j)), "scores past k were written", j);
        audit.findings.require(scores->gaps_untouched(), "a gap between scores was written");
    }
    return audit.findings.result();
}

testing::AssertionResult Oracle::accepts_scores(const prinax_model* model, const Matrix& rows,
                                                const Array& scores, bool whitened) const {
    Audit audit{model, exact_, contract_for(type_), arithmetic_};
    const Matrix z = reference::standardise(rows, exact_.columns);
    audit.scores(z, scores.values(), scores.type(), whitened);
    audit.findings.require(scores.gaps_untouched(), "a gap between scores was written");
    return audit.findings.result();
}

testing::AssertionResult Oracle::accepts_fit(const prinax_view* x, const Settings& settings,
                                             Layout scores_layout, prinax_route route) const {
    const Size n = data_.rows(), p = data_.columns();
    Array scores(n, settings.components > 0 ? settings.components : std::min(n, p),
                 result_type(type_), scores_layout);
    prinax_model* fitted = nullptr;
    const prinax_status status =
        prinax_fit(x, make_options(settings).get(), &fitted, output(scores));
    const Model model(fitted);
    testing::AssertionResult result = status == PRINAX_OK
                                          ? accepts(fitted, settings, &scores)
                                          : testing::AssertionFailure() << prinax_last_error();
    if (result && route != PRINAX_ROUTE_AUTO && route != prinax_model_route(fitted))
        result = testing::AssertionFailure() << "the fit did not end on route " << route;
    return result << "\n  " << n << " x " << p << ", " << type_ << ", " << settings << "; route "
                  << prinax_model_route(fitted) << " in " << prinax_model_passes(fitted)
                  << " passes";
}

testing::AssertionResult Oracle::accepts_fit(Layout layout, const Settings& settings,
                                             prinax_route route) const {
    return accepts_fit(input(Array(data_, type_, layout)), settings, layout, route)
           << "; " << layout;
}

testing::AssertionResult Oracle::accepts_covariance(const prinax_view* x, const Settings& settings,
                                                    Layout layout) const {
    const Size p = data_.columns();
    Array found(p, p, result_type(type_), layout);
    require_ok(prinax_covariance(x, make_options(settings).get(), output(found)));
    const Matrix products = inner_products(exact_.standardised, exact_.standardised);
    const Real unit = unit_roundoff(found.type());
    Findings findings;
    for (Size j = 0; j < p; ++j)
        for (Size i = 0; i <= j; ++i) {
            findings.compare(
                "a covariance in column", j, found(i, j), products(i, j) / exact_.divisor,
                100 * unit * std::sqrt(products(i, i) * products(j, j)) / exact_.divisor);
            findings.require(found(i, j) == found(j, i), "a column differs from its row", j);
        }
    findings.require(found.gaps_untouched(), "a gap between covariances was written");
    return findings.result() << "\n  " << data_.rows() << " x " << p << ", " << type_ << ", "
                             << layout << ", " << settings;
}

Matrix Oracle::rows_with(const Matrix& scores, const prinax_model* model) const {
    const Matrix z =
        scores * transposed(tabulate(data_.columns(), scores.columns(), axes_of(model)));
    return tabulate(z.rows(), z.columns(), [&](Size i, Size j) {
        const Column& column = exact_.columns[j];
        return (z(i, j) / column.weight * column.scale + column.offset) + column.origin;
    });
}

void expect_contract_in(Type type, const Matrix& x, Settings settings,
                        std::initializer_list<Size> also) {
    const Oracle oracle(x, type, settings);
    std::vector<Size> counts{settings.components};
    counts.insert(counts.end(), also);
    Size turn = x.rows() + 3 * x.columns();
    for (const Size count : counts)
        for (const prinax_route route : all_routes) {
            settings.components = count;
            settings.route = route;
            EXPECT_TRUE(oracle.accepts_fit(layout_number(turn++), settings));
        }
}

void expect_contract(const Matrix& x, const Settings& settings, std::initializer_list<Size> also) {
    for (const Type type : all_types) expect_contract_in(type, x, settings, also);
}

} // namespace tests
