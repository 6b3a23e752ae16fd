// Plays the clip of a generated header with a cursor, and no animator.
#include "board.h"
#include "lamp.h"

int main(void) {
    twl_bank bank;
    twl_clip clip;
    twl_clip_cursor cursor = {0};
    twl_q16 values[LAMP_WIDTH_GLOW];
    must(lamp_read(&bank));
    must(twl_bank_find_clip(&bank, LAMP_CLIP_GLOW, &clip));
    must(twl_clip_cursor_advance_q16(&cursor, &clip, TWL_MS(160), values, LAMP_WIDTH_GLOW));
    expect(values[LAMP_CHANNEL_GLOW_LEVEL] == TWL_Q16(150) && !cursor.is_resting);
    return 0;
}
