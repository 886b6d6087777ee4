// Householder reflectors H = I - tau v v', several at a time. Their product H(0) H(1) ... is
// I + V M V', with M upper triangular (Schreiber and Van Loan, 1989).
#pragma once

#include "linalg/panels.hpp"

namespace prinax {

// More reflectors to a block make its products deeper and more efficient, and M dearer.
constexpr Index widest_reflector_block = 48;

// The entries that the panels need after the vectors' own.
constexpr Index reflector_scratch = 2 * widest_reflector_block;

// Writes M, column-major with widest_reflector_block rows. Overwrites the panels.
template <class T>
void combine_reflectors(const View& v, const T* tau, Panels<T>& panels, T* m);

template <class T>
View combination(const T* m, Index count) {
    return view_of(m, count, count, 1, widest_reflector_block);
}

// z' = z' (I + V M V'), for the v.rows entries of each vector z from `first` on. The entries from
// `scratch` on are overwritten.
template <class T>
void reflect(Panels<T>& z, Index first, const View& v, const View& m, Index scratch) {
    const Index combined = scratch + widest_reflector_block;
    z.multiply(first, v, scratch, Write::over);
    z.multiply(scratch, m, combined, Write::over);
    z.multiply(combined, v.transposed(), first, Write::add);
}

} // namespace prinax
