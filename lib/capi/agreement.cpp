#include "capi/agreement.hpp"

#include <array>
#include <cmath>

#include "io/crc32.hpp"
#include "source/row_weights.hpp"

namespace prinax::capi {
namespace {

constexpr double any_value = std::numeric_limits<double>::quiet_NaN();

template <class T>
void add(Crc32& checksum, std::span<const T> values) {
    checksum.add({reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()});
}

double fingerprint(const ColumnNames& names) {
    Crc32 checksum;
    if (names)
        for (const std::string& name : *names)
            add(checksum, std::span(name.c_str(), name.size() + 1));
    return checksum.value();
}

} // namespace

double fingerprint(std::span<const double> values) {
    Crc32 checksum;
    add(checksum, values);
    return checksum.value();
}

void agree(Group& group, std::span<Setting> settings) {
    Buffer<double> bounds(2 * std::ssize(settings));
    for (Index i = 0; const Setting& setting : settings)
        for (const double sign : {1, -1})
            bounds[i++] = std::isnan(setting.value) ? -HUGE_VAL : sign * setting.value;
    group.maximum(bounds);
    for (Index i = 0; Setting & setting : settings) {
        const double greatest = bounds[i++], least = -bounds[i++];
        if (least < greatest)
            fail(Fault::argument, "the ranks differ in ", setting.name,
                 ", which must be the same on all");
        if (least == greatest) setting.value = least;
    }
}

Options agreed(Group& group, Options options, Split split, Index own_columns) {
    const bool shared_columns = split == Split::rows;
    const auto if_any_column = [&](bool flag) {
        return shared_columns || own_columns > 0 ? flag : any_value;
    };
    const auto if_shared = [&](const auto& values) {
        return shared_columns ? fingerprint(values) : any_value;
    };
    const auto bits_of = [](const auto& value) {
        Crc32 checksum;
        add(checksum, std::span(&value, 1));
        return static_cast<double>(checksum.value());
    };
    std::array<Setting, 20> settings{{
        {"center", if_any_column(options.center_on_mean)},
        {"scale", if_any_column(options.unit_variance)},
        {"center", options.center.empty() ? any_value : 1},
        {"scale", options.scale.empty() ? any_value : 1},
        {"split", static_cast<double>(split)},
        {"components", static_cast<double>(options.components)},
        {"fraction", options.fraction},
        {"rule", static_cast<double>(options.rule)},
        {"seed", bits_of(options.seed)},
        {"ddof", options.ddof},
        {"whiten", static_cast<double>(options.whiten)},
        {"route", static_cast<double>(options.route)},
        {"eigensolver", static_cast<double>(options.eigensolver)},
        {"missing", static_cast<double>(options.missing)},
        {"fill value", std::isnan(options.fill_value) ? -1 : bits_of(options.fill_value)},
        {"center", if_shared(options.center)},
        {"scale", if_shared(options.scale)},
        {"column weights", if_shared(options.column_weights)},
        {"column names", if_shared(options.names)},
        {"row weights", shared_columns
                            ? any_value
                            : fingerprint(options.row_weights ? options.row_weights->roots.span()
                                                              : std::span<const double>())},
    }};
    agree(group, settings);
    options.center_on_mean = settings[0].value != 0;
    options.unit_variance = settings[1].value == 1;
    options.group_has_center = settings[2].value == 1;
    options.group_has_scale = settings[3].value == 1;
    return options;
}

} // namespace prinax::capi
