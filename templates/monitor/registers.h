{= banner =}
// The registers behind the AXI4-Lite port of {= name =}, as byte offsets. All have 32 bits.
#ifndef {= prefix =}_H
#define {= prefix =}_H

#include <stdint.h>

#define {= prefix =}_ROUTERS {= routers.len() =}u
#define {= prefix =}_HAS_COUNTERS {% if monitor.counters %}1{% else %}0{% endif %}
// 0 if there is no watchdog.
#define {= prefix =}_WATCHDOG_CYCLES {= monitor.watchdog_cycles.unwrap_or(0) =}u

#define {= prefix =}_CONTROL 0x0u
#define {= prefix =}_CONTROL_FREEZE 0x1u
#define {= prefix =}_CONTROL_CLEAR 0x2u
#define {= prefix =}_CYCLES 0x8u
#define {= prefix =}_ROUTER_COUNT 0xcu
#define {= prefix =}_PORT(router, port) (0x400u * ((router) + 1u) + 0x10u * (port))
{%- if monitor.counters %}

// Flits that left by an output, and cycles in which an input held flits and moved none.
#define {= prefix =}_FLITS(router, output) ({= prefix =}_PORT(router, output) + 0x0u)
#define {= prefix =}_STALLS(router, input) ({= prefix =}_PORT(router, input) + 0x4u)
{%- endif %}
{%- if monitor.watchdog_cycles.is_some() %}

// The longest that a flit has now waited at an input, up to the watchdog's limit.
#define {= prefix =}_WAIT(router, input) ({= prefix =}_PORT(router, input) + 0x8u)
// The first input to reach that limit.
#define {= prefix =}_WATCHDOG 0x4u
#define {= prefix =}_WATCHDOG_FIRED(word) (((word) >> 31) & 0x1u)
#define {= prefix =}_WATCHDOG_ROUTER(word) (((word) >> 8) & 0xffffu)
#define {= prefix =}_WATCHDOG_INPUT(word) ((word) & 0xffu)
{%- endif %}
{%- if monitor.errors %}

// The first access that the fabric failed. {= name =}_map.h numbers the managers.
#define {= prefix =}_ERROR 0x10u
#define {= prefix =}_ERROR_ADDRESS_LOW 0x14u
#define {= prefix =}_ERROR_ADDRESS_HIGH 0x18u
#define {= prefix =}_ERROR_RECORDED(word) (((word) >> 31) & 0x1u)
#define {= prefix =}_ERROR_MANAGER(word) (((word) >> 8) & 0xffu)
#define {= prefix =}_ERROR_IS_WRITE(word) (((word) >> 4) & 0x1u)
#define {= prefix =}_ERROR_CAUSE(word) ((word) & 0x7u)
#define {= prefix =}_CAUSE_UNMAPPED 1u
#define {= prefix =}_CAUSE_DENIED 2u
#define {= prefix =}_CAUSE_TIMEOUT 3u
#define {= prefix =}_CAUSE_DETACHED 4u
{%- endif %}

static inline uint32_t {= name =}_monitor_read(const volatile void *base, uint32_t offset) {
    return ((const volatile uint32_t *)base)[offset / 4u];
}

static inline void {= name =}_monitor_control(volatile void *base, uint32_t bits) {
    ((volatile uint32_t *)base)[{= prefix =}_CONTROL / 4u] = bits;
}
{%- for (side, names) in sides %}

// The name of a router's {= side =}, or a null pointer past its last.
static inline const char *{= name =}_monitor_{= side =}_name(uint32_t router, uint32_t port) {
    static const char *const names[{= prefix =}_ROUTERS][{= most_ports =}] = {
{%- for row in names %}
        { {= row =} },
{%- endfor %}
    };
    return router < {= prefix =}_ROUTERS && port < {= most_ports =}u ? names[router][port] : 0;
}
{%- endfor %}

#endif
