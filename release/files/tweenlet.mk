# Include this in a Makefile. Compile with $(TWEENLET_CFLAGS), and link with $(TWEENLET_LIBS).

TWEENLET_DIR := $(dir $(lastword $(MAKEFILE_LIST)))

# These are worked out when used, so CC and CFLAGS may be set after the include.
# Only the machine's flags are passed on, as others may write files or need them.
tweenlet_flags = $(filter -m% --target=% --sysroot=% @%,$(subst -target ,--target=,$(CPPFLAGS) $(CFLAGS) $(TARGET_ARCH)))
tweenlet_answer = $(shell $(CC) $(filter-out -mllvm,$(tweenlet_flags)) -E $(TWEENLET_DIR)cmake/rust_target.h)
TWEENLET_RUST_TARGET ?= $(or $(patsubst tweenlet_target="%",%,$(filter tweenlet_target=%,$(tweenlet_answer))), \
    $(error Tweenlet cannot tell its target from CC and CFLAGS. Put the chip's flags there, or set TWEENLET_RUST_TARGET))

TWEENLET_CFLAGS = -I$(TWEENLET_DIR)include
TWEENLET_LIBS = $(or $(wildcard $(TWEENLET_DIR)lib/$(TWEENLET_RUST_TARGET)/libtweenlet.a), \
    $(error This release of Tweenlet has no archive for $(TWEENLET_RUST_TARGET)))

# For the LVGL port, also compile these sources, with these flags and LVGL's.
TWEENLET_LVGL_SOURCES = $(wildcard $(TWEENLET_DIR)ports/lvgl/*.c)
TWEENLET_LVGL_CFLAGS = $(TWEENLET_CFLAGS) -I$(TWEENLET_DIR)ports/lvgl
