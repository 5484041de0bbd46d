// Steps a block of up to 64 * WORDS instances of one module.
// A slot has one wire of every instance, a bit each. After the slots come the records, each with one instance's words.
using u32 = unsigned;
using u64 = unsigned long long;
#if WORDS == 1
using Slot = u64;
#else
using Slot = u64 __attribute__((vector_size(8 * WORDS)));
#endif
using Quad = u64 __attribute__((vector_size(32)));
using PlacedQuad = u64 __attribute__((vector_size(32), aligned(8)));
// Where a slot is one word, four slots fill a vector register.
#if WORDS == 1 && __AVX2__
#define HAS_QUADS 1
#define QUAD(slot) (*(PlacedQuad*)(slots + slot))
#define TURN(quad, a, b, c, d) Quad{quad[a], quad[b], quad[c], quad[d]}
#endif
#define FORGET asm volatile("" ::: "memory")
constexpr u64 SLOTS = {= boundary.slots =}, RECORD = {= boundary.record =};

#define EXPORT extern "C" __attribute__((visibility("default")))
#define WORD(slot) ((u64*)slots)[(slot) * WORDS + word]
#define EACH_IN_WORD(slot)                                                                        \
    for (u64 rest = WORD(slot), bit, *record;                                                     \
         rest && (bit = __builtin_ctzll(rest), record = (u64*)(slots + SLOTS) + (64 * word + bit) * RECORD, true); \
         rest &= rest - 1)
// Visits each instance that has a one in a slot. BIT is its bit of another slot, and BEAT what an inbox reads.
#define EACH(slot) for (u64 word = 0; word < WORDS; ++word) EACH_IN_WORD(slot)
#define BIT(slot) (WORD(slot) >> bit & 1)
// The number that it has in up to four slots side by side, the lowest bit first.
#if HAS_QUADS
using Signs = double __attribute__((vector_size(32)));
#define NUMBER(slot, bits) u64(__builtin_ia32_movmskpd256(Signs(QUAD(slot) << (63 - bit))) & (1 << bits) - 1)
#else
#define DIGIT(slot, bits, n) (n < bits ? BIT(slot + n) << n : 0)
#define NUMBER(slot, bits) (DIGIT(slot, bits, 0) + DIGIT(slot, bits, 1) + DIGIT(slot, bits, 2) + DIGIT(slot, bits, 3))
#endif
#define BEAT(place) (record + (long long)record[place])

// Some of a word's bits, and where they come from.
struct Move {
    u64 mask;
    u32 from;
    unsigned short stride, turn;
};

// Brings the handshake wires of one channel from the neighbours. Each word's moves follow one that has their number.
template <int FIRST, int WIRES>
static inline __attribute__((always_inline)) void pull(Slot* slots, const u64* memory, const Move*& move) {
    for (u64 word = 0; word < WORDS; ++word) {
        const Move* end = move + 1 + move->from;
        if (++move == end) continue;
        const auto turned = [&](auto bits) __attribute__((always_inline)) {
            return (bits << move->turn | bits >> (-move->turn & 63)) & move->mask;
        };
#if HAS_QUADS
        if constexpr (WIRES == 4) {
            Quad wires = {};
            for (; move != end; ++move) {
                const u64 *from = memory + move->from, next = move->stride;
                wires |= turned(next == 1 ? Quad(*(PlacedQuad*)from) : Quad{*from, from[next], from[2 * next], from[3 * next]});
            }
            QUAD(FIRST) = wires;
            continue;
        }
#endif
        u64 wires[WIRES] = {};
        for (; move != end; ++move)
#pragma GCC unroll 16
            for (int n = 0; n < WIRES; ++n) wires[n] |= turned(memory[move->from + n * move->stride]);
#pragma GCC unroll 16
        for (int n = 0; n < WIRES; ++n) WORD(FIRST + n) = wires[n];
    }
}

// A row is the gate's terms, its slot, and those of its operands.
static void run(Slot* slots, const u32* row, u64 rows) {
    for (; rows; --rows, row += 4) {
        const Slot a = slots[row[2]], b = slots[row[3]];
        const auto has = [row](int term) { return -u64(row[0] >> term & 1); };
        slots[row[1]] = (a & b & has(0)) ^ (a & has(1)) ^ (b & has(2)) ^ has(3);
    }
}

EXPORT void reset(Slot* slots) {
{= reset -=}
}

static __attribute__((noinline)) void pull_all(Slot* slots, const u64* memory, const Move* move) {
{%- for inbox in boundary.inboxes %}{% if !inbox.forward.is_empty() %}
    pull<{= inbox.forward.start =}, {= inbox.forward.len() =}>(slots, memory, move);
{%- endif %}{% endfor %}
{%- for outbox in boundary.outboxes %}{% if !outbox.backward.is_empty() %}
    pull<{= outbox.backward.start =}, {= outbox.backward.len() =}>(slots, memory, move);
{%- endif %}{% endfor %}
}

static __attribute__((noinline)) void receive(Slot* slots) {
{= sense =}
{%- for inbox in inboxes %}
    for (u64 word = 0; word < WORDS; ++word) {
{%- let fours = inbox.fours() %}
        Quad bits[{= fours.len() + 1 =}] = {};
        EACH_IN_WORD({= inbox.read =}) {
            const u64* beat = BEAT({= inbox.place =});
{%- for four in fours.iter() %}
            bits[{= loop.index0 =}] |= (beat[{= four[0].0 / 64 =}] >> Quad{ {%- for (position, _) in four %}{= position % 64 =}, {% endfor -%} } & 1) << bit;
{%- endfor %}
            record[{= inbox.place + 1 =}] += {% if inbox.crosses == inbox.read %}1{% else %}BIT({= inbox.crosses =}){% endif %};
        }
{%- for four in fours.iter() %}{% let index = loop.index0 %}{% for (_, slot) in four %}
        WORD({= slot =}) = bits[{= index =}][{= loop.index0 =}];
{%- endfor %}{% endfor %}
    }
{%- endfor %}
}

static __attribute__((noinline)) void update(Slot* slots) {
    receive(slots);
{= clock -=}
}

static bool is_zero(Slot slot) {
    u64 any = 0;
    for (int word = 0; word < WORDS; ++word) any |= ((u64*)&slot)[word];
    return any == 0;
}

constexpr u64 ASLEEP = ~0ull;

// One rising edge. It leaves alone all that the neighbours read.
EXPORT void edge(Slot* slots, const u64* memory, const Move* moves) {
    pull_all(slots, memory, moves);
{%- if let Some(sleep) = sleep %}
    Slot traffic = Slot{}{% for slot in sleep.valids %} | slots[{= slot =}]{% endfor %};
{%- for (slot, last) in sleep.inputs %}
    traffic |= slots[{= slot =}] ^ slots[{= last =}];
    slots[{= last =}] = slots[{= slot =}];
{%- endfor %}
    u64& quiet = *(u64*)(slots + {= sleep.quiet =});
    if (!is_zero(traffic)) quiet = 0;
    else if (quiet == ASLEEP) return;
    // A block with a counter that never stops is looked at ever more rarely.
    else if (++quiet; (quiet & quiet - 1) == 0) {
        Slot *state = slots + {= sleep.state.start =}, *copy = slots + {= sleep.copy =};
        constexpr u64 BYTES = {= sleep.state.len() =} * sizeof(Slot);
        __builtin_memcpy(copy, state, BYTES);
        update(slots);
        const Slot moving = Slot{}{% for slot in sleep.enables %} | slots[{= slot =}]{% endfor %}{% for slot in sleep.valids %} | slots[{= slot =}]{% endfor %};
        if (is_zero(moving) && __builtin_memcmp(copy, state, BYTES) == 0) quiet = ASLEEP;
        return;
    }
{%- endif %}
    update(slots);
}

// Works out what the neighbours read.
EXPORT void show(Slot* slots) {
{%- if let Some(sleep) = sleep %}
    if (*(u64*)(slots + {= sleep.quiet =}) == ASLEEP) return;
{%- endif %}
{= show -=}
}

// After a hang: for each output VC, the input VCs that wait for it.
EXPORT void probe(Slot* slots) {
{= probe -=}
}
