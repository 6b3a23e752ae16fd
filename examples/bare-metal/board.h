// What the example needs of a board. In a real project the vendor's start-up code and drivers take its place.

#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

void board_print(const char *text);
// A counter of milliseconds, which may wrap.
uint32_t board_millis(void);
void board_sleep(uint32_t milliseconds);

#endif
