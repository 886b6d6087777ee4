#include "capi/group.hpp"

#include "capi/agreement.hpp"
#include "capi/checks.hpp"
#include "fit/fit.hpp"
#include "source/split_source.hpp"

using namespace prinax;
using namespace prinax::capi;

static_assert(static_cast<int>(Split::rows) == PRINAX_SPLIT_ROWS &&
              static_cast<int>(Split::columns) == PRINAX_SPLIT_COLUMNS);

Split capi::checked_split(prinax_split split) {
    if (split != PRINAX_SPLIT_ROWS && split != PRINAX_SPLIT_COLUMNS)
        fail(Fault::argument, Reason::out_of_range, Argument("split"), " is ", split,
             ", which is not a PRINAX_SPLIT value");
    return static_cast<Split>(split);
}

void capi::check_line_up(Group& ranks, Index columns, Index first_column, Index whole_columns) {
    const auto [first, all] = ranks.place(columns);
    if (first != first_column || all != whole_columns)
        fail(Fault::argument, "the slices do not line up: that of rank ", ranks.rank(),
             " starts at column ", Position{first_column}, " of ", whole_columns,
             ", but its x at column ", Position{first}, " of ", all);
}

Collectives capi::checked_group(const prinax_group* group) {
    const auto& [rank, size, context, sum, maximum, broadcast] = required(group, "group");
    if (size < 1 || rank < 0 || rank >= size)
        fail(Fault::argument, "the group has rank ", rank, " of ", size);
    if (!sum || !maximum || !broadcast) fail(Fault::argument, "a callback of the group is null");
    return {rank, size, context, sum, maximum, broadcast};
}

prinax_status prinax_group_fit(const prinax_group* group, prinax_split split, const prinax_view* x,
                               const prinax_options* options, prinax_model** model,
                               const prinax_view* scores) {
    return make_together(group, model, "model", [&](Group& ranks) {
        const Split way = checked_split(split);
        const Options& own = options_or_defaults(options);
        Input input(x, "x", threads_within(own.threads));
        Data& part = input.source();
        check_vectors(own, part);
        const Options chosen = agreed(ranks, own, way, part.columns());
        refuse_imputation(chosen, "a group");
        part.place(place_part(part, way, ranks));
        return std::make_unique<prinax_model>(
            fit(part, chosen, checked_scores(input, chosen, scores)));
    });
}
