// Holds TWL_MEMORY to the library, on whichever target includes this.

#include "tweenlet.h"

// Whether it is always enough, and never more than 128 bytes too much for the four usual counts.
static inline bool the_constant_size_is_right(void) {
    static const uint32_t counts[] = {0, 1, 15, 16, 17, 33, 150};
    for (uint32_t nth = 0; nth < 7 * 7 * 7 * 7; nth++) {
        twl_capacity room = twl_capacity_defaults();
        room.channels = counts[nth % 7], room.playbacks = counts[nth / 7 % 7];
        room.steps = counts[nth / 49 % 7], room.tracks = counts[nth / 343];
        size_t needed, words = TWL_MEMORY(room.channels, room.playbacks, room.steps, room.tracks);
        if (twl_animator_size(&room, &needed) != TWL_OK || needed > 8 * words || needed + 128 < 8 * words) return false;

        const uint32_t more = counts[1 + nth % 6];
        switch (nth / 3 % 8) {
        case 0: room.events = more, words += TWL_MEMORY_FOR(events, more); break;
        case 1: room.clocks = more, words += TWL_MEMORY_FOR(clocks, more); break;
        case 2: room.flags = more, words += TWL_MEMORY_FOR(flags, more); break;
        case 3: room.banks = more, words += TWL_MEMORY_FOR(banks, more); break;
        case 4: room.functions = more, words += TWL_MEMORY_FOR(functions, more); break;
        case 5: room.changes = 1, words += TWL_MEMORY_FOR(changes, room.channels); break;
        case 6: room.bindings = 1, words += TWL_MEMORY_FOR(bindings, room.channels); break;
        default: room.limits = 1, words += TWL_MEMORY_FOR(limits, room.channels); break;
        }
        if (twl_animator_size(&room, &needed) != TWL_OK || needed > 8 * words) return false;
    }
    return true;
}
