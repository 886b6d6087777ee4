// Data sets with chosen spectra, and the ways in which real data are awkward.
#pragma once

#include <string>

#include "support/random.hpp"

namespace tests {

// B: its means are 0, its singular values 42, 28 and 14, and its axes the columns of b_axes().
Matrix b_stacked(Size copies = 1);
Matrix b_axes();
Matrix b_scores(Size copies = 1);

// `count` values falling from 1 to 1 / condition.
Vector geometric(Size count, Real condition);

struct Spectrum {
    std::string name;
    Vector values;
};
std::vector<Spectrum> catalogue_of_spectra(Size count);

// Columns of mean 0, whose components have random axes and these root mean squares. There are as
// many as the shape has room for.
Matrix with_spectrum(Size rows, Size columns, const Vector& values, Random& random);

// The same in time n p log(n p), for large orders. The axes are less random.
Matrix with_spectrum_by_rotations(Size rows, Size columns, const Vector& values, Random& random);

// Well-conditioned data, with distinct variances and means that are not 0.
Matrix ordinary_data(Size rows, Size columns, Size seed = 1);

Matrix times(const Matrix& x, Real factor);

// Adds about `size` to each column, a different amount and sign to each.
Matrix with_means(const Matrix& x, Real size);

// Multiplies each column by its own power of ten, from -decades to decades.
Matrix with_column_sizes(Matrix x, double decades, Random& random);

Matrix sorted_by_first_column(const Matrix& x);
Matrix with_drift(const Matrix& x, Real distance);
Matrix with_outlier(Matrix x, Size row, Real distance);
Matrix with_few_distinct_rows(const Matrix& x, Size count, Random& random);
Matrix with_constant_column(Matrix x, Size column, Real value);

// Replaces a column by 0.1 times the first plus 0.7 times the second.
Matrix with_collinear_column(Matrix x, Size column);

Matrix with_constant_row(Matrix x, Size row, Real value);

// The rows of a, then those of b.
Matrix stacked(const Matrix& a, const Matrix& b);
Matrix row_range(const Matrix& x, Size first, Size count);

// Whole numbers from 1 to 4, or real numbers spread over `decades` on either side of 1.
std::vector<double> whole_weights(Size count, Random& random);
std::vector<double> real_weights(Size count, double decades, Random& random);

// What a row or column that is left out may hold, as far as the type allows.
Real rubbish(Size number);

// Keeps about this share of the elements, and makes the others 0.
Matrix thinned(Matrix x, double density, Random& random);

// Sparse whole numbers from 0 to 100, whose columns differ in size.
Matrix sparse_counts(Size rows, Size columns, double density);

// Moves and stretches x to fill the range of a narrow type, or -1000 to 1000 if it is a float.
Matrix filling(Type type, const Matrix& x);

// Columns past those of x are 0.
Matrix leading_columns(const Matrix& x, Size count);

} // namespace tests
