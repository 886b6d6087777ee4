// The accuracy contract and the conventions, checked through the C API against reference/.
//
// An Oracle knows only the numbers as stored, so it judges a model however it was come by: from any
// kind of view, on any route.
#pragma once

#include "support/api.hpp"

namespace tests {

struct Contract {
    Real tau;
    Real u;
};
Contract contract_for(Type type);

// The two operations that take most of an oracle's time.
struct Arithmetic {
    Matrix (*inner_products)(const Matrix&, const Matrix&) = reference::inner_products;
    Vector (*singular_values)(Matrix) = reference::singular_values;
};

class Oracle {
public:
    // The contract needs no exact axes, and at larger orders they would take most of a test's time.
    static constexpr Size largest_order_with_axes = 16;

    // The exact PCA of x rounded to `type`, centred, scaled and weighted as the settings say.
    // With `repeats`, a power of two, it is that of so many copies of each row.
    Oracle(const Matrix& x, Type type, const Settings& settings = {}, Size repeats = 1,
           Arithmetic arithmetic = {});

    Type type() const { return type_; }
    Size repeats() const { return repeats_; }
    const Matrix& data() const { return data_; }
    const reference::Pca& exact() const { return exact_; }

    // Whether the model meets the contract and the conventions. The settings are those of its fit,
    // which centre and scale as the oracle's did. `scores`, if any, are those that the fit wrote.
    testing::AssertionResult accepts(const prinax_model* model, const Settings& settings,
                                     const Array* scores = nullptr) const;

    // Whether these scores of any rows are as accurate as centring first and multiplying second.
    testing::AssertionResult accepts_scores(const prinax_model* model, const Matrix& rows,
                                            const Array& scores, bool whitened) const;

    // Fits x, which holds data(), and judges the model and the training scores. The fit must end
    // on `route`, unless that is PRINAX_ROUTE_AUTO.
    testing::AssertionResult accepts_fit(const prinax_view* x, const Settings& settings,
                                         Layout scores_layout = Layout::c,
                                         prinax_route route = PRINAX_ROUTE_AUTO) const;
    testing::AssertionResult accepts_fit(Layout layout, const Settings& settings,
                                         prinax_route route = PRINAX_ROUTE_AUTO) const;

    // Judges the covariance matrix of x, which holds data(): each element by the deviations of its
    // own two columns.
    testing::AssertionResult accepts_covariance(const prinax_view* x, const Settings& settings,
                                                Layout layout = Layout::c) const;

    // The rows, in the data's units, that have these scores on the model's leading axes.
    Matrix rows_with(const Matrix& scores, const prinax_model* model) const;

private:
    Type type_;
    Size repeats_;
    Arithmetic arithmetic_;
    Matrix data_;
    reference::Pca exact_;
};

// Fits x on every route, with all the components or those that the settings ask for, and with each
// count in `also`. Successive fits take the layouts in turn.
void expect_contract_in(Type type, const Matrix& x, Settings settings = {},
                        std::initializer_list<Size> also = {});

// The same, in every type.
void expect_contract(const Matrix& x, const Settings& settings = {},
                     std::initializer_list<Size> also = {});

} // namespace tests
