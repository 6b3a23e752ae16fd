# Firmware built with no Rust, and run under QEMU:
#
#     make TWEENLET=path/to/tweenlet run
#
# The path is that of a release folder, or of an unpacked archive from cmake/Pack.cmake.

ifndef TWEENLET
$(error Set TWEENLET to the path of a release folder: see docs/release.md)
endif

CPU ?= -mcpu=cortex-m0
MACHINE ?= microbit
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
MAIN ?= $(HERE)main.c
CC = arm-none-eabi-gcc
TARGET_ARCH = -mthumb $(CPU)

# A release folder has several archives, and this picks the chip's.
-include $(TWEENLET)/tweenlet.mk
TWEENLET_LIBS ?= $(TWEENLET)/lib/libtweenlet.a

firmware.elf: $(MAIN) $(HERE)start.c $(HERE)link.ld
	$(CC) -std=c99 -Os $(TARGET_ARCH) $(CFLAGS) -I$(TWEENLET)/include $(filter %.c,$^) \
	    --specs=nano.specs -nostartfiles -T$(HERE)link.ld -Wl,--gc-sections,-z,noexecstack \
	    $(TWEENLET_LIBS) -o $@

run: firmware.elf
	qemu-system-arm -M $(MACHINE) -display none -serial none -monitor none -chardev stdio,id=console \
	    -semihosting-config enable=on,target=native,chardev=console -kernel $<

.PHONY: run
