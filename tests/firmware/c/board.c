#include "board.h"

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, EXITED = 0x20026, FAILED = 0x20023 };
static const uint32_t PAINT = 0xa5a5a5a5;

extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];
static uint32_t *painted_from;
int main(void);

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

// In hexadecimal, so that the empty image links no divider for the library to share.
void report(const char *id, uint32_t figure) {
    static char digits[] = "\t0x00000000\n";
    for (int place = 10; place > 2; place--, figure >>= 4) digits[place] = "0123456789abcdef"[figure & 15];
    semihost(SYS_WRITE0, (uintptr_t)id);
    semihost(SYS_WRITE0, (uintptr_t)digits);
}

void abort(void) {
    for (;;) semihost(SYS_EXIT, FAILED);
}

void fail(int line) {
    report("failed.line", line);
    abort();
}

void stack_paint(void) {
    __asm__ volatile("mov %0, sp" : "=r"(painted_from));
    for (volatile uint32_t *word = bss_end; word < painted_from;) *word++ = PAINT;
}

uint32_t stack_depth(void) {
    volatile uint32_t *word = bss_end;
    while (*word == PAINT) word++;
    return (painted_from - (uint32_t *)word) * 4;
}

void reset(void) {
    for (volatile uint32_t *from = data_image, *to = data_start; to < data_end;) *to++ = *from++;
    for (volatile uint32_t *word = bss_start; word < bss_end;) *word++ = 0;
    volatile uint32_t *systick = (uint32_t *)0xe000e010;
    systick[1] = 0xffffff, systick[2] = 0, systick[0] = 5;
    semihost(SYS_EXIT, main() == 0 ? EXITED : FAILED);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, abort, abort};
