// Prints the variance along each principal component of the iris measurements.
#include <cstdio>
#include <fstream>
#include <prinax.hpp>

namespace {

std::vector<double> read_values(const char* path) {
    std::ifstream file(path);
    std::string header;
    if (!std::getline(file, header)) throw std::runtime_error(std::string("cannot read ") + path);
    std::vector<double> values;
    for (double value = 0; file >> value; file.ignore()) values.push_back(value);
    return values;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("expected the path of iris.csv");
    const std::vector<double> data = read_values(argv[1]);

    const prinax::Model model = prinax::fit({data, 150, 4});
    std::puts("    variance ratio    cumulative");
    for (std::size_t j = 0; j < model.variances().size(); ++j)
        std::printf("PC%zu %.6f %.6f %.6f\n", j + 1, model.variances()[j], model.ratios()[j],
                    model.cumulative_ratios()[j]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
