// A board under QEMU: it prints through semihosting, and its time passes only while it sleeps.

#include <stdlib.h>

#include "board.h"

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, EXITED = 0x20026, FAILED = 0x20023 };

extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];
int main(void);

static uint32_t millis = UINT32_MAX - 100;

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void board_print(const char *text) { semihost(SYS_WRITE0, (uintptr_t)text); }
uint32_t board_millis(void) { return millis; }
void board_sleep(uint32_t milliseconds) { millis += milliseconds; }

void abort(void) {
    for (;;) semihost(SYS_EXIT, FAILED);
}

void reset(void) {
#ifdef __ARM_FP
    *(volatile uint32_t *)0xe000ed88 |= 0xfu << 20; // Turns the floating-point unit on.
    __asm__ volatile("dsb; isb");
#endif
    for (uint32_t *from = data_image, *to = data_start; to < data_end;) *to++ = *from++;
    for (uint32_t *word = bss_start; word < bss_end;) *word++ = 0;
    semihost(SYS_EXIT, main() == 0 ? EXITED : FAILED);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, abort, abort};
