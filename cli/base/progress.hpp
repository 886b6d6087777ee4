// One line on standard error that shows how far a long run is, if that is a terminal.
#pragma once

#include <string_view>

namespace cli {

void show_progress(std::string_view state);
void show_progress(std::string_view stage, double done);
void clear_progress();

} // namespace cli
