// prinax for C++20: values, spans and exceptions over prinax.h, whose comments define each result.
//
//     const prinax::Model model = prinax::fit({data, n, p}, {.components = 2});
//     const prinax::Matrix scores = model.transform({data, n, p});
#ifndef PRINAX_HPP
#define PRINAX_HPP

#include "prinax/batch.hpp"
#include "prinax/environment.hpp"
#include "prinax/fit.hpp"
#include "prinax/stream.hpp"

#endif // PRINAX_HPP
