// One module, with Verilator's code for it in the same unit so that the two are inlined together.
{%- for source in sources %}
#include "{= class =}/{= source =}"
{%- endfor %}

#include "crossing_group.h"
#include "part_group.h"

namespace {
struct Kind_{= class =} {
    using Model = {= class =};
    using Root = {= class =}___024root;
    static constexpr int SENDERS = {= shape.senders =}, RECEIVERS = {= shape.receivers =};
    static constexpr int LINKS_IN = {= shape.links_in =}, LINKS_OUT = {= shape.links_out =};
    static constexpr int FLIT_WORDS = {= shape.flit_words =}, PIN_WORDS = {= shape.pin_words =}, WAIT_WORDS = {= shape.wait_words =};
    static constexpr int INNER_LANES = {= shape.inner_lanes =}, CLOCKS = {= shape.clocks =};
    static constexpr uint64_t STALLING_IN = {= shape.stalling[0] =}u, STALLING_OUT = {= shape.stalling[1] =}u;
    static constexpr const char* NAME = "{= shape.name =}";
    static constexpr bool SETTLES = {= shape.settles =};
    static constexpr bool SKIPS_IDLE = {= shape.settling_edges.is_some() =} && !VM_TRACE;
    static constexpr int SETTLING_EDGES = {= shape.settling_edges.unwrap_or(0) =};

    static void evaluate(Root& root) { {% if has_eval %}{= class =}___024root___eval(&root){% else %}root.vlSymsp->__Vm_modelp->eval(){% endif %}; }

    static void clock(Root& root) {
{%- if let Some(last_clock) = last_clock %}
        // Nothing uses the falling edge, so Verilator is told that it has passed.
        root.{= last_clock =} = 0;
        root.clk_i = 1;
        evaluate(root);
{%- else %}
        for (bool level : {false, true}) {
            root.clk_i = level;
            evaluate(root);
        }
{%- endif %}
    }
};
}

std::unique_ptr<Group> make_{= class =}(VerilatedContext& context, const uint32_t*& layout) {
    return std::make_unique<{= "{:?}"|format(shape.stepper) =}<Kind_{= class =}>>(context, layout);
}
