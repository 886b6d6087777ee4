#include "pca/leader.hpp"

#include "source/split_source.hpp"

namespace prinax {

std::optional<Spectrum> led(const Problem& problem, FunctionRef<std::optional<Spectrum>()> find) {
    if (!problem.source.census().place.group) return find();
    auto& source = dynamic_cast<SplitSource&>(problem.source);
    Group& group = source.group();

    enum class Outcome { found, none, dgesdd_failed };
    Outcome outcome = Outcome::none;
    Spectrum spectrum{};
    if (group.leads()) {
        try {
            if (std::optional<Spectrum> found = find()) {
                spectrum = std::move(*found);
                outcome = Outcome::found;
            }
        } catch (const DgesddFailed&) {
            outcome = Outcome::dgesdd_failed;
        }
        source.dismiss();
    } else {
        source.serve(problem.standard.frame.map(), problem.side);
    }

    outcome = group.from_leader(outcome);
    if (outcome == Outcome::dgesdd_failed) throw DgesddFailed(Fault::solver, "dgesdd failed");
    if (outcome == Outcome::none) return {};
    spectrum.components = group.from_leader(spectrum.components);
    spectrum.tail = group.from_leader(spectrum.tail);
    spectrum.route = group.from_leader(spectrum.route);
    group.broadcast(spectrum.values);
    group.broadcast(spectrum.vectors);
    return spectrum;
}

} // namespace prinax
