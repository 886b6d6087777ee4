// Products of matrices, and making columns orthonormal.
#pragma once

#include "base/group.hpp"
#include "base/precision.hpp"

namespace prinax {

// B is of float64.
Matrix product(const View& a, const View& b, int threads,
               Precision arithmetic = Precision::float64);

// Writes A B over A's first columns, for a B of float64 that has no more columns than rows.
void multiply_in_place(const MutableView& a, const View& b, int threads);

// Copies the upper triangle to the lower.
void mirror_upper(Matrix& a, int threads);

// Of a symmetric matrix that is given by its upper triangle. NaN gives NaN.
struct Distance {
    double largest; // entry
    double total;   // the Frobenius norm
};
Distance distance_from_identity(const Matrix& h);

// V = V L'^-1, for a lower triangular L.
void divide_by_factor(const MutableView& v, Matrix l, int threads);

double sum_of_squares(std::span<const double> values);

// Turns [V W] by small angles N: W += V N, and then V -= W N'.
void turn(const MutableView& v, const MutableView& w, Matrix angles, int threads);

// W -= Q Q'W, for orthonormal Q. Returns -Q'W.
Matrix remove_span(const View& q, Matrix& w, int threads,
                   Precision arithmetic = Precision::float64);

// Orthonormalises the first `count` columns in place, in order, by Cholesky QR. They have about
// unit length. Returns how many come before the first that depends on those before it; the columns
// from that one on are left as rubbish. Columns with max |V'V - I| <= tolerance are left as they
// are. With a group, the rows are split over its ranks.
Index orthonormalise(Matrix& v, Index count, int threads, Group* group = nullptr,
                     double tolerance = 0);

} // namespace prinax
