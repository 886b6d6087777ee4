// What the command line asks for. An empty optional leaves the choice to the file or the library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "prinax.h"

namespace cli {

using Index = std::int64_t;
using Names = std::vector<std::string>;

struct TextSettings {
    std::string encoding;
    std::optional<char> delimiter; // ' ' stands for any run of spaces and tabs
    std::optional<char> decimal;
    std::optional<bool> header;
    bool units = false;
    Index skip = 0;
    std::optional<Index> footer;
    std::optional<std::string> comment;
    Names na;
};

// Each list holds names, positions and ranges.
struct Selection {
    Names columns, exclude, labels;
    std::string weights;

    // What a model needs: this many columns, and these by name if it has names.
    std::size_t model_columns = 0;
    Names model_names;
};

struct Gaps {
    bool allowed = false;
    std::optional<double> fill_value;
    std::vector<bool> masked; // the model's columns that may hold anything
    std::string cure = "--missing drop leaves such rows out, and --missing impute fills the gaps";

    bool allowed_in(std::size_t variable) const {
        return allowed || (variable < masked.size() && masked[variable]);
    }
};

struct ReadSettings {
    std::string path;
    TextSettings text;
    Selection selection;
    Gaps gaps;
    bool transpose = false, flatten = false;
    int threads = 0;
};

struct FitSettings {
    ReadSettings read;
    std::string components; // a count, a fraction or a rule
    bool center = true, scale = false, whiten = false;
    std::string center_file, scale_file, column_weights_file;
    double ddof = 1;
    prinax_missing missing = PRINAX_MISSING_ERROR;
    prinax_route route = PRINAX_ROUTE_AUTO;
    prinax_eigensolver eigensolver = PRINAX_EIGENSOLVER_AUTO;
    std::optional<int> iterations;
    Index seed = 0;
    bool json = false;
    std::string scores, loadings, save, report;
};

struct TransformSettings {
    ReadSettings read;
    std::string model, scores = "-";
    Index components = 0;
    bool t2 = false, q = false, fitted = false, impute = false;
    std::optional<double> confidence;
};

} // namespace cli
