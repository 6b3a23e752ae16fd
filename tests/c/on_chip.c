// For a Cortex-M0. It checks what depends on 32-bit layouts.

#include <stdlib.h>

#include "../../examples/bare-metal/board.h"
#include "memory.h"
#include "tweenlet.h"

#define CHECK(holds) ((holds) ? (void)0 : (board_print("false: " #holds "\n"), abort()))
#define OK(call) CHECK((call) == TWL_OK)

static void a_written_prefab_is_played(twl_stage *stage) {
    static unsigned char bytes[256];
    static twl_writer writer;
    static twl_bank bank;
    static twl_prefab prefab;
    const twl_property_value_q16 placed = {TWL_PROPERTY_X, TWL_Q16(10)};
    const twl_prefab_node_q16 root = {.name = TWL_TEXT("dot"), .properties = &placed, .property_count = 1};
    size_t size;
    OK(twl_writer_init_q16(bytes, sizeof bytes, &writer));
    OK(twl_writer_add_prefab_q16(&writer, "dot", NULL, &root, 1));
    OK(twl_writer_finish(&writer, &size));
    OK(twl_bank_load_q16(bytes, size, &bank));
    OK(twl_bank_prefab(&bank, 0, &prefab));

    twl_node dot;
    twl_q16 x;
    OK(twl_add_bank(stage, &bank));
    OK(twl_instantiate(stage, (twl_home){0}, &prefab, &dot));
    OK(twl_set_property_q16(stage, dot, TWL_PROPERTY_SPEED_X, TWL_Q16(2)));
    OK(twl_advance(stage, 5 * TWL_TICKS_PER_STEP));
    OK(twl_node_property_q16(stage, dot, TWL_PROPERTY_X, &x));
    CHECK(x == TWL_Q16(20));
}

int main(void) {
    static uint64_t memory[256];
    twl_capacity room = twl_capacity_defaults();
    twl_stage_capacity parts = twl_stage_capacity_defaults();
    twl_stage *stage;
    room.channels = room.playbacks = parts.nodes = 2;
    OK(twl_stage_init_q16(&room, &parts, memory, sizeof memory, &stage));
    a_written_prefab_is_played(stage);
    CHECK(the_constant_size_is_right());
    return 0;
}
