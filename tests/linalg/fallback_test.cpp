#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "faults.hpp"
#include "linalg/eigen_drivers.hpp"
#include "support/calls.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

using enum Failure;

constexpr Size order = 24, few = 3, most = 20;
static_assert(prinax::few_pairs(few, order) && !prinax::few_pairs(most, order));

// The second-difference matrix, whose eigenvalues are 2 + 2 cos(j pi / (order + 1)).
Matrix second_differences() {
    return tabulate(order, order,
                    [](Size i, Size j) { return i == j ? 2 : (std::abs(i - j) == 1 ? -1 : 0); });
}

Matrix leading_eigenvalues(Size count) {
    const Real step = std::acos(Real{-1}) / (order + 1);
    return tabulate(1, count, [&](Size, Size j) { return 2 + 2 * std::cos(Real(j + 1) * step); });
}

// With NaN below the diagonal, which is not to be read.
prinax::Matrix upper_triangle() {
    const Matrix full = second_differences();
    prinax::Matrix a(order, order, NAN);
    for (Size j = 0; j < order; ++j)
        for (Size i = 0; i <= j; ++i) a(i, j) = static_cast<double>(full(i, j));
    return a;
}

void expect_pairs(Size count, const Failures& failures, const Routines& routines) {
    inject(failures);
    const auto [values, vectors] = prinax::lapack_eigenpairs(upper_triangle(), count, 1);
    EXPECT_EQ(routines_called(), routines);
    const Matrix exact = leading_eigenvalues(count);
    const Matrix v = tabulate(order, vectors.columns(), vectors);
    ASSERT_TRUE(near(row_of(values.data(), values.size()), exact, 1e-13));
    ASSERT_TRUE(near(inner_products(v, v), reference::identity(count), 1e-12));
    EXPECT_TRUE(near(second_differences() * v,
                     tabulate(order, count, [&](Size i, Size j) { return v(i, j) * exact(0, j); }),
                     1e-13));
}

prinax::Fault fault_of(const std::function<void()>& call) {
    try {
        call();
    } catch (const prinax::Error& error) {
        return error.fault();
    }
    throw std::logic_error("the call succeeded");
}

TEST(EigenDrivers, UseDsyevrForAFewPairsAndDsyevdForMost) {
    expect_pairs(few, {}, {"dsyevr"});
    expect_pairs(most, {}, {"dsyevd"});
}

TEST(EigenDrivers, FallBackOnEachOtherAndThenOnDsyev) {
    expect_pairs(most, {{"dsyevd", positive_info}}, {"dsyevd", "dsyevr"});
    for (const Failure failure : {positive_info, too_few_pairs, repeated_vector, nan_vector}) {
        expect_pairs(few, {{"dsyevr", failure}}, {"dsyevr", "dsyevd"});
        const Failures both{{"dsyevr", failure}, {"dsyevd", positive_info}};
        expect_pairs(few, both, {"dsyevr", "dsyevd", "dsyev"});
        expect_pairs(most, both, {"dsyevd", "dsyevr", "dsyev"});
    }
}

TEST(EigenDrivers, FallBackOnDsyevForValuesAlone) {
    for (const Failure failure : {positive_info, too_few_pairs}) {
        inject({{"dsyevr", failure}});
        const prinax::Buffer<double> values = prinax::lapack_eigenvalues(upper_triangle());
        EXPECT_EQ(routines_called(), (Routines{"dsyevr", "dsyev"}));
        EXPECT_TRUE(near(row_of(values.data(), values.size()), leading_eigenvalues(order), 1e-13));
    }
}

TEST(EigenDrivers, ReportWhenAllFail) {
    inject({{"dsyevr", too_few_pairs}, {"dsyevd", positive_info}, {"dsyev", positive_info}});
    EXPECT_EQ(fault_of([] { prinax::lapack_eigenpairs(upper_triangle(), few, 1); }),
              prinax::Fault::solver);
    EXPECT_EQ(fault_of([] { prinax::lapack_eigenvalues(upper_triangle()); }),
              prinax::Fault::solver);
}

TEST(EigenDrivers, NeverShowLapackNaNOrInf) {
    inject({});
    for (const double bad : {NAN, INFINITY}) {
        prinax::Matrix a = upper_triangle();
        a(2, 20) = bad;
        for (const Size count : {few, most})
            EXPECT_EQ(fault_of([&] { prinax::lapack_eigenpairs(a, count, 1); }),
                      prinax::Fault::data);
    }
    EXPECT_EQ(routines_called(), Routines{});
}

bool was_called(const char* routine) { return std::ranges::count(routines_called(), routine) > 0; }

// Tall and wide data that need every axis refined, and data that need only the last 24.
std::vector<Matrix> data_that_need_the_svd() {
    Random random(1);
    Vector step = geometric(30, 10);
    step.resize(54, 1e-8);
    return {with_spectrum(80, 24, geometric(24, 1e12), random),
            with_spectrum(25, 80, geometric(24, 1e12), random),
            with_spectrum(90, 54, step, random)};
}

TEST(SvdDrivers, AFitFallsBackOnDgesvdAndStillMeetsTheContract) {
    for (const Matrix& x : data_that_need_the_svd())
        for (const bool failing : {false, true}) {
            inject(failing ? Failures{{"dgesdd", positive_info}} : Failures{});
            EXPECT_TRUE(Oracle(x, Type::float64).accepts_fit(Layout::c, {}));
            EXPECT_TRUE(was_called("dgesdd"));
            EXPECT_EQ(was_called("dgesvd"), failing);
        }
}

TEST(SvdDrivers, AFitReportsWhenBothFail) {
    inject({{"dgesdd", positive_info}, {"dgesvd", positive_info}});
    for (const Matrix& x : data_that_need_the_svd())
        EXPECT_TRUE(refused(try_fit(input(Array(x))), PRINAX_ERROR_SOLVER, {"SVD failed"}));
}

TEST(LapackFailing, AnywhereInAnyCallGivesTheSameAnswerOrAStatusAndNoChangedHandle) {
    inject({});
    const CallInputs inputs;
    Calls calls(inputs, 1);
    Size recoveries = 0, refusals = 0;
    for (const Calls::Call& call : calls.all()) {
        calls.prepare(call);
        const Bytes unchanged = calls.handles();
        inject({});
        require_ok(call.run());
        const Routines routines(routines_called().begin(), routines_called().end());
        const std::vector<double> expected = calls.figures();
        for (std::size_t number = 0; number < routines.size(); ++number) {
            SCOPED_TRACE(call.name + ", " + routines[number] + ", call " + std::to_string(number));
            calls.prepare(call);
            inject_at(number);
            const prinax_status status = call.run();
            inject({});
            if (status == PRINAX_OK) {
                ++recoveries;
                const std::vector<double> found = calls.figures();
                EXPECT_TRUE(near(row_of(found.data(), std::ssize(found)),
                                 row_of(expected.data(), std::ssize(expected)), 1e-8));
            } else {
                ++refusals;
                // There, dpotrf's failure is the test of the caller's matrix.
                EXPECT_TRUE(call.name == "fit_covariance" && number == 0
                                ? bad_data(status, {"not positive semidefinite"})
                                : refused(status, PRINAX_ERROR_SOLVER, {"failed"}));
                EXPECT_TRUE(calls.handles() == unchanged);
            }
        }
    }
    EXPECT_GT(recoveries, 0);
    EXPECT_GT(refusals, 0);
}

} // namespace
} // namespace tests
