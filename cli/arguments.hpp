// The command line.
#pragma once

namespace cli {

// Runs the subcommand that the arguments name, and returns the exit status: 2 if they are wrong.
int run(int count, char** arguments);

} // namespace cli
