#include "stats/rules.hpp"

#include "capi/handles.hpp"
#include "capi/status.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

Rule rule_named(prinax_rule rule) {
    switch (rule) {
    case PRINAX_RULE_MLE: return minka_rule;
    case PRINAX_RULE_PARALLEL: return horn_rule;
    case PRINAX_RULE_GAVISH_DONOHO: return gavish_donoho_rule;
    default:
        fail(Fault::argument, Reason::out_of_range, Argument("rule"), " is ", rule,
             ", which is not a PRINAX_RULE value");
    }
}

} // namespace

prinax_status prinax_options_set_rule(prinax_options* options, prinax_rule rule) {
    return guarded([&] {
        Options& chosen = required(options, "options").options;
        chosen.rule = rule_named(rule);
        chosen.rule_number = rule;
        chosen.components = 0;
        chosen.fraction = 0;
    });
}
