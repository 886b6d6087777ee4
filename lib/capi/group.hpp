// What the collective calls share. Each check throws Fault::argument.
#pragma once

#include "capi/handles.hpp"
#include "capi/status.hpp"

namespace prinax::capi {

Collectives checked_group(const prinax_group* group);
Split checked_split(prinax_split split);

// Collective. Checks that a slice of so many columns lies where its rank does.
void check_line_up(Group& ranks, Index columns, Index first_column, Index whole_columns);

// The handle is handed over only once every rank has one.
template <class Handle, class Make>
prinax_status make_together(const prinax_group* group, Handle** handle, const char* name,
                            const Make& make) {
    return guarded([&] {
        std::unique_ptr<Handle> made;
        Group::run(checked_group(group), [&](Group& ranks) {
            required(handle, name);
            made = make(ranks);
        });
        *handle = made.release();
    });
}

} // namespace prinax::capi
