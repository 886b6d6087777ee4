// A failure's facts can be read without reading its sentence.
#include <cerrno>
#include <cmath>

#include "support/api.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

void expect_fields(prinax_status status, prinax_reason reason, const char* argument, Size row = -1,
                   Size column = -1) {
    SCOPED_TRACE(prinax_last_error());
    const prinax_error_fields& fields = *prinax_last_error_fields();
    EXPECT_NE(status, PRINAX_OK);
    EXPECT_EQ(fields.reason, reason);
    EXPECT_STREQ(fields.argument, argument);
    EXPECT_EQ(fields.row, row);
    EXPECT_EQ(fields.column, column);
}

// B, with `value` at row 2, column 1.
Array b_with(double value) {
    Array x(b_stacked());
    x.set(2, 1, value);
    return x;
}

std::string reworded(const char* argument, const char* advice, Size size = 200) {
    std::vector<char> text(static_cast<std::size_t>(size), '?');
    prinax_last_error_reworded(argument, advice, text.data(), size);
    return text.data();
}

TEST(ErrorFields, LocateABadValue) {
    expect_fields(try_fit(input(b_with(NAN))), PRINAX_REASON_GAP, "x", 2, 1);
    expect_fields(try_fit(input(b_with(-HUGE_VAL))), PRINAX_REASON_INFINITE, "x", 2, 1);
    expect_fields(try_fit(input(b_with(-99)), {.fill_value = -99}), PRINAX_REASON_GAP, "x", 2, 1);
    const double values[] = {1, 1, -1};
    const Options options = make_options();
    expect_fields(prinax_options_set_row_weights(options.get(), values, 3),
                  PRINAX_REASON_OUT_OF_RANGE, "row_weights", 2);
    expect_fields(prinax_options_set_column_weights(options.get(), values, 3),
                  PRINAX_REASON_OUT_OF_RANGE, "column_weights", -1, 2);
}

TEST(ErrorFields, NameTheArgumentAndTheReason) {
    const Array b(b_stacked());
    const Options options = make_options();
    expect_fields(try_fit(nullptr), PRINAX_REASON_NULL_POINTER, "x");
    expect_fields(prinax_options_set_eigensolver(options.get(), 2), PRINAX_REASON_OUT_OF_RANGE,
                  "eigensolver");
    expect_fields(try_fit(input(b), {.scale_vector = {1, 1}}), PRINAX_REASON_SHAPE, "scale");
    expect_fields(try_fit(input(b), {.components = 4}), PRINAX_REASON_TOO_MANY_COMPONENTS,
                  "components");
    expect_fields(try_fit(input(b), {.ddof = 4}), PRINAX_REASON_TOO_FEW_ROWS, "ddof");
    expect_fields(try_fit(input(b_with(NAN)), {.ddof = 3, .missing = PRINAX_MISSING_DROP}),
                  PRINAX_REASON_TOO_MANY_GAPS, "x");
    expect_fields(try_fit(input(Array(ordinary_data(3, 5))), {.rule = PRINAX_RULE_MLE}),
                  PRINAX_REASON_UNSUITED_RULE, "x");
    EXPECT_EQ(try_fit(input(b_with(1e200))), PRINAX_ERROR_DATA);
    EXPECT_EQ(prinax_last_error_fields()->reason, PRINAX_REASON_OVERFLOW);
}

TEST(ErrorFields, CarryErrnoAndAreEmptiedBySuccess) {
    prinax_model* model = nullptr;
    expect_fields(prinax_model_load("no such folder/model", &model), PRINAX_REASON_SYSTEM, "");
    EXPECT_EQ(prinax_last_error_fields()->system_error, ENOENT);
    make_options();
    EXPECT_EQ(prinax_last_error_fields()->reason, PRINAX_REASON_OTHER);
    EXPECT_EQ(prinax_last_error_fields()->system_error, 0);
}

TEST(ErrorFields, LetAProgramUseItsOwnWords) {
    EXPECT_NE(try_fit(input(b_with(HUGE_VAL))), PRINAX_OK);
    EXPECT_EQ(reworded("the table", "no advice is given"),
              "the table holds Inf at row 3, column 2");
    EXPECT_EQ(reworded("the table", nullptr, 6), "the t");
    EXPECT_NE(try_fit(input(b_with(NAN)), {.ddof = 3, .missing = PRINAX_MISSING_DROP}), PRINAX_OK);
    EXPECT_EQ(reworded(nullptr, nullptr), prinax_last_error_one_based());
    EXPECT_EQ(reworded("it", "fill them"),
              "it has too few rows without a gap: 3, after dropping 1; fill them");
}

} // namespace
} // namespace tests
