# Firmware built with no Rust, against an archive from cmake/Pack.cmake:
#
#     make TWEENLET=path/to/tweenlet-thumbv6m-none-eabi run

CPU ?= -mcpu=cortex-m0
MACHINE ?= microbit
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
MAIN ?= $(HERE)main.c

firmware.elf: $(MAIN) $(HERE)start.c $(HERE)link.ld
	arm-none-eabi-gcc -std=c99 -Os -mthumb $(CPU) $(CFLAGS) -I$(TWEENLET)/include $(filter %.c,$^) \
	    --specs=nano.specs -nostartfiles -T$(HERE)link.ld -Wl,--gc-sections,-z,noexecstack \
	    -L$(TWEENLET)/lib -ltweenlet -o $@

run: firmware.elf
	qemu-system-arm -M $(MACHINE) -display none -serial none -monitor none -chardev stdio,id=console \
	    -semihosting-config enable=on,target=native,chardev=console -kernel $<

.PHONY: run
