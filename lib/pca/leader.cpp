#include "pca/leader.hpp"

#include "source/split_source.hpp"

namespace prinax {

std::optional<Spectrum> led(const Problem& problem, FunctionRef<std::optional<Spectrum>()> find) {
    if (!problem.source.census().place.group) return find();
    auto& source = dynamic_cast<SplitSource&>(problem.source);
    Group& group = source.group();

    std::optional<Spectrum> found;
    if (group.leads()) {
        found = find();
        source.dismiss();
    } else {
        source.serve(problem.standard.frame.map(), problem.side);
    }

    if (!group.from_leader(found.has_value())) return {};
    Spectrum spectrum = std::move(found).value_or(Spectrum{});
    spectrum.components = group.from_leader(spectrum.components);
    spectrum.tail = group.from_leader(spectrum.tail);
    spectrum.route = group.from_leader(spectrum.route);
    group.broadcast(spectrum.values);
    group.broadcast(spectrum.vectors);
    return spectrum;
}

} // namespace prinax
