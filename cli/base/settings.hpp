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
    Names comments; // the marks, in place of #
    Names na;
};

// Each list holds names, positions and ranges.
struct Selection {
    Names columns, exclude, labels, keep;
    std::string weights;

    Names exclude_rows; // by their labels
    bool all_rows = false;

    // What a model needs: this many columns, and these by name if it has names.
    std::size_t model_columns = 0;
    Names model_names;
};

struct Gaps {
    bool allowed = false;
    std::optional<double> fill_value;
    bool no_fill_value = false; // the user says so
    std::vector<bool> masked;   // the model's columns that may hold anything
    std::string cure = "--missing drop leaves such rows out, and --missing impute fills the gaps";

    bool allowed_in(std::size_t variable) const {
        return allowed || (variable < masked.size() && masked[variable]);
    }
};

struct ReadSettings {
    Names paths;
    TextSettings text;
    Selection selection;
    Gaps gaps;
    bool transpose = false, flatten = false;
    Index max_rank = 0; // of the stream through which text goes; 0 for an exact fit
    int threads = 0;
};

// What goes with each row's scores.
struct ScoreSettings {
    bool t2 = false, q = false, varimax = false;
    bool fitted = false;                   // the limits are for rows that were in the fit
    std::optional<double> confidence = {}; // adds the limits
};

using AxisPair = std::pair<Index, Index>; // across and up, from 0

struct FitSettings {
    ReadSettings read;
    ScoreSettings score;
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
    Names figures; // or all
    std::vector<AxisPair> axes;
};

struct TransformSettings {
    ReadSettings read;
    ScoreSettings score;
    std::string model, scores = "-";
    Index components = 0;
    bool impute = false;
};

struct InfoSettings {
    std::string model; // if empty, the installation is described
    bool json = false;
};

} // namespace cli
