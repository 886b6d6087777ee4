// Lines that may or may not be rows. None is dropped or used on a guess: the user is asked.
#pragma once

#include "text/row_parser.hpp"
#include "text/sample.hpp"

namespace cli {

// Where the first column is text, "#12,3.5,1.4" may be a row whose label starts with the mark.
void ask_about_comment(const Row& comment, const Columns& columns);

// The last row may be a total. `footer` rows below it have been passed over.
void ask_about_last_row(const Row& row, Index footer);

// Whether a row that cannot be read is more like a note or a heading than like damaged data.
bool looks_like_a_note(const Row& row, const Columns& columns);

// Finds the few labels without a digit among dates or numbered names: "Transform:" above the
// months, or "Length" beside s1, s2, s3.
class OddLabels {
public:
    void add(const std::string& label);

    // `flag` leaves a row out by its label.
    void ask(std::string_view flag) const;

private:
    Names odd_;
    std::string example_; // of the others
    std::size_t others_ = 0;
};

} // namespace cli
